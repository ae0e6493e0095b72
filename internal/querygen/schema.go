package querygen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

type column struct {
	schema.Column
	indexed  bool
	analyzer string
	// absentFrom names a group that lacks the column, or is empty.
	absentFrom string
	// twinned is set if a tag and a field share the name.
	twinned bool
	// draw returns the value of a row, never NULL.
	draw func(row int) cell.Value
}

var (
	plainNames   = []string{"a", "b", "c", "d", "host", "svc", "code", "v", "w", "total", "latency", "member", "zone", "kind", "http.method"}
	awkwardNames = []string{
		"type", "func", "range", "go", "ctx", "err", "p", "src", "opts", "nil", "len", "string", "int64", "ql", "kernel", "i", "row",
		"user_id", "userId", "UserID", "user.id", "Type", "_", "_1", "time_", "größe", "имя", "名前", "rate-1m", "like-rate",
		"like", "count", "top", "user", "escape", "contains", "match", "filter", "first", "sum",
		"select", "order", "null", "two words", "9lives", "a`b", "*/", "it's", "%d",
	}
	tagTypes   = []schema.Type{schema.String, schema.String, schema.Int, schema.Int, schema.StringArray, schema.IntArray, schema.Binary}
	fieldTypes = []schema.Type{schema.Int, schema.Int, schema.Int, schema.Float, schema.Float, schema.String}
	otherTypes = []schema.Type{schema.Bool, schema.Bool, schema.Timestamp, schema.Float}
)

func (g *generator) declare(seed uint64) {
	g.table, g.stream, g.rows = fmt.Sprintf("t%d", seed), g.chance(20), g.size()
	separator, names := "_", slices.Clone(plainNames)
	if !g.BanyanDB && g.chance(40) {
		separator, names = "-", slices.Clone(awkwardNames)
		g.table = oneOf(g, "like-", "type", "größe", "a*") + g.table
	}
	for i := range oneOf(g, 1, 1, 1, 2, 3) {
		g.groups = append(g.groups, fmt.Sprintf("group%s%c%d", separator, 'a'+i, seed))
	}
	g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })

	g.columns = []*column{{Column: schema.TimeColumn(), draw: g.clock()}}
	add := func(role schema.Role, types ...schema.Type) {
		if !g.BanyanDB && len(types) > 1 && g.chance(25) {
			types = otherTypes
		}
		if g.stream && g.BanyanDB {
			role, types = schema.Tag, slices.DeleteFunc(append(slices.Clone(types), schema.Int), func(t schema.Type) bool { return t == schema.Float })
		}
		g.columns = append(g.columns, g.column(names[len(g.columns)], role, oneOf(g, types...)))
	}
	add(schema.Tag, schema.String)
	for range g.between(2, 4) {
		add(schema.Tag, tagTypes...)
	}
	add(schema.Field, schema.Int)
	for range g.between(1, 3) {
		add(schema.Field, fieldTypes...)
	}
	if tag, field := g.columns[2], g.columns[len(g.columns)-1]; !g.BanyanDB && g.chance(15) {
		field.Name, field.twinned, tag.twinned = tag.Name, true, true
	}
}

func (g *generator) column(name string, role schema.Role, typ schema.Type) *column {
	c := &column{Name: name, Role: role, Type: typ, NotNull: !g.BanyanDB && g.chance(30)}
	c.draw = g.values(typ)
	c.indexed = role == schema.Tag && (typ == schema.String || typ == schema.Int) && g.chance(65)
	if c.indexed && typ == schema.String && len(g.columns) > 1 && g.chance(40) {
		c.analyzer = oneOf(g, "keyword", "simple", "standard", "url")
		c.draw = g.pooled(g.phrase)
	}
	// Only a column after the entity, and one that no pattern searches, may be absent.
	if len(g.groups) > 1 && len(g.columns) > 1 && !c.indexed && g.chance(30) {
		c.absentFrom = oneOf(g, g.groups...)
	}
	return c
}

func (g *generator) kind() string {
	if g.stream {
		return "STREAM"
	}
	return "MEASURE"
}

func (g *generator) schema() string {
	var text strings.Builder
	for _, group := range g.groups {
		var lines []string
		for _, c := range g.columns[1:] {
			if c.absentFrom == group {
				continue
			}
			line := fmt.Sprintf("  %s %s %s", c.Role, quoteName(c.Name), c.Type)
			if c.NotNull {
				line += " NOT NULL"
			}
			if c.indexed {
				line += " INDEXED"
			}
			if c.analyzer != "" {
				line += " ANALYZER '" + c.analyzer + "'"
			}
			lines = append(lines, line)
		}
		entity := " ENTITY (" + quoteName(g.columns[1].Name) + ")"
		if !g.BanyanDB {
			entity = g.maybe(30, entity)
		}
		fmt.Fprintf(&text, "CREATE %s %s IN %s (\n%s\n)%s;\n", g.kind(), g.table, group, strings.Join(lines, ",\n"), entity)
	}
	return text.String()
}

var (
	bareName = regexp.MustCompile(`^[\pL_][\pL\pN_]*([.-][\pL\pN_]+)*$`)
	reserved = []string{"select", "order", "null"}
)

func quoteName(name string) string {
	if bareName.MatchString(name) && !slices.Contains(reserved, name) {
		return name
	}
	return `"` + name + `"`
}

// ref spells c so that it is a name in any place.
func (g *generator) ref(c *column) string {
	if c.Role == schema.Time {
		return oneOf(g, "time", "time", "time", "TIME")
	}
	name := quoteName(c.Name)
	if name != c.Name || c.twinned || g.chance(4) {
		return name + "::" + c.Role.String()
	}
	return name
}
