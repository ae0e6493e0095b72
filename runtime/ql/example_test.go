package ql_test

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/qlc/qlc/runtime/ql"
)

func ExampleNull() {
	var absent ql.Null[string]
	present := ql.Some("m1")
	fmt.Println(absent.Valid, absent.Or("nobody"), present.V)

	text, err := json.Marshal([]ql.Null[string]{absent, present})
	fmt.Println(string(text), err)
	// Output:
	// false nobody m1
	// [null,"m1"] <nil>
}

func ExampleNull_UnmarshalJSON() {
	var values []ql.Null[int64]
	err := json.Unmarshal([]byte("[0, null]"), &values)
	fmt.Printf("%+v %v\n", values, err)
	// Output: [{V:0 Valid:true} {V:0 Valid:false}] <nil>
}

func ExampleEscapeLike() {
	typed := "50%_off"
	fmt.Println("%" + ql.EscapeLike(typed) + "%")
	// Output: %50\%\_off%
}

func ExampleCodeOf() {
	err := fmt.Errorf("monthly report: %w", ql.Errorf(ql.NotFound, "there is no table %q", "orders"))
	fmt.Println(err)
	fmt.Println(ql.CodeOf(err), errors.Is(err, ql.NotFound), errors.Is(err, ql.Overflow))
	// Output:
	// monthly report: there is no table "orders"
	// NotFound true false
}

func ExampleLimits() {
	// Pass ql.WithLimits(limits) to a generated function. A zero field keeps its default.
	limits := ql.Limits{Memory: 1 << 30}
	fmt.Printf("%+v\n", limits.OrDefault())
	// Output: {Memory:1073741824 Work:1000000 Terms:100000}
}

func ExampleBudget() {
	// A Source reserves what it allocates in its Request's Budget.
	budget := &ql.Budget{Limit: 1000}
	fmt.Println(budget.Reserve(600), ql.CodeOf(budget.Reserve(600)))
	budget.Release(600)
	fmt.Println(budget.Used(), budget.Peak())
	// Output:
	// <nil> ResourceExhausted
	// 0 600
}
