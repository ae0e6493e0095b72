package wildcard

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func TestRows(t *testing.T) {
	name := schema.Column{Name: "name", Role: schema.Tag, Type: schema.String}
	plain, absent := name, name
	plain.Name, absent.Name = "plain", "absent"
	batch := column.NewBatch([]schema.Column{name, plain})
	for i, value := range []string{"api-1", "web", "", "api-2", "api\n3", "api-1"} {
		batch.Time().AppendTime(time.Unix(int64(i), 0))
		batch.Column(1).AppendString(value)
		if value == "" {
			batch.Column(0).AppendNull()
		} else {
			batch.Column(0).AppendString(value)
		}
	}
	segments, err := batch.Seal([]schema.Index{{Name: "name", Tags: []string{"name"}}})
	require.NoError(t, err)
	rows := func(text string, tag *schema.Column) ([]int, error) {
		glob, err := CompileGlob(text, GlobOptions{})
		require.NoError(t, err)
		return glob.Rows(t.Context(), segments[0], tag, ql.Limits{})
	}
	for text, want := range map[string][]int{"api*": {0, 3, 5}, "*": {0, 1, 3, 5}, "*\n?": {4}, "db*": nil} {
		got, err := rows(text, &name)
		require.NoError(t, err)
		require.Equal(t, want, got, text)
	}
	got, err := rows("*", &absent)
	require.NoError(t, err)
	require.Empty(t, got)
	_, err = rows("*", &plain)
	require.ErrorIs(t, err, ql.FailedPrecondition)
}

func TestGlobsHonourOnlyTheirCallersLimits(t *testing.T) {
	dict := names(0, ql.DefaultTerms+1)
	glob, err := CompileGlob("*api", GlobOptions{})
	require.NoError(t, err)
	terms, err := glob.Search(t.Context(), dict, ql.Limits{})
	require.NoError(t, err)
	require.Len(t, terms, dict.Len())
	for limits, name := range map[ql.Limits]string{{Work: 100}: "Work", {Terms: 100}: "Terms", {Memory: 100_000}: "Memory"} {
		_, err = glob.Search(t.Context(), dict, limits)
		exhausted(t, err, "ql.Limits."+name)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = glob.Match(ctx, "api", ql.Limits{})
	require.ErrorIs(t, err, context.Canceled)
}
