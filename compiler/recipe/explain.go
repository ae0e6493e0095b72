package recipe

import (
	"fmt"
	"strings"

	"github.com/qlc/qlc/runtime/kernel"
)

// Explain describes the recipe in the order that it runs, a step to a line.
func (r *Recipe) Explain() string {
	plan := &r.Plan
	var text strings.Builder
	step := func(name string, items ...string) {
		for _, item := range items {
			fmt.Fprintf(&text, "  %-10s %s\n", name, strings.Join(strings.Fields(item), " "))
			name = ""
		}
	}
	fmt.Fprintf(&text, "%s (fingerprint %s)\n", plan.Name, plan.Fingerprint)
	step("from", fmt.Sprintf("%s %s IN %s", plan.Kind, plan.Table, strings.Join(plan.Groups, ", ")))
	step("bind", r.explainValues()...)
	where := plan.Unfailing
	if where.Filter == nil {
		where = kernel.Where{Filter: plan.Filter, Residual: plan.Residual}
	}
	for _, f := range where.Filter {
		step("filter", r.explainFilter(f))
	}
	for _, demand := range plan.Demands {
		step("prune", plan.Tests[demand.Test-1].Text+" [min/max]")
	}
	step("read", r.vectorTexts(kernel.FromColumn, ", ")...)
	step("per term", r.vectorTexts(kernel.FromTerms, "; ")...)
	step("residual", r.texts(where.Residual)...)
	step("group by", r.texts(plan.Keys...)...)
	var lanes, order []string
	for _, lane := range plan.Lanes {
		lanes = append(lanes, lane.Text)
	}
	step("state", lanes...)
	step("having", r.texts(plan.Having)...)
	step("select", r.texts(r.Results...)...)
	for _, o := range plan.Order {
		order = append(order, r.texts(plan.Outputs[o.Output])[0]+when(o.Desc, " DESC")+when(o.NullsFirst, " NULLS FIRST"))
	}
	step("order by", order...)
	step("offset", r.valueText(plan.Offset)...)
	step("limit", r.valueText(plan.Limit)...)
	return text.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (r *Recipe) texts(ids ...kernel.VectorID) (texts []string) {
	for _, id := range ids {
		if id != 0 {
			texts = append(texts, r.Plan.Vectors[id-1].Text)
		}
	}
	return texts
}

// vectorTexts returns one line that lists the vectors of an origin, or none.
func (r *Recipe) vectorTexts(origin kernel.Origin, separator string) []string {
	var texts []string
	for _, v := range r.Plan.Vectors {
		if v.Origin == origin {
			texts = append(texts, v.Text)
		}
	}
	if texts == nil {
		return nil
	}
	return []string{strings.Join(texts, separator)}
}

func (r *Recipe) valueText(id kernel.ValueID) []string {
	if id == 0 {
		return nil
	}
	if v := r.Plan.Values[id-1]; v.Param == "" {
		return []string{fmt.Sprint(v.Literal.Int)}
	}
	return []string{"@" + r.Plan.Values[id-1].Param}
}

func (r *Recipe) explainValues() (lines []string) {
	for _, v := range r.Plan.Values {
		if v.Param != "" {
			lines = append(lines, "@"+v.Param+" "+when(v.List, "list of ")+v.Type.String()+when(v.Nullable, " NULL"))
		}
		lines = append(lines, r.texts(v.Vector)...)
	}
	return lines
}

func (r *Recipe) explainFilter(f kernel.Filter) string {
	if f.Test != 0 {
		test := &r.Plan.Tests[f.Test-1]
		return test.Text + " [" + r.method(test) + "]"
	}
	choices := make([]string, len(f.Any))
	for i, choice := range f.Any {
		all := make([]string, len(choice))
		for j := range choice {
			all[j] = r.explainFilter(choice[j])
		}
		choices[i] = strings.Join(all, " AND ")
	}
	return "(" + strings.Join(choices, " OR ") + ")"
}

// method says how the runtime applies a test.
func (r *Recipe) method(test *kernel.Test) string {
	switch {
	case test.Column < 0:
		return "settled at bind time"
	case test.Column == 0 && test.Op < kernel.EqualsOther:
		return "time range"
	case test.Op == kernel.IsNull:
		return "NULL mask"
	case !test.Type.IsTerm():
		return "min/max, then vector compare"
	case r.Query.Tables[0].CheckPatternIndex(r.Plan.Columns[test.Column].Name) == nil:
		return "index: dictionary, then postings or codes"
	}
	return "dictionary, then codes"
}
