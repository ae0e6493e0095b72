package table_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

func TestRefusedSchemas(t *testing.T) {
	db := table.New()
	mustTable(t, db, "t")
	for _, c := range []struct {
		code    ql.Code
		message string
		change  func(s *schema.Table)
	}{
		{ql.FailedPrecondition, `FIELD "value" is INT in the table, not FLOAT`, func(s *schema.Table) { s.Columns[1].Type = schema.Float }},
		{ql.FailedPrecondition, `TAG "name" may be NULL`, func(s *schema.Table) { s.Columns[0].NotNull = true }},
		{ql.FailedPrecondition, `FIELD "other" is new`, func(s *schema.Table) { s.Columns[1].Name = "other" }},
		{ql.FailedPrecondition, `FIELD "value" is NOT NULL in the table`, func(s *schema.Table) { s.Columns = s.Columns[:1] }},
		{ql.FailedPrecondition, "is a MEASURE, not a STREAM", func(s *schema.Table) { s.Kind = schema.Stream }},
		{ql.InvalidArgument, `TAG "name" twice`, func(s *schema.Table) { s.Columns[1] = s.Columns[0] }},
		{ql.InvalidArgument, "has no type", func(s *schema.Table) { s.Columns[1].Type = 0 }},
		{ql.InvalidArgument, "neither a tag nor a field", func(s *schema.Table) { s.Columns[1].Role = schema.Time }},
		{ql.InvalidArgument, "not UTF-8", func(s *schema.Table) { s.Group = "\xff" }},
		{ql.InvalidArgument, "with a name", func(s *schema.Table) { s.Name = "" }},
	} {
		s := eventSchema("t")
		c.change(s)
		_, err := db.Table(s)
		assert.ErrorIs(t, err, c.code)
		assert.ErrorContains(t, err, c.message)
	}
	assert.Equal(t, []*schema.Table{eventSchema("t")}, db.Schemas())
}

func TestEvolutionKeepsStoredRows(t *testing.T) {
	dir := t.TempDir()
	first := eventSchema("t")
	first.Indexes = nil
	db := mustOpen(t, dir)
	old, err := db.Table(first)
	require.NoError(t, err)
	require.NoError(t, old.Append(fillEvents(sequence(0, 100)...)))
	require.NoError(t, db.Flush())

	// The second schema puts its new column first, and adds an index.
	region := schema.Column{Name: "region", Role: schema.Tag, Type: schema.String}
	second := eventSchema("t")
	second.Columns = slices.Insert(second.Columns, 0, region)
	h, err := db.Table(second)
	require.NoError(t, err)
	require.NoError(t, h.Append(func(b *column.Batch) {
		b.Time().AppendInt(100)
		b.Column(0).AppendString("north")
		b.Column(1).AppendString("ant")
		b.Column(2).AppendInt(300)
	}))
	require.NoError(t, old.Append(fillEvents(sequence(101, 103)...)))
	require.NoError(t, db.Close())

	db = mustOpen(t, dir)
	requireEvents(t, db, "t", sequence(0, 103))
	old, err = db.Table(first)
	require.NoError(t, err, "older code still opens the table")
	assert.Equal(t, append(first.Columns, region), old.Schema().Columns)
	require.NoError(t, old.Schema().CheckPatternIndex("name"))

	require.NoError(t, old.Append(fillEvents(sequence(103, 200)...)))
	requireEvents(t, db, "t", sequence(0, 200))
	s := mustSnapshot(t, db)
	require.Len(t, s.segments, 1)
	regions, err := s.segments[0].Column(&region)
	require.NoError(t, err)
	for row := range 200 {
		assert.Equal(t, row != 100, isNull(regions, row))
	}
	names, err := s.segments[0].Column(&first.Columns[0])
	require.NoError(t, err)
	assert.NotNil(t, names.Postings, "merging indexes old rows")
}

func TestEvolutionRelaxesNotNullAndReplacesRules(t *testing.T) {
	db := table.New()
	mustTable(t, db, "t")
	s := eventSchema("t")
	s.Columns[1].NotNull = false
	s.Indexes = []schema.Index{{Name: "words", Tags: []string{"name"}, Analyzer: "standard"}}
	h, err := db.Table(s)
	require.NoError(t, err)
	assert.Equal(t, s, h.Schema())
	s.Indexes[0].Tags[0], s.Columns[0].Name = "changed", "changed"
	assert.Equal(t, "name", h.Schema().Indexes[0].Tags[0])
	assert.Equal(t, "name", h.Schema().Columns[0].Name)
}
