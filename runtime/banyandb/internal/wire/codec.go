package wire

import (
	"fmt"

	"google.golang.org/grpc/mem"
)

// Codec lets gRPC send and receive a *Message as it is.
type Codec struct{}

// Name returns the content subtype that a protobuf server expects.
func (Codec) Name() string { return "proto" }

// Marshal returns the bytes of a *Message.
func (Codec) Marshal(v any) (mem.BufferSlice, error) {
	m, ok := v.(*Message)
	if !ok {
		return nil, fmt.Errorf("cannot send a %T", v)
	}
	return mem.BufferSlice{mem.SliceBuffer(*m)}, nil
}

// Unmarshal copies data into a *Message.
func (Codec) Unmarshal(data mem.BufferSlice, v any) error {
	m, ok := v.(*Message)
	if !ok {
		return fmt.Errorf("cannot receive a %T", v)
	}
	*m = data.Materialize()
	return nil
}
