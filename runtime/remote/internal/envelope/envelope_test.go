package envelope

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/qlc/qlc/runtime/ql"
)

func leaseOf(limit int64) *Lease { return &Lease{Budget: &ql.Budget{Limit: limit}} }

func TestRequestRoundTrip(t *testing.T) {
	want := Request{
		Query: "Q", Fingerprint: "f", Groups: []string{"a", "b"}, Now: time.Date(9999, 1, 2, 3, 4, 5, 6, time.UTC), InTimeOrder: true,
		Limits: ql.Limits{Memory: 1, Work: ql.Unlimited, Terms: 3},
		Bindings: []ql.Value{
			{Null: true}, ql.TimeValue(time.Time{}), {Int: math.MinInt64}, {Float: math.Inf(-1)}, {Text: "\xff\x00"},
			{Ints: []int64{math.MaxInt64, math.MinInt64, 0}}, {Floats: []float64{0.1}}, {Texts: []string{"", "é"}},
		},
	}
	data, err := want.Encode()
	require.NoError(t, err)
	lease := leaseOf(ql.Unlimited)
	got, err := DecodeRequest(data, lease)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = DecodeRequest(data, leaseOf(lease.held-1))
	assert.ErrorIs(t, err, ql.ResourceExhausted)
	for size := range data {
		_, err := DecodeRequest(data[:size], lease)
		assert.ErrorIs(t, err, ql.Corrupt, size)
	}
}

func TestEmptyStringsTake17BytesEach(t *testing.T) {
	data, err := (&Request{Bindings: []ql.Value{{Texts: make([]string, 10_000)}}}).Encode()
	require.NoError(t, err)
	_, err = DecodeRequest(data, leaseOf(17*int64(len(data))))
	assert.NoError(t, err)
	_, err = DecodeRequest(data, leaseOf(16*int64(len(data))))
	assert.ErrorIs(t, err, ql.ResourceExhausted)
}

func TestLargestRequest(t *testing.T) {
	request := Request{Bindings: []ql.Value{{Text: strings.Repeat("t", MaxSize-100)}}}
	data, err := request.Encode()
	require.NoError(t, err)
	request.Query = strings.Repeat("q", MaxSize-len(data))
	data, err = request.Encode()
	require.NoError(t, err)
	assert.Equal(t, 4<<20, proto.Size(wrapperspb.Bytes(data)))
	_, err = DecodeRequest(data, leaseOf(MaxSize+1000))
	assert.NoError(t, err)

	_, err = DecodeRequest(append(data, 0), leaseOf(ql.Unlimited))
	assert.ErrorIs(t, err, ql.ResourceExhausted)
	request.Query += "q"
	_, err = request.Encode()
	assert.ErrorIs(t, err, ql.ResourceExhausted)
}

func TestRepliesRoundTripInPieces(t *testing.T) {
	const rows = 3000
	var want ql.Vector
	for i := range rows {
		want.Ints, want.Floats = append(want.Ints, int64(i)*0x61c8864680b583eb), append(want.Floats, float64(i)/3)
		want.Texts, want.Nulls = append(want.Texts, strings.Repeat("t", i/3)), append(want.Nulls, i%7 == 0)
	}
	var stats ql.Stats
	for i, fields := 0, reflect.ValueOf(&stats).Elem(); i < fields.NumField(); i++ {
		fields.Field(i).SetInt(int64(i + 1))
	}
	var sent [][]byte
	writer := Writer{Worker: 7, Send: func(data []byte) error { sent = append(sent, data); return nil }}
	require.NoError(t, writer.Write(&ql.Partial{Part: 2, Rows: rows, Vectors: []ql.Vector{{Ints: want.Ints, Nulls: want.Nulls}, {Floats: want.Floats}, {Texts: want.Texts}}}))
	require.NoError(t, writer.Close(&stats))
	require.Greater(t, len(sent), 5)

	var got ql.Vector
	lease := leaseOf(ql.Unlimited)
	for i, data := range sent {
		assert.LessOrEqual(t, len(data), fullSize+headerSize)
		reply, err := DecodeReply(data, lease)
		require.NoError(t, err)
		assert.EqualValues(t, 7, reply.Worker)
		require.Equal(t, i == len(sent)-1, reply.Last)
		if reply.Last {
			assert.Equal(t, stats, reply.Stats)
		}
		for {
			p, err := reply.Next(lease)
			require.NoError(t, err)
			if p == nil {
				break
			}
			assert.Equal(t, 2, p.Part)
			got.Ints, got.Nulls = append(got.Ints, p.Vectors[0].Ints...), append(got.Nulls, p.Vectors[0].Nulls...)
			got.Floats, got.Texts = append(got.Floats, p.Vectors[1].Floats...), append(got.Texts, p.Vectors[2].Texts...)
		}
	}
	assert.Equal(t, want, got)
}
