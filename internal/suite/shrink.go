package suite

import (
	"maps"
	"slices"
	"time"

	"github.com/qlc/qlc/internal/oracle"
	"github.com/qlc/qlc/internal/querycase"
)

const (
	// shownRows is the most rows of a table or a result that a report prints.
	shownRows = 30
	// shrinkTime bounds the search for fewer rows that show a fault.
	shrinkTime = 5 * time.Second
)

// report fails the test with the smallest case found that still shows the fault.
func (r *runner) report(t trial, fault error) {
	deadline := time.Now().Add(shrinkTime)
	for _, table := range slices.Sorted(maps.Keys(t.Rows)) {
		for step := rowCount(t.Rows[table]); step > 0 && !r.config.LoadOnce; step /= 2 {
			for start := 0; start < rowCount(t.Rows[table]) && time.Now().Before(deadline); {
				smaller := t.without(table, start, start+step)
				if want, err := smaller.Expect(t.query, t.binding); err != nil {
					break
				} else if err = r.try(smaller, want); err != nil {
					t, fault = smaller, err
				} else {
					start += step
				}
			}
		}
	}
	shown, rows := *t.Case, 0
	shown.Comment, shown.Queries = "", []querycase.Query{{Name: t.query.Name, Text: t.query.Text}}
	if t.binding != nil {
		shown.Queries[0].Bindings = []oracle.Binding{t.binding}
	}
	for _, segments := range shown.Rows {
		rows += rowCount(segments)
	}
	archive, err := shown.Archive()
	if err != nil || rows > shownRows {
		archive = []byte(shown.Schema + t.query.Text + querycase.Title(t.query, t.binding))
	}
	r.t.Errorf("%s %s (%d rows, %d threads, memory limit %d, canceled %t): %v\n%s", t.Name, t.query.Name, rows, t.threads, t.memory, t.canceled, fault, archive)
}

func rowCount(segments querycase.Segments) (n int) {
	for _, rows := range segments {
		n += len(rows)
	}
	return n
}

// without returns t with a stretch of one table's rows left out.
func (t trial) without(table string, start, end int) trial {
	var kept querycase.Segments
	for i, rows := range t.Rows[table] {
		within := func(at int) int { return min(max(at, 0), len(rows)) }
		if left := slices.Concat(rows[:within(start)], rows[within(end):]); len(left) > 0 || i == len(t.Rows[table])-1 {
			kept = append(kept, left)
		}
		start, end = start-len(rows), end-len(rows)
	}
	smaller := *t.Case
	smaller.Rows = maps.Clone(t.Rows)
	smaller.Rows[table] = kept
	t.Case = &smaller
	return t
}
