package runner

import (
	"bytes"
	"context"
	"encoding/gob"
	"iter"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func replies(t *testing.T, job wire.Job, funcs ...any) (list []wire.Reply) {
	t.Helper()
	var pipe bytes.Buffer
	open := func(wire.Source) (ql.Source, error) { return table.New(), nil }
	require.NoError(t, serve(&job, open, funcs, gob.NewEncoder(&pipe)))
	for decoder := gob.NewDecoder(&pipe); pipe.Len() > 0; {
		var reply wire.Reply
		require.NoError(t, decoder.Decode(&reply))
		list = append(list, reply)
	}
	return list
}

func TestValuesComeBackAsSent(t *testing.T) {
	type values struct {
		Zero   float64
		Absent ql.Null[string]
		At     ql.Null[time.Time]
		Flag   bool
		Data   []byte
		List   []int64
	}
	calls := 0
	echo := func(_ context.Context, _ ql.Source, p values, _ ...ql.Option) (values, error) {
		calls++
		return p, nil
	}
	at := time.Date(1, 2, 3, 4, 5, 6, 7, time.UTC)
	got := replies(t, wire.Job{Repeat: 3, Calls: []wire.Call{{Args: []wire.Arg{
		{Values: wire.Vector{Floats: []float64{math.Copysign(0, -1)}}},
		{Null: true},
		{Values: wire.Vector{Times: []time.Time{at}}},
		{Values: wire.Vector{Bools: []bool{true}}},
		{Values: wire.Vector{Binaries: [][]byte{{1}}}},
		{List: true, Values: wire.Vector{Ints: []int64{1, 2}}},
	}}}}, echo)

	require.Len(t, got, 2)
	assert.Equal(t, wire.Rows{Len: 1, Columns: []wire.Vector{
		{Floats: []float64{0}},
		{Nulls: []bool{true}, Strings: []string{""}},
		{Nulls: []bool{false}, Times: []time.Time{at}},
		{Bools: []bool{true}},
		{Binaries: [][]byte{{1}}},
		{IntArrays: [][]int64{{1, 2}}},
	}}, got[0].Rows)
	assert.True(t, math.Signbit(got[0].Rows.Columns[0].Floats[0]))
	assert.False(t, got[1].End.Failed)
	assert.Equal(t, 3, calls)
}

func TestAFailedStreamDoesNotStopTheNextCall(t *testing.T) {
	type row struct{ N int64 }
	stream := func(context.Context, ql.Source, ...ql.Option) iter.Seq2[row, error] {
		return func(yield func(row, error) bool) {
			for range replyRows + 1 {
				yield(row{}, nil)
			}
			yield(row{}, ql.Errorf(ql.Overflow, "too big"))
		}
	}
	many := func(context.Context, ql.Source, ...ql.Option) ([]row, error) { return []row{{7}, {8}}, nil }
	got := replies(t, wire.Job{Repeat: 1, Calls: []wire.Call{{Func: 0}, {Func: 1}}}, stream, many)

	require.Len(t, got, 4)
	assert.Equal(t, replyRows, got[0].Rows.Len)
	assert.Equal(t, &wire.End{Failed: true, Code: ql.Overflow, Message: "too big"}, got[1].End)
	assert.Equal(t, []int64{7, 8}, got[2].Rows.Columns[0].Ints)
}
