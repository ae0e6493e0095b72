package banyandb

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Explain describes, for each group, what an execution would send to a server
// with these tables and what would stay with the query. It reads the request's
// Columns, Stages, From, To and Pushdown. Criteria's values are not shown, so
// stand-ins will do: distinct ones that are not zero and meet the other criteria.
func Explain(request *ql.Request, tables []*schema.Table) (string, error) {
	assumed := make([]*table, len(tables))
	for i, t := range tables {
		assumed[i] = &table{Table: t}
	}
	return explain(request, assumed, false)
}

// Explain is like the function Explain, with the live schemas of the request's
// Kind, Table and Groups. It requests no rows.
func (s *Source) Explain(ctx context.Context, request *ql.Request) (string, error) {
	tables, err := s.liveTables(ctx, request)
	if err != nil {
		return "", err
	}
	return explain(request, tables, s.config.ScanOnly)
}

func explain(request *ql.Request, tables []*table, scanOnly bool) (string, error) {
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
			plans[at].explain(line, scanOnly)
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
