package oracle

import (
	"slices"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
)

// where returns, in time order, the rows that pass the TIME and WHERE clauses and
// those for which WHERE must raise an error.
//
// Which conjuncts "cannot fail", and so go first, has a narrow reading and a wide
// one, in which constants are folded and BETWEEN is two conjuncts. An error is
// allowed if the narrow reading reaches it, and required if the wide one does.
func (x *execution) where() (passed, failing []cell.Row) {
	narrow := x.filter()
	x.folding = true
	wide := x.filter()
	x.folding = false

	slices.SortStableFunc(x.rows, func(a, b cell.Row) int { return cell.Compare(a[0], b[0]) })
	for _, row := range x.rows {
		s := &scope{row: row}
		verdict := narrow(s)
		if isFailed(verdict) {
			verdict = wide(s)
		}
		if verdict == true {
			passed = append(passed, row)
		} else if isFailed(verdict) {
			failing = append(failing, row)
		}
	}
	return passed, failing
}

func (x *execution) filter() func(*scope) cell.Value {
	var safe, risky []func(*scope) cell.Value
	for _, conjunct := range append(x.timeClause(), x.conjuncts(x.query.Where)...) {
		if conjunct.canFail {
			risky = append(risky, holds(conjunct, true))
		} else {
			safe = append(safe, holds(conjunct, true))
		}
	}
	return inTurn(false, append(safe, risky...)...)
}

func (x *execution) conjuncts(e syntax.Expr) (list []*expr) {
	switch e := e.(type) {
	case nil:
		return nil
	case *syntax.Paren:
		return x.conjuncts(e.X)
	case *syntax.Between:
		if x.folding && !e.Not {
			low, high := x.bounds(e)
			return []*expr{low, high}
		}
	case *syntax.Chain:
		if e.Op == syntax.And {
			for _, operand := range e.Operands {
				list = append(list, x.conjuncts(operand)...)
			}
			return list
		}
	}
	return []*expr{x.condition(e)}
}

func (x *execution) timeClause() []*expr {
	clause := x.query.Time
	if clause == nil {
		return nil
	}
	moment := x.columnAt(0)
	tests := []*expr{x.compare(clause.Op, moment, x.object(clause.Value))}
	switch {
	case clause.End != nil:
		tests = append(tests, x.compare(syntax.LessOrEqual, moment, x.object(clause.End)))
	case clause.Op == syntax.Greater || clause.Op == syntax.GreaterOrEqual:
		tests = append(tests, x.compare(syntax.LessOrEqual, moment, literal(x.now)))
	}
	return tests
}
