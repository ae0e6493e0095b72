package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

// habit is something that works in another database, and what to write here.
type habit struct {
	// pattern is a run of words, one for each token. ^ marks the token that did not fit,
	// | parts choices, and _ is any token.
	pattern       string
	message, hint string
}

const (
	paramHint = "write ? or @name"
	joinHint  = "a query reads one table; run one query for each, and combine their rows in Go"
	timeHint  = "write an offset from now as a string, as in time > '-1h'; the units are ms, s, m, h, d and w"
	likeHint  = "write LIKE or ILIKE, with % for any text and _ for one character"
	joinWords = "JOIN|INNER|LEFT|RIGHT|FULL|CROSS|NATURAL"
)

// habits are tried in order. A message's %s is the token that did not fit.
var habits = []habit{
	{"^" + joinWords, "BydbQL has no JOIN", joinHint},
	{"^_ " + joinWords, "BydbQL has no JOIN", joinHint},
	{"^AS _ " + joinWords, "BydbQL has no JOIN", joinHint},
	{"^UNION|INTERSECT|EXCEPT", "BydbQL has no %s", "to read one table in several groups, write FROM name IN a, b; otherwise combine the rows in Go"},
	{"( ^SELECT", "BydbQL has no subqueries", "run the inner query first, and pass its result as a parameter, such as IN (@ids)"},
	{"FROM ^( SELECT", "BydbQL has no subqueries", "query the table itself; HAVING filters the groups of a query"},
	{"^WITH RECURSIVE", "BydbQL has no WITH queries", "write each as a named query of its own"},
	{"^WITH _ AS", "BydbQL has no WITH queries", "write each as a named query of its own"},
	{"^OVER|WINDOW", "BydbQL has no window functions", "aggregate with GROUP BY, by TIME_BUCKET('5m') for a series"},
	{"^WITHIN GROUP", "BydbQL has no WITHIN GROUP", "write PERCENTILE(value, 0.99)"},
	{"INTERVAL ^_", "BydbQL has no INTERVAL", timeHint},
	{"^NOW|CURRENT_TIMESTAMP|INTERVAL", "%s is not a time here", timeHint},
	{"DISTINCT ON ( _ ) ^_", "BydbQL has no DISTINCT ON", "write GROUP BY, with MIN or MAX of the other columns"},
	{"EXTRACT ( _ ^FROM", "BydbQL has no EXTRACT", "group by TIME_BUCKET('1h'), or write CAST(time AS INT) for epoch milliseconds"},
	{"SUBSTRING ( _ ^FROM|FOR", "SUBSTRING takes commas", "write SUBSTRING(text, from, count)"},
	{"^AT TIME ZONE", "BydbQL has no AT TIME ZONE", "name the zone in TIME_BUCKET('1d', time, 'Europe/Berlin')"},
	{"^COLLATE", "BydbQL has no COLLATE", "strings order by their bytes; order by LOWER(name) to ignore case"},
	{"^FETCH", "BydbQL has no FETCH", "write LIMIT n"},
	{"OFFSET _ ^ROW|ROWS", "OFFSET takes only a number", "write LIMIT n OFFSET m"},
	{"LIMIT _ ^,", "LIMIT takes one number", "write LIMIT count OFFSET skipped"},
	{"LIMIT ^ALL|NULL", "LIMIT takes a number", "leave LIMIT out to get every row"},
	{"LIMIT|OFFSET _ ^+|-|*|/", "LIMIT and OFFSET take no arithmetic", "compute the number in Go, and pass it as a parameter"},
	{"TOP _ ^*", "TOP needs a field to rank by", "write SELECT * ... LIMIT n, or SELECT TOP n field DESC"},
	{"TOP _ ^FROM|,", "TOP needs a field to rank by", "write SELECT TOP n field DESC, or end the query with LIMIT n"},
	{"TOP ( _ ) ^_", "TOP takes no parentheses", "write SELECT TOP n field DESC, or end the query with LIMIT n"},
	{"SELECT ALL ^_", "BydbQL has no SELECT ALL", "remove ALL; every row is kept unless the query says DISTINCT"},
	{"BETWEEN SYMMETRIC ^_", "BydbQL has no BETWEEN SYMMETRIC", "write BETWEEN LEAST(a, b) AND GREATEST(a, b)"},
	{"^FOR UPDATE|SHARE", "BydbQL has no row locks", "remove the clause; a query only reads"},
	{"^AGGREGATE BY", "only SHOW TOP has AGGREGATE BY", "select the aggregate, as in SELECT host, SUM(value) ... GROUP BY host"},
	{"SHOW ^TABLES|MEASURES|STREAMS|GROUPS|DATABASES|COLUMNS|CREATE", "BydbQL has no SHOW %s", "run qlc schema"},
	{"DISTINCT ( _ ^,", "DISTINCT takes no row of values", "write SELECT DISTINCT a, b; to count pairs, join them, as in COUNT(DISTINCT a || '/' || b)"},
	{"WHERE|AND|OR|NOT ( _ ^,", "BydbQL has no rows of values", "compare each column by itself, as in a = 1 AND b = 2"},
	{"POSITION ( _ IN ^_", "BydbQL has no POSITION", "to find text in a tag, write tag LIKE '%part%'"},
	{"SELECT * ^,", "* cannot be combined with other items", "list the columns"},
	{", ^* FROM|,", "* cannot be combined with other items", "list the columns"},
	{"= ^=", "== is not an operator", "write ="},
	{"!= ^=", "!== is not an operator", "write !="},
	{"= ^<|>", "=%s is not an operator", "write <= or >="},
	{"- ^>", "BydbQL has no JSON operators", "store the value in a tag or field of its own"},
	{"^SIMILAR|REGEXP|RLIKE|GLOB", "BydbQL has no %s", likeHint},
	{"^ISNULL|NOTNULL", "BydbQL has no %s", "write IS NULL or IS NOT NULL"},
	{"IS ^TRUE|FALSE", "IS takes only NULL", "write = TRUE or = FALSE"},
	{"IS NOT ^TRUE|FALSE", "IS NOT takes only NULL", "write NOT COALESCE(x, FALSE) for IS NOT TRUE, and COALESCE(x, TRUE) for IS NOT FALSE"},
	{"^DISTINCT FROM", "BydbQL has no IS DISTINCT FROM", "compare with = or !=, and test for NULL with IS NULL"},
	{"IS ^_", "IS takes only NULL", "write IS NULL or IS NOT NULL, and compare values with ="},
	{"NOT ^NULL", "IS is missing before NOT NULL", "write IS NOT NULL"},
	{"NOT ^MATCH", "MATCH has no infix NOT", "write NOT (tag MATCH('text'))"},
	{"MATCH ^_", "MATCH needs parentheses", "write MATCH('text'), or MATCH(('a', 'b'), 'simple', 'AND')"},
	{"=|!=|<> ^NOT", "NOT needs parentheses here", "write = (NOT x)"},
	{"TIME _ _ ^AND|OR", "the TIME clause takes one bound", "write TIME BETWEEN a AND b, and put other conditions after WHERE"},
	{"BY ASC|DESC ^_", "a bare ORDER BY ASC or DESC means time, and stands alone", "put the direction after its key, as in ORDER BY time DESC, name"},
	{"CREATE ^TABLE", "a table is a MEASURE or a STREAM", "write CREATE MEASURE name IN group (TAG host STRING, FIELD value INT)"},
	{"CREATE ^INDEX|UNIQUE", "BydbQL has no CREATE INDEX", "write INDEXED after the tag's type"},
	{"CREATE _ IF ^NOT", "BydbQL has no IF NOT EXISTS", "remove it; CREATE only describes a table"},
	{"^PRIMARY KEY", "BydbQL has no PRIMARY KEY", "name the tags of a series after the columns, as in ENTITY (host)"},
	{"TAG|FIELD _ _ ^(", "a type takes no size", "write STRING, INT or FLOAT alone"},
	{"AS _ ^(|PRECISION", "a type takes no size", "write STRING, INT or FLOAT alone"},
	{"TAG|FIELD _ _ ^NULL", "a column may hold NULL unless it says NOT NULL", "remove NULL"},
	{"TAG|FIELD _ _ ^ANALYZER", "only an indexed tag has an analyzer", "write INDEXED ANALYZER 'simple'"},
	{"INDEXED ^NOT", "NOT NULL is out of order", "write NOT NULL INDEXED"},
	{"^DEFAULT", "a column has no DEFAULT", "write COALESCE(column, value) in queries"},
}

