package syntax

import (
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
	"github.com/qlc/qlc/runtime/schema"
)

// builder turns one statement's parse tree into our nodes, in source order.
type builder struct {
	*statement
	params []*Param
	// marks counts the ? seen so far, and depth the levels around the current node.
	marks, depth int
	overflowed   bool
}

func first(node antlr.ParserRuleContext) *token { return node.GetStart().(*token) }
func leaf(node antlr.TerminalNode) *token       { return node.GetSymbol().(*token) }

func spanOf(node antlr.ParserRuleContext) Span {
	return first(node).To(node.GetStop().(*token).Span)
}

// each builds every node of a list.
func each[Node, Built any](nodes []Node, build func(Node) Built) []Built {
	built := make([]Built, len(nodes))
	for i, node := range nodes {
		built[i] = build(node)
	}
	return built
}

func (b *builder) word(t *token) Name { return Name{Span: t.Span, Text: b.source.Slice(t.Span)} }

func (b *builder) name(node gen.INameContext) Name {
	t := first(node)
	if t.kind != tString {
		return b.word(t)
	}
	if t.End-t.Start == len(`""`) {
		b.report(t.Span, "a name cannot be empty", "")
	}
	return Name{Span: t.Span, Text: b.quoted(t).Value}
}

func (b *builder) names(node gen.INamesContext) []Name { return each(node.AllName(), b.name) }

func (b *builder) create(node gen.ICreateContext) *Create {
	create := &Create{
		Span: spanOf(node), Kind: schema.Measure, Name: b.name(node.Name()),
		Groups: b.names(node.Names()), Columns: each(node.AllColumnDef(), b.columnDef),
	}
	if node.STREAM() != nil {
		create.Kind = schema.Stream
	}
	if entity := node.Entity(); entity != nil {
		create.Entity = b.names(entity.Names())
	}
	return create
}

func (b *builder) columnDef(node gen.IColumnDefContext) ColumnDef {
	def := ColumnDef{
		Span: spanOf(node), Role: roleOf(first(node)), Name: b.name(node.Name()),
		Type: b.typeNamed(b.word(first(node.TypeName()))), NotNull: node.NULL() != nil, Indexed: node.INDEXED() != nil,
	}
	if analyzer := node.STRING(); analyzer != nil {
		def.Analyzer = b.quoted(leaf(analyzer))
	}
	return def
}

func roleOf(t *token) schema.Role {
	if t.kind == tTag {
		return schema.Tag
	}
	return schema.Field
}

// foreignTypes lists, for each of our types, what other databases call it.
var foreignTypes = map[schema.Type]string{
	schema.Int:       "INTEGER BIGINT SMALLINT TINYINT INT2 INT4 INT8 INT32 INT64 LONG SERIAL",
	schema.Float:     "DOUBLE REAL NUMERIC DECIMAL FLOAT4 FLOAT8 FLOAT64 NUMBER",
	schema.String:    "TEXT VARCHAR CHAR CHARACTER STR UUID",
	schema.Bool:      "BOOLEAN",
	schema.Timestamp: "TIMESTAMPTZ DATETIME DATE TIME",
	schema.Binary:    "BYTEA BLOB BYTES DATA_BINARY",
}

// typeLike returns the type that a word names, here or in another database, or is a slip for.
func typeLike(word string) (name string, ok bool) {
	var ours []string
	for t := schema.Int; t <= schema.StringArray; t++ {
		if strings.Contains(" "+foreignTypes[t]+" ", " "+strings.ToUpper(word)+" ") && word != "" {
			return t.String(), true
		}
		ours = append(ours, t.String())
	}
	return diag.Nearest(word, ours)
}

func (s *statement) typeNamed(name Name) schema.Type {
	t, ok := schema.TypeNamed(strings.ToUpper(name.Text))
	if !ok {
		hint := "the types are INT, FLOAT, STRING, BOOL, TIMESTAMP, BINARY, INT_ARRAY and STRING_ARRAY"
		if ours, ok := typeLike(name.Text); ok {
			hint = "write " + ours
		}
		s.report(name.Span, "unknown type "+diag.Shorten(name.Text), hint)
	}
	return t
}
