// Package wire defines what qlc and a runner, the binary built for a set of
// queries, say to each other. Both ends use encoding/gob: one Job goes in, and
// for each of its calls come any number of replies with rows and one with an End.
package wire

import (
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

// Job is all that a runner is asked to do.
type Job struct {
	Source  Source
	Calls   []Call
	Limits  ql.Limits
	Now     time.Time
	Threads int
	// Repeat is how often each call is made. Rows come from the last.
	Repeat int
}

// Source says where the data is: in the folder of a stored database, or at the
// address of a BanyanDB server.
type Source struct {
	Dir, Address string
	// Explain asks what each call would send to the server, in place of its rows.
	Explain bool
}

// Call is one query with its parameters.
type Call struct {
	// Func is a position in the runner's list of generated functions.
	Func  int
	Args  []Arg
	Stats bool
}

// Arg is a parameter: one value, or for a list any number.
type Arg struct {
	Null, List bool
	Values     Vector
}

// Reply holds either some rows or the end of a call.
type Reply struct {
	Rows Rows
	End  *End
}

// Rows is a piece of a result, with one vector for each column.
type Rows struct {
	Len     int
	Columns []Vector
}

// End closes a call.
type End struct {
	Failed  bool
	Code    ql.Code
	Message string
	Stats   Stats
	// Explanation answers Source.Explain.
	Explanation string
}

// Stats is the work of a call's last execution and the median time of them all.
type Stats struct {
	Elapsed time.Duration `json:"elapsed_ns"`
	ql.Stats
}

// Vector holds values in the one slice that fits their type.
type Vector struct {
	// Nulls is empty for a column that cannot be NULL.
	Nulls []bool

	Ints         []int64
	Floats       []float64
	Strings      []string
	Bools        []bool
	Times        []time.Time
	Binaries     [][]byte
	IntArrays    [][]int64
	StringArrays [][]string
}

// IsNull reports whether the value in a row is NULL.
func (v *Vector) IsNull(row int) bool { return len(v.Nulls) > 0 && v.Nulls[row] }
