package wildcard

import (
	"math"

	"github.com/qlc/qlc/runtime/simd"
)

// The time that things take, roughly in cycles.
const (
	bytesPerCycle = 16  // of a vector search
	hitCost       = 2   // to find the first hit of a term
	glanceCost    = 3   // to find it in a short term, with no search before
	testCost      = 4   // to test a candidate's first or last bytes, or to count its scalars
	strideCost    = 24  // to take a candidate through one stride of a batch
	stepCost      = 5   // to take a step that waits for the one before
	groupCost     = 12  // to take a group of steps in a glide
	glideCost     = 6   // to go on to the next term of a walk
	termCost      = 40  // to start a walk again after a prefix settled the answer
	searchCost    = 120 // to find the term that a hit lies in
)

// strategy is a way to search a chunk. All give the same answer.
type strategy int

const (
	byNeedle strategy = iota // find a required literal, then run the automaton there
	byGlance                 // the same, but look for it at the start of each term and not in all the text
	byShape                  // test each term's length and outer bytes, then run the automaton
	byWalk                   // run the automaton on every term, sharing the work on prefixes
	strategies
)

const never = math.MaxFloat32

// plan picks the strategy that has lately been cheapest. Each starts at the least
// that it could cost a term and drifts back there while unused, so it gets another try.
type plan struct{ least, expected [strategies]float32 }

func (s *search) newPlan() plan {
	h := &s.pattern.hints
	least := [strategies]float32{byNeedle: never, byGlance: never, byShape: never, byWalk: glideCost + groupCost}
	if h.rarity > 0 && s.uses(needleFilter) {
		least[byNeedle] = hitCost
		// Shorter terms are searched faster as one text.
		if mean := len(s.dict.Text) / s.dict.Len(); mean >= simd.GlanceBytes/2 && mean < simd.GlanceBytes {
			least[byGlance] = glanceCost
		}
	}
	if h.shortest > 0 && s.uses(shapeFilter) {
		switch {
		case h.longest < unbounded:
			least[byShape] = 0.5
		case h.shortest > 16, h.reach < unbounded, s.pattern.singles.has(0) && s.pattern.asciiHints.headMask != 0:
			least[byShape] = testCost
		}
	}
	if !s.pattern.loops.has(0) && s.uses(prefixSkip) {
		least[byWalk] = 0 // dead prefixes may rule out most terms unseen
	}
	return plan{least, least}
}

// choose also returns what a term is expected to cost by the next best strategy.
func (p *plan) choose() (best strategy, rival float32) {
	rival = never
	for other := range strategies {
		p.expected[other] -= (p.expected[other] - p.least[other]) / 64
		switch cost := p.expected[other]; {
		case cost < p.expected[best]:
			best, rival = other, p.expected[best]
		case other != best:
			rival = min(rival, cost)
		}
	}
	return best, rival
}

func (p *plan) observe(used strategy, cost float32) {
	p.expected[used] += (cost - p.expected[used]) / 2
}

// drop gives a strategy no other try.
func (p *plan) drop(unfit strategy) { p.least[unfit], p.expected[unfit] = never, never }
