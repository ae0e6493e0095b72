package host

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// The crowd has enough keys for each of two threads to move its groups to shards. Its first rows
// all differ, and later ones repeat some of those. The range of late grows near the end.
const crowdRows, crowdKeys = 300_000, 180_000

var crowd = sync.OnceValue(func() (rows []Crowd) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range crowdRows {
		key := int64(i % crowdKeys)
		if i%(crowdRows/2) > crowdRows/4 && i%3 == 0 {
			key = random.Int64N(40) * 4001
		}
		row := Crowd{
			Time: time.Unix(int64(i)/100, 0), Word: []string{"a", "b", "c"}[key%3], ID: int64(i),
			Far: key * 0x1E3779B97F4A7C15 >> 1, Late: ql.Some(key % 5), Huge: random.Int64() - random.Int64N(1<<61),
			X: ql.Null[float64]{V: random.NormFloat64() * 1e6, Valid: i%7 > 0},
		}
		if i > crowdRows*9/10 {
			row.Late = ql.Null[int64]{V: -(key % 5) << 40, Valid: i%2 == 0}
		}
		if i%50_021 == 0 {
			row.X = ql.Some(math.Inf(1))
		}
		rows = append(rows, row)
	}
	return rows
})

var sharedCrowd = sync.OnceValues(func() (*table.DB, error) {
	db := table.New(table.WithoutMerging())
	rows, err := OpenCrowd(db)
	for batch := range slices.Chunk(crowd(), crowdRows/10) {
		if err == nil {
			err = cmp.Or(rows.Append(batch...), db.Flush())
		}
	}
	return db, err
})

func crowdDatabase(t *testing.T) *table.DB {
	db, err := sharedCrowd()
	require.NoError(t, err)
	return db
}

type crowdKey struct {
	a    int64
	b    ql.Null[int64]
	text string
}

type crowdGroup struct {
	n, given    int64
	mean        float64
	total, most ql.Null[float64]
	first       int64
}

// groupCrowd groups the rows as so many threads must: each totals the floats of its share in order.
func groupCrowd(threads int, keyOf func(Crowd) crowdKey) map[crowdKey]crowdGroup {
	type state struct {
		crowdGroup
		sum    big.Int
		totals [2]float64
	}
	states := map[crowdKey]*state{}
	for i, row := range crowd() {
		s := states[keyOf(row)]
		if s == nil {
			s = &state{crowdGroup: crowdGroup{first: row.ID}}
			states[keyOf(row)] = s
		}
		s.n++
		if s.sum.Add(&s.sum, big.NewInt(row.Huge)); row.X.Valid {
			if s.given++; !s.most.Valid || row.X.V > s.most.V {
				s.most = row.X
			}
			s.totals[i*threads/crowdRows] += row.X.V
		}
	}
	groups := map[crowdKey]crowdGroup{}
	for key, s := range states {
		sum, _ := s.sum.Float64()
		s.mean, s.total = sum/float64(s.n), ql.Null[float64]{V: s.totals[0] + s.totals[1], Valid: s.given > 0}
		groups[key] = s.crowdGroup
	}
	return groups
}

func checkCrowd[R any](t *testing.T, query func(context.Context, ql.Source, ...ql.Option) ([]R, error),
	keyOf func(Crowd) crowdKey, read func(R) (crowdKey, crowdGroup),
) {
	for threads := 1; threads <= 2; threads++ {
		s := &spy{source: crowdDatabase(t)}
		rows, err := query(t.Context(), s, ql.WithThreads(threads))
		require.NoError(t, err)
		s.assertReleased(t)
		want := groupCrowd(threads, keyOf)
		require.Len(t, rows, len(want))
		for _, row := range rows {
			key, got := read(row)
			// A total of 128 bits is rounded twice.
			if math.Abs(got.mean/want[key].mean-1) < 1e-12 {
				got.mean = want[key].mean
			}
			if got != want[key] {
				require.Equal(t, want[key], got, "key %v on %d threads", key, threads)
			}
			delete(want, key)
		}
	}
}

func TestManyGroupsOfOneWord(t *testing.T) {
	checkCrowd(t, CrowdByOneWord, func(c Crowd) crowdKey { return crowdKey{a: c.Far + 1} }, func(r CrowdByOneWordRow) (crowdKey, crowdGroup) {
		return crowdKey{a: r.A}, crowdGroup{r.N, r.Given, r.Mean, r.Total, r.Most, r.First}
	})
}

