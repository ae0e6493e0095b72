// Package cell holds the values that the test oracle, the query generator and
// the test harness exchange, and their spelling in text files.
package cell

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/qlc/qlc/runtime/schema"
)

// Value is nil for NULL, or an int64, float64, string, bool, time.Time, Binary,
// []int64 or []string.
type Value any

// Binary is a BINARY value.
type Binary string

// Row is a row of a table, with the time first, or of a result.
type Row []Value

// TypeOf returns the type of v, or zero for NULL.
func TypeOf(v Value) schema.Type {
	switch v.(type) {
	case int64:
		return schema.Int
	case float64:
		return schema.Float
	case string:
		return schema.String
	case bool:
		return schema.Bool
	case time.Time:
		return schema.Timestamp
	case Binary:
		return schema.Binary
	case []int64:
		return schema.IntArray
	case []string:
		return schema.StringArray
	}
	return 0
}

// Compare orders two values of one type. NaN follows every other number, and
// NULL everything.
func Compare(a, b Value) int {
	if a == nil || b == nil {
		return falseFirst(a == nil, b == nil)
	}
	switch a := a.(type) {
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		b := b.(float64)
		return cmp.Or(falseFirst(math.IsNaN(a), math.IsNaN(b)), cmp.Compare(a, b))
	case string:
		return strings.Compare(a, b.(string))
	case bool:
		return falseFirst(a, b.(bool))
	case time.Time:
		return a.Compare(b.(time.Time))
	case Binary:
		return cmp.Compare(a, b.(Binary))
	case []int64:
		return slices.Compare(a, b.([]int64))
	case []string:
		return slices.Compare(a, b.([]string))
	}
	panic(fmt.Sprintf("cell: %T is not a value", a))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// Key returns a text that two rows share if and only if their values are equal.
func (r Row) Key() string {
	var key []byte
	for _, v := range r {
		if v == 0.0 {
			v = 0.0 // the negative zero too
		}
		key = append(appendValue(key, v), '|')
	}
	return string(key)
}
