package querygen

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/oracle"
	"github.com/qlc/qlc/runtime/schema"
)

type param struct {
	typ schema.Type
	// inferred is set if the context gives the type, so that no declaration is needed.
	inferred, nullable bool
	draw               func() cell.Value
}

// Until the statement is whole, a parameter is its number between two marks.
var (
	placeholder = regexp.MustCompile("\x01([0-9]+)\x02")
	paramNames  = []string{"low", "type", "ctx", "err", "p", "src", "opts", "größe", "user_id", "userId", "名"}
)

func (b *builder) param(p param) term {
	b.params = append(b.params, p)
	return atom(p.typ, "\x01%d\x02", len(b.params)-1)
}

// bind names the parameters of a statement, and draws their values.
func (b *builder) bind(statement string) (text string, bindings []oracle.Binding) {
	bindings = repeat(3, func() oracle.Binding { return oracle.Binding{} })
	if b.rows > 50_000 {
		bindings = bindings[:2]
	}
	var declarations string
	spelled, positions, firstName := map[string]string{}, 0, b.IntN(len(paramNames))
	text = placeholder.ReplaceAllStringFunc(statement, func(mark string) string {
		if spelled[mark] != "" {
			return spelled[mark]
		}
		n, _ := strconv.Atoi(mark[1 : len(mark)-1])
		p, key := b.params[n], fmt.Sprintf("v%d", n)
		if n < len(paramNames) {
			key = paramNames[(firstName+n)%len(paramNames)]
		}
		spelled[mark] = "@" + key
		switch {
		case !p.inferred && p.nullable:
			declarations += fmt.Sprintf("-- param: %s %s NULL\n", key, p.typ)
		case !p.inferred:
			declarations += fmt.Sprintf("-- param: %s %s\n", key, p.typ)
		case strings.Count(statement, mark) == 1 && b.chance(50):
			positions++
			key, spelled[mark] = strconv.Itoa(positions), "?"
		}
		for _, binding := range bindings {
			if binding[key] = p.draw(); p.nullable && b.chance(35) {
				binding[key] = nil
			}
		}
		return spelled[mark]
	})
	if len(spelled) == 0 {
		bindings = nil
	}
	return declarations + text, bindings
}
