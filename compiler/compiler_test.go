package compiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

const create = "CREATE MEASURE m IN g (TAG host STRING, FIELD n INT);\n"

func file(name, text string) compiler.File { return compiler.File{Name: name, Text: []byte(text)} }

func ExampleCheck() {
	unit, mistakes := compiler.Check(compiler.Input{Files: []compiler.File{
		{Name: "schema.ql", Text: []byte("CREATE MEASURE calls IN web (TAG host STRING, FIELD n INT)")},
		{Name: "busy_hosts.ql", Text: []byte("SELECT host FROM calls GROUP BY host HAVING SUM(n) > ?")},
		{Name: "typo.ql", Text: []byte("SELECT hots FROM calls")},
	}})
	q := unit.Files[1].Queries[0]
	fmt.Println(q.Name, q.Params[0].Name, q.Params[0].Type)
	fmt.Println(mistakes[0].Error())
	// Output:
	// BusyHosts sum_n INT
	// typo.ql:1:8: unknown column "hots" in calls; did you mean host?
}

func TestOnlyQueryIsNamedAfterItsFile(t *testing.T) {
	for name, want := range map[string]string{
		"dir/top-hosts.v2.ql": "TopHostsV2", "étéTotal.ql": "ÉtéTotal", "95th.ql": "Query95th", "服务.ql": "Query服务", "-": "Query",
	} {
		unit, mistakes := compiler.Check(compiler.Input{Files: []compiler.File{file(name, create+"SELECT n FROM m")}})
		require.Empty(t, mistakes)
		assert.Equal(t, want, unit.Files[0].Queries[0].Name)
	}
}

func TestMistakesNameTheirQueryAndSpareTheOthers(t *testing.T) {
	unit, mistakes := compiler.Check(compiler.Input{Files: []compiler.File{
		file("a.ql", create+"-- name: Bad :many\nSELECT x FROM m;\n-- name: B :many\nSELECT n FROM m"),
		file("b.ql", "SELECT n FROM m"),
	}})
	require.Len(t, mistakes, 2)
	assert.Equal(t, "Bad", mistakes[0].Query)
	assert.EqualError(t, mistakes[1], "b.ql:1:1: two queries are named B; the first is at a.ql:4:10")
	assert.Len(t, unit.Files[0].Queries, 1)
	assert.Empty(t, unit.Files[1].Queries)
}

func TestBrokenCreateIsOneMistake(t *testing.T) {
	_, mistakes := compiler.Check(compiler.Input{Files: []compiler.File{
		file("a.ql", "CREATE MEASURE m IN g (FIELD n BIGINT);"), file("b.ql", "SELECT n FROM m"),
	}})
	require.Len(t, mistakes, 1)
	assert.Equal(t, "a.ql", mistakes[0].File.Name)
}

func TestDeclaredTableWinsOverASuppliedOne(t *testing.T) {
	other := &schema.Table{Group: "g", Name: "other"}
	in := compiler.Input{Files: []compiler.File{file("a.ql", create+"SELECT x FROM m")}, Tables: []*schema.Table{{Group: "g", Name: "m"}, other}}
	declared, mistakes := compiler.Declared(in)
	require.Empty(t, mistakes)
	require.Len(t, declared, 1)
	assert.Len(t, declared[0].Columns, 2)

	unit, _ := compiler.Check(in)
	assert.Equal(t, declared, unit.Declared)
	assert.Equal(t, []*schema.Table{declared[0], other}, unit.Tables)
}

func TestFileThatIsAlsoUnderASchemaPathIsReadOnce(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.ql")
	require.NoError(t, os.WriteFile(path, []byte(create), 0o644))
	declared, mistakes := compiler.Declared(compiler.Input{Files: []compiler.File{file(path, create)}, SchemaPaths: []string{dir, path}})
	assert.Empty(t, mistakes)
	assert.Len(t, declared, 1)
}

func TestManualCompiles(t *testing.T) {
	for _, name := range []string{"language.md", "patterns.md"} {
		page, err := os.ReadFile(filepath.Join("..", "docs", name))
		require.NoError(t, err)
		var in compiler.Input
		for i, block := range regexp.MustCompile("(?s)```sql\r?\n(.*?)```").FindAllSubmatch(page, -1) {
			in.Files = append(in.Files, compiler.File{Name: fmt.Sprintf("block%d.ql", i+1), Text: block[1]})
		}
		require.NotEmpty(t, in.Files)
		_, mistakes := compiler.Check(in)
		assert.NoError(t, diag.List(mistakes).Err(), name)
	}
}
