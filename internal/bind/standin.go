package bind

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/schema"
)

// standIns holds, as JSON, a low and a high value of each type.
var standIns = map[schema.Type][2]string{
	schema.Int:         {`1`, `1000000000`},
	schema.Float:       {`0.25`, `0.75`},
	schema.String:      {`"a"`, `"z"`},
	schema.Bool:        {`true`, `true`},
	schema.Timestamp:   {`"-1h"`, `"now"`},
	schema.Binary:      {`"YQ=="`, `"eg=="`},
	schema.IntArray:    {`[1]`, `[1]`},
	schema.StringArray: {`["a"]`, `["a"]`},
}

// WithStandIns returns v with a made-up value for each parameter that the query
// needs and v lacks. Upper bounds are high, so that no range comes out empty.
func (v *Values) WithStandIns(query *check.Query) *Values {
	filled := &Values{flags: v.flags, file: map[string]json.RawMessage{}}
	maps.Copy(filled.file, v.file)
	high := map[int]int{}
	markUpperBounds(query.Where, high, map[*check.Expr]bool{})
	for i, p := range query.Params {
		if !p.Nullable && !slices.ContainsFunc(keys(p), func(key string) bool { return v.file[key] != nil }) {
			filled.file[p.Name] = json.RawMessage(standIns[p.Type][high[i]])
		}
	}
	return filled
}

func markUpperBounds(e *check.Expr, high map[int]int, seen map[*check.Expr]bool) {
	if e == nil || seen[e] {
		return
	}
	seen[e] = true
	for side, arg := range e.Args {
		less, greater := e.Op == check.Less || e.Op == check.LessOrEqual, e.Op == check.Greater || e.Op == check.GreaterOrEqual
		if arg.Op == check.Parameter && (less && side == 1 || greater && side == 0) {
			high[arg.Index] = 1
		}
		markUpperBounds(arg, high, seen)
	}
}
