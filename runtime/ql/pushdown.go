package ql

// Pushdown describes a bound query to a Source that can filter or aggregate.
// Using it is optional.
type Pushdown interface {
	// Criteria returns conditions that every row passing WHERE meets. If whole is
	// true, they and the request's time range are all of WHERE.
	Criteria() (criteria []Criterion, whole bool)
	// Aggregation returns the query's grouping, or nil unless it has one whose
	// keys and lanes are all plain columns.
	Aggregation() *Aggregation
}

// Comparison is the operator of a Criterion.
type Comparison uint8

// The comparisons. None is true of NULL.
const (
	// OneOf is = or IN. With no values it is true of nothing.
	OneOf Comparison = iota
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
)

// Criterion compares an INT or STRING column with values of its own type.
type Criterion struct {
	// Column is a position in Request.Columns.
	Column int
	Op     Comparison
	// Values holds one value, or for OneOf any number. None is NULL.
	Values []Value
}

// Aggregation is a grouping over plain columns, given as positions in Request.Columns.
type Aggregation struct {
	Keys  []int
	Lanes []Lane
}

// Lane is one piece of a group's state.
type Lane struct {
	Func   LaneFunc
	Column int
}

// LaneFunc says what a Lane holds, and so which vectors it has in a Partial.
type LaneFunc uint8

// The lanes that a Source can compute.
const (
	// Exists is any positive INT: the group has rows, but the query does not count them.
	Exists LaneFunc = iota
	// CountRows is COUNT(*), one INT vector.
	CountRows
	// Count is the number of values that are not NULL, one INT vector.
	Count
	// Sum has two vectors, zero where there was no value. For INT they are the low
	// and the high half of a 128-bit total; for FLOAT, the total of the finite
	// values and that of the others.
	Sum
	// Min has one vector of the column's type, NULL where there was no value.
	Min
	// Max is like Min.
	Max
)

// Partial is part of a query's answer before HAVING, ordering and paging.
// Threads, remote workers and a server's own aggregates all yield it for one merge.
type Partial struct {
	// Part 0 of a grouped query holds the keys and then the lanes' vectors; a key
	// may repeat. Of a raw query, it holds the rows. A higher Part holds the keys
	// and then one value for a state of no fixed size, such as a distinct set.
	Part    int
	Rows    int
	Vectors []Vector
	// Sender, if set, is who an error blames for a Partial that does not fit the query.
	Sender string
}
