package main

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
)

// answer holds the rows of a result, which are structs of one type.
type answer []reflect.Value

// keepRow adds a copy of row to an answer that is not nil.
func keepRow[R any](a *answer, row *R) {
	if a != nil {
		*a = append(*a, reflect.ValueOf(*row))
	}
}

func keepRows[R any](a *answer, rows []R) {
	if a != nil {
		for i := range rows {
			*a = append(*a, reflect.ValueOf(&rows[i]).Elem())
		}
	}
}

// floatTolerance allows for sums whose terms were added in another order.
const floatTolerance = 1e-9

// sameAnswer describes the first difference between two results. Unless their
// order matters it sorts both.
func sameAnswer(got, want answer, ordered bool) error {
	if len(got) != len(want) {
		return fmt.Errorf("qlc returned %d rows and its rival %d", len(got), len(want))
	}
	if !ordered {
		slices.SortFunc(got, compareValues)
		slices.SortFunc(want, compareValues)
	}
	for i := range got {
		if compareValues(got[i], want[i]) != 0 {
			return fmt.Errorf("row %d is %v from qlc and %v from its rival", i+1, got[i], want[i])
		}
	}
	return nil
}

func compareValues(a, b reflect.Value) int {
	switch a.Kind() {
	case reflect.Int64:
		return cmp.Compare(a.Int(), b.Int())
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		return cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	case reflect.Float64:
		if math.Abs(a.Float()-b.Float()) <= floatTolerance*min(math.Abs(a.Float()), math.Abs(b.Float())) {
			return 0
		}
		return cmp.Compare(a.Float(), b.Float())
	}
	if instant, ok := reflect.TypeAssert[time.Time](a); ok {
		other, _ := reflect.TypeAssert[time.Time](b)
		return instant.Compare(other)
	}
	for i := range a.NumField() {
		if order := compareValues(a.Field(i), b.Field(i)); order != 0 {
			return order
		}
	}
	return 0
}
