package wire_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
)

func TestTimesAgreeWithProtobuf(t *testing.T) {
	for _, nanos := range []int64{0, 1, -1, 1e9, -1e9 - 1, math.MinInt64, math.MaxInt64} {
		var p wire.Parser
		var got timestamppb.Timestamp
		require.NoError(t, proto.Unmarshal(p.Sub(wire.New().Time(1, nanos), 1), &got))
		require.NoError(t, got.CheckValid())
		require.Equal(t, nanos, got.AsTime().UnixNano())

		theirs, err := proto.Marshal(timestamppb.New(time.Unix(0, nanos)))
		require.NoError(t, err)
		require.Equal(t, nanos, p.Time(theirs))
		require.False(t, p.Damaged)
	}
}

func TestListsPackedOrNot(t *testing.T) {
	var p wire.Parser
	packed, err := proto.Marshal(&descriptorpb.SourceCodeInfo_Location{Path: []int32{1, -2, 300}})
	require.NoError(t, err)
	require.Equal(t, wire.Message(packed), wire.New().Ints(1, []int64{1, -2, 300}))
	require.Equal(t, []int64{1, -2, 300, 4}, p.Ints(nil, wire.Message(packed).Text(2, "other").Int(1, 4).Ints(1, nil), 1))
	require.False(t, p.Damaged)
}

func TestCutMessagesAreDamaged(t *testing.T) {
	for _, whole := range []wire.Message{wire.New().Text(1, "short"), wire.New().Text(50, string(make([]byte, 200))), wire.New().Int(1, -1), wire.New().Float(1, 1)} {
		for size := 1; size <= len(whole); size++ {
			var p wire.Parser
			p.Get(whole[:size], 99)
			require.Equal(t, size < len(whole), p.Damaged, "%d bytes of %x", size, whole)
		}
	}
}
