package load

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/qlc/qlc/runtime/schema"
)

// tidyName trims a name, and turns each run of spaces and control characters into one space.
func tidyName(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff'
	}), " ")
}

func unnamed(position int) string { return fmt.Sprintf("column%d", position+1) }

// columnNames gives each cell of a header a name of its own.
func columnNames(header []string) []string {
	names, taken := make([]string, len(header)), map[string]bool{}
	for i, text := range header {
		if name := tidyName(text); name != "" && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, text := range header {
		if names[i] != "" {
			continue
		}
		if names[i] = tidyName(text); names[i] == "" {
			names[i] = unnamed(i)
		}
		names[i] = freeName(names[i], func(name string) bool { return taken[name] })
		taken[names[i]] = true
	}
	return names
}

func freeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// displaced is added to a column called time that is not the table's time.
const displaced = "_column"

// tableName returns the name that a column of a file has in an inferred table.
func tableName(name string) string {
	if name = tidyName(name); name == "" {
		return "column"
	} else if strings.EqualFold(name, "time") {
		return name + displaced
	}
	return name
}

// looseName is the same for "Request Count" and request_count.
func looseName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, tableName(name))
}

// matcher finds the columns of a table that a column of a file fills.
type matcher struct{ exact, loose map[string][]int }

func newMatcher(columns []schema.Column) matcher {
	m := matcher{map[string][]int{}, map[string][]int{}}
	for i, c := range columns {
		m.add(i, c)
	}
	return m
}

func (m matcher) add(position int, c schema.Column) {
	m.exact[c.Name] = append(m.exact[c.Name], position)
	m.exact[c.Name+"::"+c.Role.String()] = []int{position}
	m.loose[looseName(c.Name)] = append(m.loose[looseName(c.Name)], position)
}

// find returns two positions for a name that both a tag and a field have.
func (m matcher) find(name string) []int {
	if found := m.exact[name]; found != nil {
		return found
	}
	if found := m.exact[tableName(name)]; found != nil {
		return found
	}
	if found := m.loose[looseName(name)]; len(found) == 1 {
		return found
	}
	return nil
}

// spells reports whether a name needs no loose match.
func (m matcher) spells(name string) bool {
	return m.exact[name] != nil || m.exact[tableName(name)] != nil
}

// listNames quotes the first few names.
func listNames(names []string) string {
	const most = 12
	quoted := make([]string, 0, most+1)
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