func (f *failure) matches(pattern string) bool {
	words := strings.Fields(pattern)
	offending := slices.IndexFunc(words, func(word string) bool { return word[0] == '^' })
	for i, word := range words {
		choices := strings.Split(strings.TrimPrefix(word, "^"), "|")
		text := f.upper(i - offending)
		if text == "" || choices[0] != "_" && !slices.Contains(choices, text) {
			return false
		}
	}
	return true
}

func (f *failure) foreignSyntax() bool {
	for _, h := range habits {
		if f.matches(h.pattern) {
			return f.say(0, strings.Replace(h.message, "%s", f.upper(0), 1), h.hint)
		}
	}
	t, previous := f.near(0), f.near(-1)
	switch {
	case f.index == 0:
		return f.foreignStatement()
	case previous.kind == tColons || t.kind == tColons:
		return f.postfixCast()
	case t.kind == tNameTail && f.rule == gen.BydbQLParserRULE_count && previous.is(tMinus, tPlus):
		return f.say(0, "a duration needs quotes", "write '"+f.text(-1)+f.text(0)+"'")
	case t.kind == tString && f.matches("DATE|TIMESTAMP|TIMESTAMPTZ ^_"):
		return f.say(-1, "a time takes no type before it", "write the string alone, as in '2026-01-02T15:04:05Z'")
	case t.kind == tString && f.touches(f.index-1) && f.matches("E|N|R|U ^_"):
		return f.say(-1, "a string takes no prefix", `remove it; escapes such as \n always work`)
	case f.rule == gen.BydbQLParserRULE_create && t.isWord() && previous.kind == tOpen,
		f.rule == gen.BydbQLParserRULE_columnDef && f.expects(tTag) && t.isWord():
		return f.say(0, "TAG or FIELD is missing before "+f.text(0), "write TAG for a column to filter or group by, and FIELD for a measured value")
	case f.rule == gen.BydbQLParserRULE_create && t.is(tTag, tField):
		return f.say(0, "a comma is missing before "+f.text(0), "separate the columns with commas")
	case f.expects(tFrom):
		return (t.kind == antlr.TokenEOF || t.startsClause()) && f.say(0, "FROM is missing before "+f.found(), "every query reads a table: write FROM name")
	}
	return f.expects(antlr.TokenEOF) && f.at(0).kind != tCreate && f.afterTable()
}

