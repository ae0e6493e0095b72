package column_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
)

func TestInternerAgreesWithAMap(t *testing.T) {
	var interner column.Interner
	random := rand.New(rand.NewPCG(3, 4))
	for _, terms := range []int{3000, 2000, 2, 0, 50} {
		ids := map[string]uint32{}
		for range terms {
			term := randomText(random)
			want, known := ids[term]
			if !known {
				want = uint32(len(ids))
			}
			_, found := interner.Find(term, column.Hash(term))
			before, growth := interner.Bytes(), interner.Growth(len(term))
			require.Equal(t, known, found)
			require.Equal(t, want, interner.Intern(term, column.Hash(term)))
			require.Equal(t, term, interner.Term(int(want)))
			require.Equal(t, growth > 0 && !known, interner.Bytes() > before)
			require.LessOrEqual(t, interner.Bytes()-before, growth)
			ids[term] = want
		}
		assert.Equal(t, len(ids), interner.Len())
		interner.Reset()
	}
}

func TestSpaceGivesEachTermOneID(t *testing.T) {
	var space column.Space
	first := space.Identify(column.NewDictionary([]string{"b", "c"}))
	assert.Zero(t, space.Terms().Len())
	assert.Nil(t, first.IDs())
	snapshot := space.Terms()
	assert.Equal(t, []uint32{2, 0, 1}, space.Identify(column.NewDictionary([]string{"a", "b", "c"})).IDs())
	assert.Equal(t, []uint32{0, 3}, space.Identify(column.NewDictionary([]string{"b", "d"})).IDs())

	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := range 200 {
				term := fmt.Sprint(i * worker)
				id := space.Identify(column.NewDictionary([]string{term})).IDs()[0]
				assert.Equal(t, term, space.Terms().Term(int(id)))
			}
		})
	}
	group.Wait()
	assert.Equal(t, 2, snapshot.Len())
	assert.Equal(t, "c", snapshot.Term(1))
}
