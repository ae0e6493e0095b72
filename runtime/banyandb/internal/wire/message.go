// Package wire reads and writes protocol buffers field by field, so that rows go
// from the network into columns without a struct for each value.
package wire

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Number identifies a field of a message.
type Number = protowire.Number

// Message is an encoded message. Its methods append one field, as append does.
type Message []byte

// New returns an empty message.
func New() Message { return nil }

// Int appends an integer, a bool or an enum.
func (m Message) Int(n Number, v int64) Message {
	return protowire.AppendVarint(protowire.AppendTag(m, n, protowire.VarintType), uint64(v))
}

// Float appends a double.
func (m Message) Float(n Number, v float64) Message {
	return protowire.AppendFixed64(protowire.AppendTag(m, n, protowire.Fixed64Type), math.Float64bits(v))
}

// Text appends a string or bytes field once for each value.
func (m Message) Text(n Number, values ...string) Message {
	for _, v := range values {
		m = protowire.AppendString(protowire.AppendTag(m, n, protowire.BytesType), v)
	}
	return m
}

// Sub appends a nested message.
func (m Message) Sub(n Number, sub Message) Message {
	return protowire.AppendBytes(protowire.AppendTag(m, n, protowire.BytesType), sub)
}

// Ints appends a packed list of integers.
func (m Message) Ints(n Number, values []int64) Message {
	var packed []byte
	for _, v := range values {
		packed = protowire.AppendVarint(packed, uint64(v))
	}
	return m.Sub(n, packed)
}

const nanosPerSecond = 1e9

// Time appends a google.protobuf.Timestamp, given in Unix nanoseconds.
func (m Message) Time(n Number, nanos int64) Message {
	seconds, rest := nanos/nanosPerSecond, nanos%nanosPerSecond
	if rest < 0 {
		seconds, rest = seconds-1, rest+nanosPerSecond
	}
	return m.Sub(n, New().Int(1, seconds).Int(2, rest))
}