func TestManyGroupsOfTwoWords(t *testing.T) {
	checkCrowd(t, CrowdByTwoWords, func(c Crowd) crowdKey { return crowdKey{a: c.Far + 1, b: ql.Some(-c.Far)} }, func(r CrowdByTwoWordsRow) (crowdKey, crowdGroup) {
		return crowdKey{a: r.A, b: ql.Some(r.B)}, crowdGroup{r.N, r.Given, r.Mean, r.Total, r.Most, r.First}
	})
}

func TestManyGroupsWhoseTextEachThreadNumbers(t *testing.T) {
	checkCrowd(t, CrowdByNewText, func(c Crowd) crowdKey { return crowdKey{a: c.Far / 1024, text: c.Word} }, func(r CrowdByNewTextRow) (crowdKey, crowdGroup) {
		return crowdKey{a: r.A, text: r.B}, crowdGroup{r.N, r.Given, r.Mean, r.Total, r.Most, r.First}
	})
}

func TestManyGroupsThatOutgrowTheirLayout(t *testing.T) {
	keyOf := func(c Crowd) crowdKey {
		if !c.Late.Valid {
			return crowdKey{a: c.Far % 1000000007}
		}
		return crowdKey{a: c.Far % 1000000007, b: c.Late}
	}
	checkCrowd(t, CrowdByLateKey, keyOf, func(r CrowdByLateKeyRow) (crowdKey, crowdGroup) {
		return crowdKey{a: r.A, b: r.B}, crowdGroup{r.N, r.Given, r.Mean, r.Total, r.Most, r.First}
	})
}

func TestManyGroupsUnderShrinkingLimits(t *testing.T) {
	counts := map[int64]int64{}
	for _, row := range crowd() {
		counts[row.Far+1]++
	}
	var want []CrowdTopRow
	for _, a := range slices.SortedFunc(maps.Keys(counts), func(a, b int64) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })[:20] {
		want = append(want, CrowdTopRow{A: a, N: counts[a]})
	}
	for limit := int64(32 << 20); limit >= 1<<20; limit /= 2 {
		s := &spy{source: crowdDatabase(t)}
		rows, err := CrowdTop(t.Context(), s, ql.WithThreads(2), ql.WithLimits(ql.Limits{Memory: limit}))
		s.assertReleased(t)
		if limit < 16<<20 && err != nil {
			require.ErrorIs(t, err, ql.ResourceExhausted)
		} else {
			require.NoError(t, err, "limit %d", limit)
			assert.Equal(t, want, rows)
		}
	}
}

func TestShardsAreReleasedWhenTheCallerStops(t *testing.T) {
	s, rows := &spy{source: crowdDatabase(t)}, 0
	for _, err := range CrowdKeys(t.Context(), s, ql.WithThreads(1)) {
		if rows++; err != nil || rows == 5000 {
			break
		}
	}
	assert.Equal(t, 5000, rows)
	s.assertReleased(t)
}

func TestManyGroupsAreExportedOnce(t *testing.T) {
	at := slices.IndexFunc(Queries(), func(q ql.Query) bool { name, _ := q.Identity(); return name == "CrowdKeys" })
	totals := map[int64]int64{}
	for _, row := range crowd() {
		totals[row.Far+1] += row.ID
	}
	got, rows := map[int64]int64{}, 0
	require.NoError(t, Queries()[at].Serve(t.Context(), crowdDatabase(t), nil, false, func(p *ql.Partial) error {
		// The vectors are the key, the count and the halves of the total.
		for i, key := range p.Vectors[0].Ints {
			got[key], rows = p.Vectors[2].Ints[i], rows+1
		}
		return nil
	}, ql.WithThreads(2)))
	assert.Equal(t, len(totals), rows)
	assert.True(t, maps.Equal(totals, got))
}

