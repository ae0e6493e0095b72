package oracle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// The wildcards of a parsed pattern, which no scalar equals.
const (
	anyOne  = -1
	anyMany = -2
)

func (x *execution) like(e *syntax.Like) *expr {
	escape, pattern := `\`, x.object(e.Pattern)
	if e.Escape != nil {
		text, ok := e.Escape.(*syntax.String)
		if !ok || utf8.RuneCountInString(text.Value) > 1 {
			panic(refuse("ESCAPE is not a literal of at most one scalar"))
		}
		escape = text.Value
	}
	var parts []rune
	if text, ok := pattern.eval(nil).(string); ok {
		if parts, ok = parsePattern(text, escape); !ok {
			x.refuseBinding()
		}
	}
	return x.strict(schema.Bool, false, func(v []cell.Value) cell.Value {
		text := v[0].(string)
		return utf8.ValidString(text) && matches(parts, []rune(text), e.Fold)
	}, x.subject(e.X), pattern)
}

func parsePattern(pattern, escape string) (parts []rune, ok bool) {
	escaped := false
	for _, r := range pattern {
		switch {
		case escaped:
			parts, escaped = append(parts, r), false
		case string(r) == escape:
			escaped = true
		case r == '_':
			parts = append(parts, anyOne)
		case r == '%':
			parts = append(parts, anyMany)
		default:
			parts = append(parts, r)
		}
	}
	return parts, !escaped && utf8.ValidString(pattern)
}

// matches keeps, for each length, whether the parts so far match that much of text.
func matches(parts, text []rune, fold bool) bool {
	reached := make([]bool, len(text)+1)
	reached[0] = true
	for _, part := range parts {
		next := make([]bool, len(text)+1)
		next[0] = part == anyMany && reached[0]
		for i, r := range text {
			if part == anyMany {
				next[i+1] = reached[i+1] || next[i]
			} else {
				next[i+1] = reached[i] && (part == anyOne || part == r || fold && strings.EqualFold(string(part), string(r)))
			}
		}
		reached = next
	}
	return reached[len(text)]
}

func (x *execution) match(e *syntax.Match) *expr {
	source := x.subject(e.X)
	var indexed string
	for _, rule := range x.table.Indexes {
		if slices.Contains(rule.Tags, source.column.Name) {
			indexed = rule.Analyzer
		}
	}
	analyzer, all := indexed, x.table.Kind == schema.Stream
	if e.Analyzer != nil && e.Analyzer.Value != "" {
		analyzer = e.Analyzer.Value
	}
	if e.Operator != nil {
		all = strings.EqualFold(e.Operator.Value, "AND")
	}
	values, _ := x.list(e.Values)
	var wanted []string
	for _, v := range values {
		wanted = append(wanted, tokens(x.coerce(v, source).eval(nil), analyzer)...)
	}
	return x.strict(schema.Bool, false, func(v []cell.Value) cell.Value {
		held, found := tokens(v[0], indexed), 0
		for _, token := range wanted {
			if slices.Contains(held, token) {
				found++
			}
		}
		return found > 0 && (!all || found == len(wanted))
	}, source)
}

func tokens(v cell.Value, analyzer string) (found []string) {
	alphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	for _, element := range elements(v) {
		text, ok := element.(string)
		switch {
		case !ok:
		case analyzer == "keyword":
			found = append(found, text)
		case analyzer == "simple":
			found = append(found, strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })...)
		case analyzer == "url":
			found = append(found, strings.FieldsFunc(text, func(r rune) bool { return !alphanumeric(r) })...)
		case analyzer == "standard":
			for segments := words.FromString(text); segments.Next(); {
				if strings.ContainsFunc(segments.Value(), alphanumeric) {
					found = append(found, strings.ToLower(segments.Value()))
				}
			}
		default:
			panic(refuse("no analyzer %q", analyzer))
		}
	}
	return found
}
