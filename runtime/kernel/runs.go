package kernel

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// Where keys and arguments are plain columns, whole runs of rows are aggregated at the
// columns' stored width, and no block is made. Rows are in time order, so a time
// bucket is such a run and its key need not be read.

// leastRunRows is the mean length from which runs repay finding them.
const leastRunRows = 256

// addMorsel aggregates the rows of m.
func (g *groupTable) addMorsel(m morsel) {
	w, plan := g.w, g.w.x.plan
	bucketKey := slices.IndexFunc(plan.Keys, func(id VectorID) bool { return plan.vector(id).Origin == FromBuckets })
	otherKeys := len(plan.Keys) - int(scalar.Bit(bucketKey >= 0))
	switch {
	case otherKeys == 0 && g.reducesColumns(m), otherKeys > 0 && g.talliesRuns(m, bucketKey):
		if bucketKey < 0 {
			g.addRun(m, -1)
			return
		}
		if g.addBuckets(m, bucketKey) {
			return
		}
	case len(plan.Keys) == 0:
		g.reduceSome(m)
		return
	}
	w.eachBlockOf(m, w.consume)
}

// addBuckets adds each time bucket of m as a run, unless they are too short.
func (g *groupTable) addBuckets(m morsel, key int) bool {
	w, p := g.w, g.w.part
	width := w.x.plan.vector(w.x.plan.Keys[key]).Width
	last := p.bucket(m.hi-1, width)
	if uint64(last-p.bucket(m.lo, width)) > uint64(m.passed/leastRunRows) {
		return false
	}
	number := g.keyCoders[key].codes.makeInts(1)
	for lo, hi := m.lo, 0; lo < m.hi && w.err == nil; lo = hi {
		bucket := p.bucket(lo, width)
		if hi = m.hi; bucket != last {
			// A later row is in a later bucket, so the next one's start fits.
			next, _ := scalar.BucketStart(bucket+1, width)
			hi = p.rowFrom(next, lo, m.hi)
		}
		// The run's last word may hold rows of the next run, which wait aside.
		run := morsel{first: lo &^ 63, lo: lo, hi: hi, mask: m.mask[(lo-m.first)/64 : words(hi-m.first)]}
		end := &run.mask[len(run.mask)-1]
		later := *end &^ (^uint64(0) >> (-hi & 63))
		*end &^= later
		if run.passed = simd.Count(run.mask); run.passed > 0 {
			number[0], g.keys[key] = bucket, keyindex.Key{Values: number, Bounded: true}
			g.keys[key].Lo, g.keys[key].Hi = w.bucketBounds(width)
			g.addRun(run, key)
		}
		*end = later
	}
	return true
}

// checkBuckets fails if a key numbers a bucket that starts before the earliest TIMESTAMP. The
// query need not read the start, which would find that too.
func (w *worker) checkBuckets(keys []keyindex.Key) {
	for k := 0; k < len(keys) && w.err == nil; k++ {
		spec, key := w.x.plan.vector(w.x.plan.Keys[k]), &keys[k]
		if spec.Overflow == 0 {
			continue
		}
		least := scalar.BucketNumber(math.MinInt64, spec.Width)
		if _, fits := scalar.BucketStart(least, spec.Width); fits || key.Bounded && key.Lo > least {
			continue
		}
		for i, number := range key.Values {
			if number == least && (key.Nulls == nil || !key.Nulls[i]) {
				w.fail(w.x.plan.fault(spec.Overflow))
				break
			}
		}
	}
}

// addRun adds rows whose bucket, if they have one, is in g.keys[bucketKey].
func (g *groupTable) addRun(run morsel, bucketKey int) {
	w := g.w
	if len(g.keys) > int(scalar.Bit(bucketKey >= 0)) {
		if !g.tallyRun(run, bucketKey) {
			w.eachBlockOf(run, w.consume)
		}
	} else if slots := g.assign(g.keys, 1); w.err == nil {
		g.reduceColumns(run, g.states.Data[slots[0]*g.stride:])
	}
}