func TestManyDistinctValues(t *testing.T) {
	wide, packed := map[string]map[int64]bool{}, map[string]map[int64]bool{}
	for _, row := range crowd() {
		if wide[row.Word] == nil {
			wide[row.Word], packed[row.Word] = map[int64]bool{}, map[int64]bool{}
		}
		if wide[row.Word][row.Far] = true; row.Late.Valid {
			packed[row.Word][row.Far%1000000007+row.Late.V] = true
		}
	}
	for threads := 1; threads <= 2; threads++ {
		s := &spy{source: crowdDatabase(t)}
		rows, err := CrowdDistinct(t.Context(), s, ql.WithThreads(threads))
		require.NoError(t, err)
		require.Len(t, rows, len(wide))
		for _, row := range rows {
			assert.Equal(t, CrowdDistinctRow{Word: row.Word, Wide: int64(len(wide[row.Word])), Packed: int64(len(packed[row.Word]))}, row)
		}
		s.assertReleased(t)
	}
}

func TestShardsMergeWithAThreadThatHasFewGroupsOrNone(t *testing.T) {
	for sixteenths := range int64(2) {
		want, got := map[int64]int64{}, map[int64]int64{}
		for _, row := range crowd() {
			if row.ID*2 < crowdRows || row.ID%16 < sixteenths {
				want[row.Far+1]++
			}
		}
		rows, err := CrowdThinned(t.Context(), crowdDatabase(t), CrowdThinnedParams{Rows: crowdRows, Sixteenths: sixteenths}, ql.WithThreads(2))
		require.NoError(t, err)
		for _, row := range rows {
			got[row.A] = row.N
		}
		assert.Len(t, rows, len(want))
		assert.True(t, maps.Equal(want, got))
	}
}

func TestRepeatsDoNotPileUp(t *testing.T) {
	const repeats, mostBytes = 15, 48 << 20
	once, err := CrowdDistinct(t.Context(), crowdDatabase(t))
	require.NoError(t, err)
	s := &spy{source: crowdDatabase(t), repeats: repeats}
	repeated, err := CrowdDistinct(t.Context(), s, ql.WithThreads(1))
	require.NoError(t, err)
	assert.ElementsMatch(t, once, repeated)
	assert.Less(t, s.peak, int64(mostBytes))

	s, total := &spy{source: crowdDatabase(t), repeats: repeats}, int64(0)
	for row, err := range CrowdKeys(t.Context(), s, ql.WithThreads(1)) {
		require.NoError(t, err)
		total += row.Total
	}
	assert.Equal(t, int64(repeats+1)*crowdRows*(crowdRows-1)/2, total)
	assert.Less(t, s.peak, int64(mostBytes))
}

// countdown is canceled once it has been asked so many times whether it is.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) == 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestManyGroupsAreCanceledAtAnyStage(t *testing.T) {
	const stages = 9
	asked := int64(math.MaxInt64)
	for stage := int64(stages); stage > 0; stage-- {
		ctx, s := &countdown{}, &spy{source: crowdDatabase(t)}
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(asked / stages * stage)
		_, err := CrowdTop(ctx, s, ql.WithThreads(1))
		ctx.cancel()
		if s.assertReleased(t); stage < stages {
			assert.ErrorIs(t, err, ql.Canceled, "stage %d", stage)
			continue
		}
		require.NoError(t, err)
		asked = asked/stages*stages - ctx.left.Load()
	}
}

// Segments in which most rows pass take runs, and the others blocks.
func TestFloatsAreAddedInTheOrderOfTheRows(t *testing.T) {
	want := map[string]float64{}
	for _, row := range crowd() {
		if row.ID%9 == 0 || row.ID/30000%3 > 0 {
			want[row.Word] += float64(float64(row.ID) * 0.1)
		}
	}
	rows, err := CrowdTenths(t.Context(), crowdDatabase(t), ql.WithThreads(1))
	require.NoError(t, err)
	got := map[string]float64{}
	for _, row := range rows {
		got[row.Word] = row.Total
	}
	assert.Equal(t, want, got)
}

func TestWideIntegersIgnoreTheirBase(t *testing.T) {
	want, err := CrowdIDs(t.Context(), crowdDatabase(t))
	require.NoError(t, err)
	got, err := CrowdIDs(t.Context(), &spy{source: crowdDatabase(t), alter: func(c *column.Column) *column.Column {
		if c = new(*c); c.Dict == nil {
			c.Ints = column.Packed{Base: 100, I64: c.Ints.Widen(make([]int64, crowdRows/10), 0)}
		}
		return c
	}})
	require.NoError(t, err)
	assert.Equal(t, want, got)
}
