package table

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readJSON(text string) (m manifest, err error) {
	err = readWhole(m.json(), []byte(text))
	return m, err
}

func TestManifestIsTheJSONOfItsFields(t *testing.T) {
	const text = `{"format": 1, "next_file": 18446744073709551615, "tables": [{
		"kind": "MEASURE", "group": "\u003c\"\\\u0000\n", "name": "größe 😀",
		"columns": [{"name": "a", "role": "TAG", "type": "INT", "not_null": true}, {"name": "b", "role": "FIELD", "type": "FLOAT", "not_null": false}],
		"indexes": [{"name": "i", "tags": ["a", "b"], "type": "inverted", "analyzer": "url"}], "entity": [],
		"files": [{"id": 7, "size": 8, "rows": 9, "first": -9223372036854775808, "last": 9223372036854775807, "checksum": 4294967295}]}]}`
	want := manifest{Format: 1, NextFile: math.MaxUint64, Tables: []tableEntry{{
		Kind: "MEASURE", Group: "<\"\\\x00\n", Name: "größe 😀",
		Columns: []columnEntry{{"a", "TAG", "INT", true}, {"b", "FIELD", "FLOAT", false}},
		Indexes: []indexEntry{{"i", []string{"a", "b"}, "inverted", "url"}},
		Files:   []fileEntry{{7, 8, 9, math.MinInt64, math.MaxInt64, math.MaxUint32}},
	}}}
	got, err := readJSON(text)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	written := want.json().appendTo(nil)
	require.True(t, json.Valid(written))
	assert.JSONEq(t, text, string(written))
	got, err = readJSON(string(written))
	require.NoError(t, err)
	assert.Equal(t, want, got, "JSONEq rounds large numbers")
}

func TestManifestSkipsNullAndUnknownMembers(t *testing.T) {
	got, err := readJSON(`{"later": {"format": 9, "x": [[], {"tables": 1}]}, "tables": null, "note": "format", "format": 1}`)
	require.NoError(t, err)
	assert.Equal(t, manifest{Format: 1}, got)
}

func TestMalformedManifestNamesTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		`{"format": "1"}`:                              "/format",
		`{"format": 1.5}`:                              "1.5",
		`{"next_file": -1}`:                            "-1",
		`{"format": 1, "format": 1}`:                   "duplicate",
		`{"tables": [1]}`:                              "/tables/0",
		`{"tables": [{"name": "x"}`:                    "EOF",
		`{"format": 1} {}`:                             "after its JSON",
		`{"format": 1} x`:                              "after its JSON",
		`{"other": [`:                                  "EOF",
		`{"tables": [{"columns": [{"not_null": 0}]}]}`: "/tables/0/columns/0/not_null",
	} {
		_, err := readJSON(text)
		assert.ErrorContains(t, err, cause, text)
	}
}
