package crew

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachPieceRunsOnceOnNoMoreThreadsThanAllowed(t *testing.T) {
	for threads := range 5 {
		for _, pieces := range []int{0, 1, 3, 500} {
			runs := make([]int, pieces)
			var running, tooMany atomic.Int32
			require.NoError(t, Run(threads, pieces, func(piece int) error {
				defer running.Add(-1)
				if int(running.Add(1)) > max(threads, 1) {
					tooMany.Add(1)
				}
				runs[piece]++
				return nil
			}))
			assert.Zero(t, tooMany.Load())
			for _, n := range runs {
				require.Equal(t, 1, n)
			}
		}
	}
}

func TestAnErrorStopsLaterPieces(t *testing.T) {
	failure := errors.New("failure")
	for threads := 1; threads < 4; threads++ {
		var begun atomic.Int32
		assert.Equal(t, failure, Run(threads, 100, func(int) error {
			begun.Add(1)
			return failure
		}))
		assert.LessOrEqual(t, int(begun.Load()), threads)
	}
}

func TestAPanicGoesOnInTheCaller(t *testing.T) {
	defer func() {
		passed, ok := recover().(*Panic)
		require.True(t, ok)
		assert.Equal(t, "cause", passed.Cause)
		assert.ErrorContains(t, passed, "crew_test.go")
	}()
	// Whichever thread takes the first piece waits there, so another takes the second.
	second := make(chan struct{})
	_ = Run(2, 2, func(piece int) error {
		if piece == 0 {
			<-second
			return nil
		}
		close(second)
		panic("cause")
	})
}
