package oracle

import (
	"math/big"
	"slices"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

type aggregate struct {
	name        string
	arg, filter *expr
	// finish is given the group's values that are not NULL.
	finish func(values []cell.Value) cell.Value
}

func (x *execution) aggregate(name string, e *syntax.Call) *expr {
	a := &aggregate{name: name, arg: literal(true), filter: literal(true)}
	outer := len(x.aggregates)
	if _, star := e.Args[0].(*syntax.Star); !star {
		a.arg = x.named(e.Args[0])
	}
	if e.Filter != nil {
		a.filter = x.condition(e.Filter)
	}
	if len(x.aggregates) > outer {
		panic(refuse("nested aggregates"))
	}
	typ := a.arg.typ
	switch name {
	case "COUNT":
		typ, a.finish = schema.Int, func(values []cell.Value) cell.Value {
			if !e.Distinct {
				return int64(len(values))
			}
			seen := map[string]bool{}
			for _, v := range values {
				seen[cell.Row{v}.Key()] = true
			}
			return int64(len(seen))
		}
	case "MIN":
		a.finish = func(values []cell.Value) cell.Value { return x.furthest(values, -1) }
	case "MAX":
		a.finish = func(values []cell.Value) cell.Value { return x.furthest(values, 1) }
	case "SUM":
		a.finish = x.sum
	case "AVG", "MEAN":
		typ, a.finish = schema.Float, x.mean
	case "PERCENTILE":
		fraction := x.cast(x.bind(e.Args[1]), schema.Float, false).eval(nil).(float64)
		if !(fraction >= 0 && fraction <= 1) {
			x.refuseBinding()
		}
		typ, a.finish = schema.Float, func(values []cell.Value) cell.Value { return x.percentile(values, fraction) }
	}
	x.aggregates = append(x.aggregates, a)
	return &expr{typ: typ, eval: func(s *scope) cell.Value { return s.results[outer] }}
}

// group is the rows that share a key, in time order.
type group struct {
	key  cell.Row
	rows []cell.Row
}

// gather splits rows by their keys. Without keys there is always one group.
func (x *execution) gather(rows []cell.Row, keys []*expr) []*group {
	if len(keys) == 0 {
		return []*group{{rows: rows}}
	}
	var groups []*group
	byKey := map[string]*group{}
	for _, row := range rows {
		key := evalAll(keys, &scope{row: row})
		x.need(key...)
		x.noteZeros(key)
		text := key.Key()
		if byKey[text] == nil {
			byKey[text] = &group{key: key}
			groups = append(groups, byKey[text])
		}
		byKey[text].rows = append(byKey[text].rows, row)
	}
	return groups
}

// summarise computes every aggregate of g. What else a grouped query reads
// depends on the keys alone, so any of the group's rows can supply it.
func (x *execution) summarise(g *group) *scope {
	s := &scope{}
	if len(g.rows) > 0 {
		s.row = g.rows[0]
	}
	for _, a := range x.aggregates {
		var values []cell.Value
		for _, row := range g.rows {
			at := &scope{row: row}
			v := a.filter.eval(at)
			if v == false {
				continue
			}
			if !isFailed(v) {
				v = a.arg.eval(at)
			}
			if v != nil {
				values = append(values, v)
			}
		}
		switch {
		case slices.ContainsFunc(values, isFailed):
			s.results = append(s.results, failed{})
		case len(values) == 0 && a.name != "COUNT":
			s.results = append(s.results, nil)
		default:
			s.results = append(s.results, a.finish(values))
		}
	}
	return s
}

func intTotal(values []cell.Value) *big.Int {
	total := new(big.Int)
	for _, v := range values {
		total.Add(total, big.NewInt(v.(int64)))
	}
	return total
}
