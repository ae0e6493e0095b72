package banyandb

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

// Explain describes, for each group, what an execution of request would send and
// what would stay with the query. It looks up the live schemas, and requests no rows.
func (s *Source) Explain(ctx context.Context, request *ql.Request) (string, error) {
	tables, err := s.liveTables(ctx, request)
	if err != nil {
		return "", err
	}
	plans, err := newPlans(request, tables)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	line := func(label string, items ...string) {
		if len(items) > 0 {
			fmt.Fprintf(&text, "  %-10s %s\n", label, strings.Join(items, ", "))
		}
	}
	for _, t := range tables {
		fmt.Fprintf(&text, "BanyanDB %s %s\n", t.Kind, t.FullName())
		if at := slices.IndexFunc(plans, func(p *plan) bool { return p.table == t }); at >= 0 {
			plans[at].explain(line, s.config.ScanOnly)
		} else {
			line("sent", "nothing: no row can pass WHERE")
		}
	}
	return text.String(), nil
}

func (p *plan) explain(line func(label string, items ...string), scanOnly bool) {
	if p.request.From != math.MinInt64 || p.request.To != math.MaxInt64 {
		line("sent", "the time range")
	}
	for _, f := range p.filters {
		if f.from == always {
			line("sent", f.text)
		} else {
			line("sent", f.text+" for rows after "+time.Unix(0, f.from).UTC().Format(time.RFC3339)+", since its index is younger than the table")
		}
	}
	line("stages", p.request.Stages...)
	for _, reason := range p.kept {
		line("kept", reason)
	}
	n, refusal := p.planNative()
	if scanOnly {
		n, refusal = nil, "the source is set to scan only"
	}
	if n == nil {
		line("route", "scan, because "+refusal)
		line("columns", slices.Concat([]string{"time"}, p.tags, p.fields)...)
		line("kept", "the whole of WHERE is applied to the rows that arrive, then the rest of the query")
		return
	}
	var calls []string
	for _, b := range n.branches {
		calls = append(calls, fmt.Sprintf("%s(%s)", b.function, b.field))
	}
	line("route", "native, or a scan if the answers do not prove exact")
	line("requests", calls...)
	line("group by", n.groupBy...)
	line("kept", "merging the series, HAVING, the order and the page")
}
