package catalog_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/runtime/schema"
)

func TestFormatParsesBackWhateverTheNames(t *testing.T) {
	pieces := append(strings.Fields(`a _ 1 - . * " ' \ ; -- /* # @ ? ( , é 服 select Group IN null time TIME tag FIELD int like true create entity indexed measure`),
		" ", "\n", "\r", "\x00", "\xff", "\ufeff")
	random := rand.New(rand.NewPCG(3, 4))
	name := func() (s string) {
		for range 1 + random.IntN(3) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 1000 {
		tag := name()
		want := &schema.Table{
			Kind: schema.Kind(random.IntN(2)), Group: name(), Name: name(),
			Columns: []schema.Column{
				{Name: tag, Role: schema.Tag, Type: schema.String, NotNull: random.IntN(2) == 0},
				{Name: name(), Role: schema.Field, Type: schema.Int + schema.Type(random.IntN(8))},
			},
			Indexes: []schema.Index{{Name: tag, Tags: []string{tag}, Analyzer: []string{"", "url"}[random.IntN(2)]}},
			Entity:  []string{tag},
		}
		var c catalog.Catalog
		text := catalog.Format(want)
		_, mistakes := c.Parse("s.ql", []byte(text))
		require.Empty(t, mistakes, text)
		require.Equal(t, []*schema.Table{want}, c.Tables(), text)
	}
}

func TestFormatCommentsOnRulesThatCreateCannotExpress(t *testing.T) {
	text := catalog.Format(&schema.Table{
		Group: "g", Name: "m",
		Columns: []schema.Column{{Name: "a", Role: schema.Tag, Type: schema.String}, {Name: "b", Role: schema.Tag, Type: schema.Int}},
		Indexes: []schema.Index{{Name: "both\n", Tags: []string{"a", "b"}}, {Name: "a", Tags: []string{"a"}, Analyzer: "url"}},
	})
	assert.Equal(t, `CREATE MEASURE m IN g (
  TAG a STRING, -- inverted index rule "both\n" on 2 tags; inverted index rule "a" with analyzer "url"
  TAG b INT -- inverted index rule "both\n" on 2 tags
);
`, text)
}

func TestFormatOfATableWithOnlyTimeParsesBack(t *testing.T) {
	want := &schema.Table{Group: "g", Name: "m"}
	var c catalog.Catalog
	_, mistakes := c.Parse("s.ql", []byte(catalog.Format(want)))
	require.Empty(t, mistakes)
	assert.Equal(t, []*schema.Table{want}, c.Tables())
}
