package syntax

import (
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

// ruleHints shows the form of the rule in which the parser stopped.
var ruleHints = map[int]string{
	gen.BydbQLParserRULE_create:    "write CREATE MEASURE name IN group (TAG host STRING, FIELD value INT)",
	gen.BydbQLParserRULE_columnDef: "write TAG or FIELD, a name and a type, then optionally NOT NULL and INDEXED ANALYZER 'simple'",
	gen.BydbQLParserRULE_typeName:  "name a type such as INT, FLOAT or STRING",
	gen.BydbQLParserRULE_source:    "write FROM [MEASURE|STREAM] name [IN group, ...] [ON stage, ... STAGES]",
	gen.BydbQLParserRULE_timeRange: "write TIME > '-30m' or TIME BETWEEN a AND b; other conditions on time go in WHERE",
	gen.BydbQLParserRULE_instant:   "write a time in quotes, such as '2026-01-02T15:04:05Z', 'now' or '-30m', or a parameter",
	gen.BydbQLParserRULE_count:     "write digits alone, or a parameter",
	gen.BydbQLParserRULE_list:      "write the values in parentheses, as in IN (1, 2) or IN (@list)",
	gen.BydbQLParserRULE_values:    "write a literal, a parameter or a list of them in parentheses",
	gen.BydbQLParserRULE_caseExpr:  "write CASE WHEN condition THEN result ELSE result END",
	gen.BydbQLParserRULE_arm:       "write CASE WHEN condition THEN result ELSE result END",
	gen.BydbQLParserRULE_cast:      "write CAST(value AS TYPE)",
	gen.BydbQLParserRULE_sortKey:   "write NULLS FIRST or NULLS LAST",
}

// unexpected is the last resort: it says in plain words what the parser wanted.
func (f *failure) unexpected() {
	var wanted []string
	switch {
	case f.wantsOperand():
		wanted = []string{"an expression"}
	case f.rule == gen.BydbQLParserRULE_typeName:
		wanted = []string{"a type"}
	case f.expects(tName):
		wanted = []string{"a name"}
	case f.rule == gen.BydbQLParserRULE_instant:
		wanted = []string{"a time"}
	case f.rule == gen.BydbQLParserRULE_count:
		wanted = []string{"a whole number"}
	case f.expects(tParam):
		wanted = []string{"a value"}
	case f.expects(tString):
		wanted = []string{"a string"}
	case f.expects(antlr.TokenEOF):
		f.say(0, "unexpected "+f.found()+" after "+f.text(-1), "an operator such as AND, a comma or a semicolon may be missing before it")
		return
	default:
		wanted = each(f.expected, func(kind int) string { return f.spellings[kind] })
	}
	list := strings.Join(wanted, ", ")
	if last := len(wanted) - 1; last > 0 {
		list = strings.Join(wanted[:last], ", ") + " or " + wanted[last]
	}
	if f.index > 0 {
		list += " after " + f.text(-1)
	}
	f.say(0, "expected "+list+", but found "+f.found(), ruleHints[f.rule])
}
