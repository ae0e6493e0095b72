package catalog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

// read writes an archive's files to a new working folder, and reads paths there.
func read(t *testing.T, archive string, paths ...string) (*catalog.Catalog, string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", files))
	var c catalog.Catalog
	return &c, filepath.ToSlash(diag.List(c.Read(paths, nil)).Error())
}

func formatAll(c *catalog.Catalog) string {
	var out strings.Builder
	for _, t := range c.Tables() {
		out.WriteString(catalog.Format(t))
	}
	return out.String()
}

func TestCreate(t *testing.T) {
	var c catalog.Catalog
	_, mistakes := c.Parse("s.ql", []byte(`CREATE STREAM logs IN east, west (
		TAG line STRING NOT NULL INDEXED ANALYZER 'url', TAG n INT, FIELD n FLOAT) ENTITY (n)`))
	require.Empty(t, mistakes)
	require.Len(t, c.Named("logs"), 2)
	assert.Equal(t, &schema.Table{
		Kind: schema.Stream, Group: "west", Name: "logs",
		Columns: []schema.Column{
			{Name: "line", Role: schema.Tag, Type: schema.String, NotNull: true},
			{Name: "n", Role: schema.Tag, Type: schema.Int},
			{Name: "n", Role: schema.Field, Type: schema.Float},
		},
		Indexes: []schema.Index{{Name: "line", Tags: []string{"line"}, Analyzer: "url"}},
		Entity:  []string{"n"},
	}, c.Named("logs")[1])
}

func TestMistakesInCreate(t *testing.T) {
	c, mistakes := read(t, `
-- s.ql --
CREATE MEASURE m IN g (
  TAG Time TIMESTAMP,
  TAG host STRING INDEXED ANALYZER 'english',
  TAG host STRING,
  TAG code INT INDEXED ANALYZER 'simple',
  FIELD n INT INDEXED
) ENTITY (hots, code, code);
CREATE STREAM m IN g (TAG a INT);
`, "s.ql")
	assert.Equal(t, `s.ql:2:7: every table has a time already; leave it out, or write "Time" for a tag of that name
s.ql:3:36: unknown analyzer "english"; write 'keyword', 'simple', 'standard' or 'url'
s.ql:4:7: tag "host" is declared twice
s.ql:5:33: an analyzer splits text, and "code" is INT; leave out ANALYZER
s.ql:6:3: field "n" cannot have an index; declare it as a TAG, or leave out INDEXED
s.ql:7:11: ENTITY takes tags, and m has no tag "hots"; did you mean host?
s.ql:7:23: ENTITY names "code" twice
s.ql:8:15: table g.m is declared twice; the first is at s.ql:1:16`, mistakes)
	assert.False(t, c.Incomplete())
}