func (f *failure) foreignStatement() bool {
	switch word := f.upper(0); word {
	case "INSERT", "COPY", "UPDATE", "DELETE", "MERGE", "TRUNCATE", "DROP", "ALTER":
		return f.say(0, "BydbQL has no "+word, "queries only read; add rows with the generated Append method or with qlc load")
	case "EXPLAIN":
		return f.say(0, "BydbQL has no EXPLAIN", "run qlc explain on the query")
	case "DESCRIBE", "DESC":
		return f.say(0, "BydbQL has no "+word, "run qlc schema")
	}
	return f.misspelling() || f.say(0, "a statement cannot start with "+f.text(0), "start it with SELECT, CREATE or SHOW TOP")
}

func (f *failure) postfixCast() bool {
	colons := 0
	if f.near(0).kind != tColons {
		colons = -1
	}
	if name, ok := typeLike(f.text(colons + 1)); ok {
		value := "value"
		if operand := f.near(colons - 1); operand.kind == tName || operand.isLiteral() {
			value = f.text(colons - 1)
		}
		return f.say(colons, "the operator :: does not cast; it only chooses between a TAG and a FIELD", "write CAST("+value+" AS "+name+")")
	}
	return f.say(colons, "the operator :: stands between a column's name and TAG or FIELD", "write name::TAG or name::FIELD, and CAST(value AS TYPE) to convert")
}

// afterTable explains what cannot follow the names of FROM.
func (f *failure) afterTable() bool {
	from := slices.IndexFunc(f.tokens, func(t token) bool { return t.kind == tFrom })
	if slices.ContainsFunc(f.tokens[from:f.index], func(t token) bool { return t.kind == tTime || t.startsClause() }) {
		return false
	}
	switch next := f.near(1); {
	case f.near(0).kind == tComma:
		return f.say(0, "a query reads one table", "to read it in several groups, write FROM name IN a, b")
	case f.misspells(0) || f.misspells(-1) || f.near(0).kind != tName:
		return false
	case next.isComparison():
		return f.say(0, "WHERE is missing before "+f.text(0), "write WHERE before a condition")
	case f.index == from+2 && f.upper(-1) == "TABLE":
		return f.say(-1, "a table is a MEASURE or a STREAM", "write that word, or only the name")
	}
	return f.say(0, "a table takes no alias", "remove it, and write column names without a prefix")
}

// strayHints says what to write for each character that is no part of BydbQL.
var strayHints = map[string]string{
	"$:":   "for a parameter, " + paramHint,
	"@":    "write a name straight after @, as in @host; to search an array, write CONTAINS",
	"`":    `quote a name with double quotes, as in "my name"`,
	"‘’“”": `write a straight quote, ' or "`,
	"[]":   `write a list as (1, 2), search an array with CONTAINS, and quote a name as "name"; the array types are INT_ARRAY and STRING_ARRAY`,
	"{}":   "a template takes values only as parameters: " + paramHint,
	"~":    "there are no regular expressions: " + likeHint,
	"!":    "write NOT, or != to compare",
	"&":    "write AND",
	"|":    "write OR, or || to join strings",
	"^":    "there is no power operator: write x * x",
	"#":    "a # comment must start its line; write -- here",
	".":    `write column names without a table's prefix, and quote an unusual name as "name"`,
	"–—−":  "write a plain hyphen, -",
}

func (f *failure) strayCharacter() bool {
	t := f.near(0)
	if t.kind == tSlash && f.near(1).kind == tSlash && f.touches(f.index) {
		return f.say(0, "// does not start a comment", "write -- or /* */")
	}
	if t.kind == tSlash && f.near(-1).kind == tSlash && f.touches(f.index-1) {
		return f.say(-1, "// does not start a comment", "write -- or /* */")
	}
	if t.kind != tStray {
		return false
	}
	r, size := utf8.DecodeRuneInString(f.source.Text[t.Start:])
	message, hint := fmt.Sprintf("unexpected character %c", r), "remove it, or put it in quotes"
	if size > 1 {
		message += fmt.Sprintf(" (%U)", r)
	}
	for characters, advice := range strayHints {
		if strings.ContainsRune(characters, r) {
			hint = advice
		}
	}
	if r == ':' && f.near(1).isWord() && f.touches(f.index) {
		hint = "for a parameter, write @" + f.text(1)
	}
	f.report(Span{Start: t.Start, End: t.Start + size}, message, hint)
	return true
}
