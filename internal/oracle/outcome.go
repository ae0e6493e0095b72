package oracle

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// Outcome is all that an execution may give.
type Outcome struct {
	Columns []string
	// Rows is the result, unless Fails. A FLOAT in it may be Rounded.
	Rows []cell.Row
	// Errors lists the codes with which the execution may fail. If Fails is set, it must.
	Errors []ql.Code
	Fails  bool
	// Unspecified, if not empty, says why the language allows several results.
	Unspecified string

	// runs splits Rows into stretches, within which any order is right.
	runs []int
}

func (o *Outcome) allow(code ql.Code) {
	if !slices.Contains(o.Errors, code) {
		o.Errors = append(o.Errors, code)
	}
}

func (o *Outcome) finish(needsRow bool) {
	if needsRow && !o.Fails && len(o.Rows) == 0 {
		o.Fails = true
		o.allow(ql.NotFound)
	}
	if o.Fails {
		o.Rows, o.runs = nil, nil
	}
	slices.Sort(o.Errors)
}

// String spells the outcome for a person, one row a line.
func (o *Outcome) String() string {
	switch {
	case o.Unspecified != "":
		return "unspecified: " + o.Unspecified + "\n"
	case o.Fails:
		return fmt.Sprintf("fails with %s\n", o.Errors)
	}
	var text strings.Builder
	for _, row := range o.Rows {
		fmt.Fprintln(&text, row)
	}
	if len(o.Rows) == 0 {
		text.WriteString("no rows\n")
	}
	if len(o.Errors) > 0 {
		fmt.Fprintf(&text, "or fails with %s\n", o.Errors)
	}
	return text.String()
}

// Check says how an execution's rows, or the code of its error, depart from o.
func (o *Outcome) Check(rows []cell.Row, code ql.Code) error {
	switch {
	case o.Unspecified != "" || slices.Contains(o.Errors, code):
		return nil
	case code != "":
		return fmt.Errorf("failed with %w, but only %s may be raised", code, o.Errors)
	case o.Fails:
		return fmt.Errorf("succeeded, but must fail with one of %s", o.Errors)
	case len(rows) != len(o.Rows):
		return fmt.Errorf("gave %d rows, not %d", len(rows), len(o.Rows))
	}
	start := 0
	for _, length := range o.runs {
		end := start + length
		if missing := unmatched(o.Rows[start:end], rows[start:end]); missing != nil {
			return fmt.Errorf("rows %d to %d lack %s", start+1, end, missing)
		}
		start = end
	}
	return nil
}

// unmatched pairs each wanted row with one that was given, and returns the first that has none.
func unmatched(want, got []cell.Row) cell.Row {
	loose := map[int]bool{}
	for _, row := range want {
		for i, v := range row {
			loose[i] = loose[i] || isRounded(v)
		}
	}
	exactPart := func(row cell.Row) string {
		row = slices.Clone(row)
		for i := range row {
			if loose[i] {
				row[i] = nil
			}
		}
		return row.Key()
	}
	given := map[string][]cell.Row{}
	for _, row := range got {
		key := exactPart(row)
		given[key] = append(given[key], row)
	}
	// Exact rows choose first, so that a loose one cannot take their partner.
	want = slices.Clone(want)
	slices.SortStableFunc(want, func(a, b cell.Row) int {
		return cell.Compare(slices.ContainsFunc(a, isRounded), slices.ContainsFunc(b, isRounded))
	})
	for _, row := range want {
		key := exactPart(row)
		pool := given[key]
		at := slices.IndexFunc(pool, func(other cell.Row) bool { return slices.EqualFunc(row, other, accepts) })
		if at < 0 {
			return row
		}
		pool[at] = pool[0]
		given[key] = pool[1:]
	}
	return nil
}

func accepts(want, got cell.Value) bool {
	if r, ok := want.(Rounded); ok {
		f, ok := got.(float64)
		return ok && math.Abs(f-r.Value) <= r.Slack
	}
	return cell.TypeOf(want) == cell.TypeOf(got) && cell.Compare(want, got) == 0
}