func TestBanyanDBFiles(t *testing.T) {
	c, mistakes := read(t, `
-- a/cpm.json --
`+"\ufeff"+`{
	"metadata": {"group": "g", "name": "cpm"},
	"tag_families": [
		{"name": "a", "tags": [{"name": "id", "type": "TAG_TYPE_STRING"}, {"name": "title", "type": 1}]},
		{"name": "b", "tags": [{"name": "ports", "type": "TAG_TYPE_INT_ARRAY"}, {"name": "code", "type": "TAG_TYPE_INT"}]}
	],
	"fields": [{"name": "value", "field_type": "FIELD_TYPE_FLOAT"}],
	"entity": {"tag_names": ["id"]}
}
-- b/c/rest.YAML --
- {metadata: {name: only-measures}, catalog: CATALOG_MEASURE}
- metadata: {group: only-measures, name: names}
  tagFamilies: [{tags: [{name: name, type: TAG_TYPE_STRING}]}]
---
metadata: {group: other, name: logs}
tagFamilies: [{tags: [{name: body, type: TAG_TYPE_DATA_BINARY}]}]
updatedAt: 2026-01-01T00:00:00Z
fields: null
---
measure:
  metadata: {group: other, name: wrapped}
  tagFamilies: [{tags: [{name: at, type: TAG_TYPE_TIMESTAMP}]}]
-- rules.json --
[
  {"metadata": {"group": "g", "name": "by_id"}, "tags": ["id"], "type": "TYPE_INVERTED"},
  {"metadata": {"group": "g", "name": "words"}, "tags": ["title"], "type": "TYPE_INVERTED", "analyzer": "simple"},
  {"metadata": {"group": "g", "name": "code"}, "tags": ["code"], "type": "TYPE_SKIPPING"},
  {"metadata": {"group": "elsewhere", "name": "ports"}, "tags": ["ports"], "type": "TYPE_INVERTED"},
  {"metadata": {"group": "g", "name": "one"}, "rules": ["by_id", "gone", "ports"], "subject": {"catalog": "CATALOG_MEASURE", "name": "cpm"}},
  {"metadata": {"group": "g", "name": "two"}, "rules": ["by_id", "words", "code"], "subject": {"name": "cpm"}, "expireAt": "2001-01-01T00:00:00Z"},
  {"metadata": {"group": "g", "name": "a-trace"}, "tags": [{"name": "id", "type": "TAG_TYPE_STRING"}]}
]
-- measures/bare.yml --
{metadata: {group: other, name: bare}, tag_families: [{tags: [{name: a, type: TAG_TYPE_INT}]}]}
-- params.json --
{"host": "a"}
-- .git/broken.json --
{
`, ".", "rules.json")
	require.Empty(t, mistakes)
	assert.Equal(t, `CREATE MEASURE cpm IN g (
  TAG id STRING INDEXED,
  TAG title STRING INDEXED ANALYZER 'simple',
  TAG ports INT_ARRAY,
  TAG code INT, -- skipping index rule "code"
  FIELD value FLOAT
) ENTITY (id);
CREATE MEASURE names IN only-measures (
  TAG name STRING
);
CREATE STREAM logs IN other (
  TAG body BINARY
);
CREATE MEASURE wrapped IN other (
  TAG at TIMESTAMP
);
CREATE MEASURE bare IN other (
  TAG a INT
);
`, formatAll(c))
}

// Windows PowerShell saves a command's output as UTF-16.
func TestUTF16(t *testing.T) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"metadata": {"group": "g", "name": "é"}, "fields": []}`)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "s.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	var c catalog.Catalog
	require.Empty(t, c.Read([]string{path}, nil))
	assert.Equal(t, "g.é", c.Tables()[0].FullName())
}

func TestMistakesInFiles(t *testing.T) {
	const head = `{"metadata": {"group": "g", "name": "m"}, `
	const table = head + `"fields": [{"name": "a", "fieldType": "FIELD_TYPE_INT"}]}`
	const rule = `{"metadata": {"group": "g", "name": "r"}, "tags": `
	for _, c := range []struct{ path, text, want string }{
		{"s.txt", "", "must end in .ql, .json, .yaml or .yml"},
		{"s.json", `{"host": "a"}`, "no BanyanDB schema object"},
		{"s.json", "{\n\n]", "line 3: invalid character"},
		{"s.json", "{\"a\": \"caf\xe9\"}", "not UTF-8"},
		{"s.yaml", "a: [", "yaml: line 1"},
		{"s.json", `{"tagFamilies": []}`, "no metadata.name"},
		{"s.json", `{"metadata": {"name": "m"}, "fields": []}`, `"m" has no metadata.group`},
		{"s.json", head + `"fields": 3}`, "cannot be a JSON number"},
		{"s.json", head + `"fields": [{"name": "a", "fieldType": "INT"}]}`, `field "a" of g.m has the unknown type "INT"`},
		{"s.json", head + `"fields": [{"fieldType": 2}]}`, "a field of g.m has no name"},
		{"s.json", head + `"fields": [{"name": "a", "fieldType": 2}, {"name": "a", "fieldType": 1}]}`, `two fields named "a"`},
		{"s.json", table + table + head + `"fields": []}`, "table g.m is declared twice"},
		{"s.json", table + rule + `["a"]}` + rule + `["b"]}` + head + `"rules": ["r"], "subject": {"name": "m"}}`, `rule "r" of g.m is defined twice`},
	} {
		read, mistakes := read(t, "-- "+c.path+" --\n"+c.text, c.path)
		assert.Contains(t, mistakes, "schema "+c.path+": ")
		assert.Contains(t, mistakes, c.want)
		assert.NotContains(t, mistakes, "\n")
		assert.True(t, read.Incomplete())
	}
	_, mistakes := read(t, "-- empty/notes.txt --\n", "empty", "missing.ql")
	assert.Contains(t, mistakes, "schema empty: the folder holds no")
	assert.Contains(t, mistakes, "schema missing.ql: ")
}
