package bind

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var now = time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC)

// bindOne binds the first ?, named p, from a --params file and --param flags.
func bindOne(t *testing.T, p check.Param, file string, flags ...string) (wire.Arg, error) {
	t.Helper()
	var v Values
	if file != "" {
		require.NoError(t, v.AddFile("p.json", []byte(file)))
	}
	for _, flag := range flags {
		require.True(t, v.AddFlag(flag))
	}
	p.Name, p.Position = "p", 1
	args, err := v.Args(&check.Query{Params: []check.Param{p}}, now)
	if err != nil {
		return wire.Arg{}, err
	}
	return args[0], nil
}

func one(t schema.Type) check.Param  { return check.Param{Type: t} }
func list(t schema.Type) check.Param { return check.Param{Type: t, List: true} }

func TestValues(t *testing.T) {
	expect := func(want wire.Vector, p check.Param, file string, flags ...string) {
		t.Helper()
		arg, err := bindOne(t, p, file, flags...)
		require.NoError(t, err)
		assert.Equal(t, wire.Arg{List: p.List, Values: want}, arg)
	}
	expect(wire.Vector{Ints: []int64{math.MaxInt64}}, one(schema.Int), `{"p": 9223372036854775807}`)
	expect(wire.Vector{Ints: []int64{2}}, one(schema.Int), `{"p": 1, "unused": {}}`, "1=2")
	expect(wire.Vector{Floats: []float64{math.Inf(-1)}}, one(schema.Float), "\ufeff"+`{"1": "-Infinity"}`)
	expect(wire.Vector{Strings: []string{"a=b,\xff"}}, one(schema.String), "", "@p=a=b,\xff")
	expect(wire.Vector{Strings: []string{"200"}}, one(schema.String), `{"p": 200}`)
	expect(wire.Vector{Bools: []bool{true}}, one(schema.Bool), `{"p": true}`)
	expect(wire.Vector{Times: []time.Time{now.Add(-30 * time.Minute)}}, one(schema.Timestamp), "", "p=-30m")
	expect(wire.Vector{Binaries: [][]byte{{0xff}}}, one(schema.Binary), `{"p": "/w=="}`)
	expect(wire.Vector{Ints: []int64{1, 2, 3, 4}}, list(schema.Int), "", "p=1, 2", `p=[3,"4"]`)
	expect(wire.Vector{Strings: []string{"a,b", "c"}}, list(schema.String), "", `p="a,b",c`)
	expect(wire.Vector{Strings: []string{"a,b"}}, list(schema.String), `{"p": "a,b"}`)
	expect(wire.Vector{}, list(schema.String), "", "p=")
	expect(wire.Vector{IntArrays: [][]int64{{1, 2}}}, one(schema.IntArray), `{"p": [1, 2]}`)
}

func TestNullableIsNullUnlessGiven(t *testing.T) {
	for file, null := range map[string]bool{"": true, `{"p": null}`: true, `{"p": "null"}`: false} {
		arg, err := bindOne(t, check.Param{Type: schema.String, Nullable: true}, file)
		require.NoError(t, err)
		assert.Equal(t, null, arg.Null, file)
	}
}

func TestRefusals(t *testing.T) {
	refuse := func(want string, p check.Param, file string, flags ...string) {
		t.Helper()
		_, err := bindOne(t, p, file, flags...)
		assert.ErrorIs(t, err, ql.InvalidArgument)
		assert.ErrorContains(t, err, want)
	}
	refuse("pass --param p=VALUE", one(schema.Int), "")
	refuse("is not an INT", one(schema.Int), `{"p": 1.5}`)
	refuse("is not an INT", one(schema.Int), "", "p=9223372036854775808")
	refuse("is not a STRING", one(schema.String), `{"p": ["a"]}`)
	refuse("is not a time", one(schema.Timestamp), "", "p=yesterday")
	refuse("-- param: p INT NULL", one(schema.Int), `{"p": null}`)
	refuse("takes one value but was given 2", one(schema.Int), "", "p=1", "1=2")
	refuse("cannot hold NULL", list(schema.Int), `{"p": [null]}`)
	refuse("is not a JSON array", list(schema.String), "", "p=[a]")
}

func TestBadFiles(t *testing.T) {
	for file, want := range map[string]string{"[1]": "one JSON object", "{\n\"a\": }": "p.json:2:", "{\"a\": \"\xff\"}": "not UTF-8", "{": "p.json:1:"} {
		assert.ErrorContains(t, new(Values).AddFile("p.json", []byte(file)), want)
	}
}

func TestMisspeltFlag(t *testing.T) {
	queries := []*check.Query{{Params: []check.Param{{Name: "host"}}}, {Params: []check.Param{{Name: "limit", Position: 1}}}}
	var v Values
	v.AddFlag("host=a")
	v.AddFlag("1=5")
	require.NoError(t, v.CheckUsed(queries))
	v.AddFlag("hots=a")
	assert.EqualError(t, v.CheckUsed(queries), "--param hots: no query has that parameter; there are 1, host, limit")
}

func TestMisspeltKey(t *testing.T) {
	queries := []*check.Query{{Params: []check.Param{{Name: "host", Nullable: true}}}}
	for file, refused := range map[string]bool{`{"Host": "a"}`: true, `{"@host": "a"}`: true, `{"hosts": "a", "host": null}`: false, `{"limit": 1}`: false} {
		var v Values
		require.NoError(t, v.AddFile("p.json", []byte(file)))
		assert.Equal(t, refused, v.CheckUsed(queries) != nil, file)
	}
}
