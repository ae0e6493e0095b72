package column

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASketchIsMadeOnceScansHaveCostAsMuch(t *testing.T) {
	const rows = ZoneRows + 1000
	random, c := rand.New(rand.NewPCG(5, 6)), &Column{Floats: make([]float64, rows)}
	for i := range c.Floats {
		c.Floats[i] = 1 / random.NormFloat64()
	}
	c.Min, c.Max = c.surveyFloats()
	before := c.Bytes()
	require.Nil(t, c.Sketch(scansPerSketch*rows-1))
	require.Nil(t, c.Sketch(0))
	s := c.Sketch(1)
	require.NotNil(t, s)
	assert.Same(t, s, c.Sketch(0))
	assert.Equal(t, before+rows, c.Bytes())
	assert.Nil(t, new(*c).Sketch(0), "a copy may have other values")

	var counts [sketchCodes]int
	for i, code := range s.Codes {
		counts[code]++
		if other := random.IntN(rows); c.Floats[other] < c.Floats[i] {
			require.LessOrEqual(t, s.Codes[other], code)
		}
	}
	for code, count := range counts {
		assert.Less(t, count, 3*rows/sketchCodes, "rows of code %d", code)
	}
}
