package ql

import (
	"math"
	"time"
)

// Value is a bound parameter or a literal. Its type is known from elsewhere and
// says which field holds it: Int for INT, BOOL (0 or 1) and TIMESTAMP, Float for
// FLOAT, and Text for STRING, BINARY and arrays (in package column's encoding).
// A list is in Ints, Floats or Texts by the same rule.
type Value struct {
	Null bool
	// Era is -1 or 1 for a time before or after what int64 nanoseconds can hold.
	// Int is then in Unix seconds.
	Era   int8
	Int   int64
	Float float64
	Text  string

	Ints   []int64
	Floats []float64
	Texts  []string
}

var earliest, latest = time.Unix(0, math.MinInt64), time.Unix(0, math.MaxInt64)

// TimeValue returns t as a Value.
func TimeValue(t time.Time) Value {
	switch {
	case t.Before(earliest):
		return Value{Era: -1, Int: t.Unix()}
	case t.After(latest):
		return Value{Era: 1, Int: t.Unix()}
	}
	return Value{Int: t.UnixNano()}
}

// Vector holds one value for each row of a Partial, in the slice that its type
// selects as for Value. Nulls is nil if no row is NULL.
type Vector struct {
	Ints   []int64
	Floats []float64
	Texts  []string
	Nulls  []bool
}
