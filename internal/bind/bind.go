// Package bind turns the parameters of a command line into typed arguments.
package bind

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// Values holds parameters by name or position, before their types are known.
type Values struct {
	flags map[string][]string
	file  map[string]json.RawMessage
}

// AddFlag adds the NAME=TEXT of one --param, and reports whether it has that form.
func (v *Values) AddFlag(flag string) bool {
	name, text, ok := strings.Cut(flag, "=")
	if name = strings.TrimPrefix(name, "@"); !ok || name == "" {
		return false
	}
	if v.flags == nil {
		v.flags = map[string][]string{}
	}
	v.flags[name] = append(v.flags[name], text)
	return true
}

// AddFile adds the JSON object of a --params file.
func (v *Values) AddFile(name string, text []byte) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text)
	if err != nil {
		return ql.Errorf(ql.InvalidArgument, "%s is not UTF-8; save it as that", name)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return ql.Errorf(ql.InvalidArgument, `%s must hold one JSON object, such as {"host": "a", "limit": 10}`, name)
	}
	err = json.Unmarshal(text, &v.file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return ql.Errorf(ql.InvalidArgument, "%s:%d: %w", name, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	return err
}

// keys returns the names by which a parameter can be given.
func keys(p check.Param) []string {
	if p.Position > 0 {
		return []string{p.Name, strconv.Itoa(p.Position)}
	}
	return []string{p.Name}
}

// CheckUsed refuses a --param that none of the queries has. Left alone, a
// misspelt optional filter would give unfiltered rows. A --params file may serve
// other queries too, so its key is refused only if it looks like such a slip.
func (v *Values) CheckUsed(queries []*check.Query) error {
	known := map[string]bool{}
	var omitted []string
	for _, query := range queries {
		for _, p := range query.Params {
			given := false
			for _, key := range keys(p) {
				known[key] = true
				given = given || v.flags[key] != nil || v.file[key] != nil
			}
			if p.Nullable && !given {
				omitted = append(omitted, p.Name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.file)) {
		if meant, near := diag.Nearest(name, omitted); near && !known[name] {
			return ql.Errorf(ql.InvalidArgument, "--params: no query has the parameter %q; did you mean %q? If not, give that one as null", name, meant)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(v.flags)) {
		switch {
		case known[name]:
		case len(known) == 0:
			return ql.Errorf(ql.InvalidArgument, "--param %s: no query has parameters; write @%[1]s where its value belongs", name)
		default:
			return ql.Errorf(ql.InvalidArgument, "--param %s: no query has that parameter; there are %s", name, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
	}
	return nil
}

// Args returns the arguments of one query. Relative times are read against now.
func (v *Values) Args(query *check.Query, now time.Time) ([]wire.Arg, error) {
	args := make([]wire.Arg, len(query.Params))
	for i, p := range query.Params {
		arg := argument{List: p.List, param: p, now: now}
		if err := v.fill(&arg); err != nil {
			return nil, ql.Errorf(ql.InvalidArgument, "parameter %s: %w", describe(p), err)
		}
		args[i] = arg.Arg
	}
	return args, nil
}

func describe(p check.Param) string {
	if p.Position > 0 {
		return p.Name + " (? number " + strconv.Itoa(p.Position) + ")"
	}
	return "@" + p.Name
}

func (v *Values) fill(arg *argument) error {
	var texts []string
	for _, key := range keys(arg.param) {
		texts = append(texts, v.flags[key]...)
	}
	if len(texts) > 0 {
		return arg.setTexts(texts)
	}
	for _, key := range keys(arg.param) {
		if raw, ok := v.file[key]; ok {
			return arg.setJSON(raw)
		}
	}
	if arg.Null = arg.param.Nullable; arg.Null {
		return nil
	}
	return errors.New("it has no value; pass --param " + arg.param.Name + "=VALUE")
}
