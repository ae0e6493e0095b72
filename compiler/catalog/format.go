package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qlc/qlc/runtime/schema"
)

// Format returns a CREATE statement for t, with its semicolon and a line feed.
// An index rule that CREATE cannot express becomes a comment.
func Format(t *schema.Table) string {
	rules := map[string][]schema.Index{}
	for _, rule := range t.Indexes {
		for _, tag := range rule.Tags {
			rules[tag] = append(rules[tag], rule)
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "CREATE %s %s IN %s (\n", t.Kind, quote(t.Name, plainResource), quote(t.Group, plainResource))
	for i, column := range t.Columns {
		fmt.Fprintf(&out, "  %s %s %s", column.Role, quote(column.Name, plainColumn), column.Type)
		if column.NotNull {
			out.WriteString(" NOT NULL")
		}
		var clause, comment string
		if column.Role == schema.Tag {
			clause, comment = formatIndex(column.Type, rules[column.Name])
		}
		if i < len(t.Columns)-1 {
			clause += ","
		}
		out.WriteString(clause + comment + "\n")
	}
	out.WriteString(")")
	var entity []string
	for _, tag := range t.Entity {
		if t.Find(tag, schema.Tag) >= 0 {
			entity = append(entity, quote(tag, plainColumn))
		}
	}
	if entity != nil {
		fmt.Fprintf(&out, " ENTITY (%s)", strings.Join(entity, ", "))
	}
	return out.String() + ";\n"
}

// formatIndex describes the rules on a tag with an INDEXED clause or a comment.
func formatIndex(typ schema.Type, rules []schema.Index) (clause, comment string) {
	if len(rules) == 0 {
		return "", ""
	}
	if rule := rules[0]; len(rules) == 1 && len(rule.Tags) == 1 && rule.Type == schema.Inverted {
		if rule.Analyzer == "" {
			return " INDEXED", ""
		}
		if holdsText(typ) && slices.Contains(analyzers, rule.Analyzer) {
			return " INDEXED ANALYZER '" + rule.Analyzer + "'", ""
		}
	}
	described := make([]string, len(rules))
	for i, rule := range rules {
		described[i] = fmt.Sprintf("%s index rule %q", rule.Type, rule.Name)
		if len(rule.Tags) > 1 {
			described[i] += fmt.Sprintf(" on %d tags", len(rule.Tags))
		}
		if rule.Analyzer != "" {
			described[i] += fmt.Sprintf(" with analyzer %q", rule.Analyzer)
		}
	}
	return "", " -- " + strings.Join(described, "; ")
}

var (
	plainResource = regexp.MustCompile(`^[A-Za-z_]\w*(-[A-Za-z_]\w*)*$`)
	plainColumn   = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	needsQuotes   = regexp.MustCompile(`(?i)^(select|from|where|group|order|by|having|limit|offset|with|and|or|not|in|between|null|asc|desc|time)$`)
)

// quote returns name bare if it is plain, and otherwise in double quotes.
func quote(name string, plain *regexp.Regexp) string {
	if plain.MatchString(name) && !needsQuotes.MatchString(name) {
		return name
	}
	return strconv.Quote(name)
}
