package runner

import (
	"encoding/gob"
	"reflect"
	"time"

	"github.com/qlc/qlc/internal/wire"
)

// A reply holds at most this many rows, or about this many bytes of text, so
// that a streamed result takes bounded memory at both ends.
const (
	replyRows  = 1024
	replyBytes = 1 << 20
)

// The fields of a ql.Null.
const (
	valueField = iota
	validField
)

// isNullable reports whether t is a ql.Null, the only struct besides time.Time
// that parameters and rows hold.
func isNullable(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[time.Time]()
}

// sliceFor returns the field of vector that holds values of type t.
func sliceFor(vector *wire.Vector, t reflect.Type) reflect.Value {
	for field, slice := range reflect.ValueOf(vector).Elem().Fields() {
		if field.Name != "Nulls" && field.Type.Elem() == t {
			return slice
		}
	}
	panic("runner: generated code uses the unknown type " + t.String())
}

// params fills a generated Params struct.
func params(t reflect.Type, args []wire.Arg) reflect.Value {
	p := reflect.New(t).Elem()
	for i, arg := range args {
		if arg.Null {
			continue
		}
		field := p.Field(i)
		if isNullable(field.Type()) {
			field.Field(validField).SetBool(true)
			field = field.Field(valueField)
		}
		if arg.List {
			// A list that is empty is not nil, which a nullable one reads as NULL.
			field.Set(reflect.AppendSlice(reflect.MakeSlice(field.Type(), 0, 0), sliceFor(&arg.Values, field.Type().Elem())))
		} else {
			field.Set(sliceFor(&arg.Values, field.Type()).Index(0))
		}
	}
	return p
}

// sender gathers generated Row structs into replies.
type sender struct {
	out     *gob.Encoder
	discard bool
	err     error
	waited  time.Duration

	rows   wire.Rows
	slices []reflect.Value
	bytes  int
}

func (s *sender) add(row reflect.Value) {
	if s.discard {
		return
	}
	if s.rows.Len == 0 {
		s.rows.Columns, s.slices = make([]wire.Vector, row.NumField()), make([]reflect.Value, row.NumField())
	}
	for i := range s.rows.Columns {
		column, value := &s.rows.Columns[i], row.Field(i)
		if isNullable(value.Type()) {
			column.Nulls = append(column.Nulls, !value.Field(validField).Bool())
			value = value.Field(valueField)
		}
		if s.rows.Len == 0 {
			s.slices[i] = sliceFor(column, value.Type())
		}
		s.slices[i].Grow(1)
		s.slices[i].SetLen(s.rows.Len + 1)
		s.slices[i].Index(s.rows.Len).Set(value)
		if kind := value.Kind(); kind == reflect.String || kind == reflect.Slice {
			s.bytes += value.Len()
		}
	}
	if s.rows.Len++; s.rows.Len == replyRows || s.bytes >= replyBytes {
		s.flush()
	}
}

func (s *sender) flush() {
	if s.rows.Len > 0 && s.err == nil {
		start := time.Now()
		s.err = s.out.Encode(wire.Reply{Rows: s.rows})
		s.waited += time.Since(start)
	}
	s.rows, s.bytes = wire.Rows{}, 0
}
