package kernel

import (
	"time"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
)

// These turn a host's Go values into bindings, and a kernel's values into the host's.

// Int binds an INT.
func Int(v int64) ql.Value { return ql.Value{Int: v} }

// Float binds a FLOAT.
func Float(v float64) ql.Value { return ql.Value{Float: v} }

// String binds a STRING.
func String(v string) ql.Value { return ql.Value{Text: v} }

// Bool binds a BOOL.
func Bool(v bool) ql.Value { return Int(scalar.Bit(v)) }

// Timestamp binds a TIMESTAMP.
func Timestamp(v time.Time) ql.Value { return ql.TimeValue(v) }

// Binary binds a BINARY.
func Binary(v []byte) ql.Value { return String(string(v)) }

// IntArray binds an INT_ARRAY.
func IntArray(v []int64) ql.Value { return String(column.IntArrayTerm(v)) }

// StringArray binds a STRING_ARRAY.
func StringArray(v []string) ql.Value { return String(column.StringArrayTerm(v)) }

// IntList binds a list of INT.
func IntList(list []int64) ql.Value { return ql.Value{Ints: list} }

// FloatList binds a list of FLOAT.
func FloatList(list []float64) ql.Value { return ql.Value{Floats: list} }

// StringList binds a list of STRING.
func StringList(list []string) ql.Value { return ql.Value{Texts: list} }

// BoolList binds a list of BOOL.
func BoolList(list []bool) (bound ql.Value) {
	for _, v := range list {
		bound.Ints = append(bound.Ints, scalar.Bit(v))
	}
	return bound
}

// TimestampList binds a list of TIMESTAMP. A time that no row can hold leaves only its Era.
func TimestampList(list []time.Time) (bound ql.Value) {
	for _, t := range list {
		if v := ql.TimeValue(t); v.Era == 0 {
			bound.Ints = append(bound.Ints, v.Int)
		} else {
			bound.Era = v.Era
		}
	}
	return bound
}

// BinaryList binds a list of BINARY.
func BinaryList(list [][]byte) ql.Value { return termList(list, Binary) }

// IntArrayList binds a list of INT_ARRAY.
func IntArrayList(list [][]int64) ql.Value { return termList(list, IntArray) }

// StringArrayList binds a list of STRING_ARRAY.
func StringArrayList(list [][]string) ql.Value { return termList(list, StringArray) }

func termList[T []byte | []int64 | []string](list []T, bind func(T) ql.Value) (bound ql.Value) {
	for _, v := range list {
		bound.Texts = append(bound.Texts, bind(v).Text)
	}
	return bound
}

// Optional binds a value that may be NULL.
func Optional[T any](v ql.Null[T], bind func(T) ql.Value) ql.Value {
	if !v.Valid {
		return ql.Value{Null: true}
	}
	return bind(v.V)
}

// Nullable returns v, or NULL.
func Nullable[T any](v T, null bool) (result ql.Null[T]) {
	if !null {
		result = ql.Some(v)
	}
	return result
}

// Time returns a TIMESTAMP as a time in UTC.
func Time(nanoseconds int64) time.Time { return time.Unix(0, nanoseconds).UTC() }
