package querygen

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// level is how tightly an expression binds.
type level int

const (
	orLevel level = iota
	andLevel
	notLevel
	testLevel
	concatLevel
	sumLevel
	productLevel
	signLevel
	atomLevel
)

// term is the text of an expression.
type term struct {
	text  string
	level level
	typ   schema.Type
	// column is set for a bare column.
	column *column
}

// String returns the text, for a place that takes any expression.
func (t term) String() string { return t.text }

// at returns the text for a place that takes expressions of at least that level.
func (t term) at(least level) string {
	if t.level < least {
		return "(" + t.text + ")"
	}
	return t.text
}

// value returns the text for a place where a lone string would be a name.
func (t term) value() string {
	if t.level == atomLevel && strings.HasPrefix(t.text, "'") {
		return "(" + t.text + ")"
	}
	return t.text
}

func atom(typ schema.Type, format string, args ...any) term {
	return term{text: fmt.Sprintf(format, args...), level: atomLevel, typ: typ}
}

func infix(typ schema.Type, l level, left term, op string, right term) term {
	return term{text: left.at(l) + " " + op + " " + right.at(l+1), level: l, typ: typ}
}

// test returns a predicate of a subject.
func test(subject term, format string, args ...any) term {
	return term{text: subject.at(concatLevel) + " " + fmt.Sprintf(format, args...), level: testLevel, typ: schema.Bool}
}

func join(terms []term) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = t.text
	}
	return strings.Join(texts, ", ")
}

// literal spells a scalar so that it has its type in any place.
func literal(v cell.Value) term {
	typ := cell.TypeOf(v)
	switch v := v.(type) {
	case string:
		return atom(typ, "%s", quote(v))
	case cell.Binary:
		return atom(typ, "CAST(%s AS BINARY)", quote(string(v)))
	case time.Time:
		return atom(typ, "CAST('%s' AS TIMESTAMP)", cell.Format(v))
	case bool:
		return atom(typ, "%s", strings.ToUpper(cell.Format(v)))
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return atom(typ, "CAST('%s' AS FLOAT)", strings.NewReplacer("+Inf", "Infinity", "Inf", "Infinity").Replace(cell.Format(v)))
		}
	}
	t := atom(typ, "%s", cell.Format(v))
	if strings.HasPrefix(t.text, "-") {
		t.level = signLevel
	}
	return t
}

func quote(s string) string {
	text := "'"
	for _, r := range s {
		if quoted := strconv.QuoteRune(r); r == '\'' {
			text += "''"
		} else {
			text += quoted[1 : len(quoted)-1]
		}
	}
	return text + "'"
}
