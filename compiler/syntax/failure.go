package syntax

import (
	"regexp"
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/compiler/diag"
)

// failure is the point at which the parser stopped.
type failure struct {
	*statement
	// index is that of the token that did not fit, and rule the innermost open rule.
	index, rule int
	expected    []int
	// spellings holds the text of each kind of token that has only one.
	spellings []string
}

// near returns the token at a distance from the one that did not fit.
func (f *failure) near(distance int) *token { return f.at(f.index + distance) }

// text returns a nearby token as a message quotes it.
func (f *failure) text(distance int) string {
	return diag.Shorten(f.source.Slice(f.near(distance).Span))
}

func (f *failure) upper(distance int) string { return strings.ToUpper(f.text(distance)) }
func (f *failure) expects(kind int) bool     { return slices.Contains(f.expected, kind) }
func (f *failure) wantsOperand() bool        { return f.expects(tCase) }

// say reports the mistake at a nearby token, and returns true.
func (f *failure) say(distance int, message, hint string) bool {
	f.report(f.near(distance).Span, message, hint)
	return true
}

// explain reports the failure by the first explanation that fits.
func (f *failure) explain() {
	for _, fits := range []func() bool{
		f.unclosedText, f.strayCharacter, f.missingSemicolon, f.foreignSyntax, f.trailingComma,
		f.reservedName, f.misplacedClause, f.missingAs, f.misspelling, f.unclosedBracket,
	} {
		if fits() {
			return
		}
	}
	f.unexpected()
}

var semicolonAtLineEnd = regexp.MustCompile(`;[ \t]*\n`)

// unclosedText blames a missing quote. Such a quote pairs up with the next one, so
// the failure comes later, and reading must resume inside what looked like a string.
func (f *failure) unclosedText() bool {
	for distance := -f.index; distance <= 0; distance++ {
		t := f.near(distance)
		text := f.source.Slice(t.Span)
		if t.kind != tUnclosed && (t.kind != tString || !strings.Contains(text, "\n") || distance < -1) {
			continue
		}
		if text[0] == '/' {
			return f.say(distance, "this comment is never closed", "end it with */")
		}
		if end := semicolonAtLineEnd.FindStringIndex(text); end != nil {
			f.next = t.Start + end[1]
		}
		quote := text[:1]
		return f.say(distance, "this string has no closing "+quote, "close it; inside a string, write "+quote+quote+` for a quote and \\ for a backslash`)
	}
	return false
}

func (f *failure) missingSemicolon() bool {
	starts := slices.Contains([]string{"SELECT", "CREATE", "SHOW"}, f.upper(0))
	if !starts || !f.expects(antlr.TokenEOF) {
		return false
	}
	f.next = f.near(-1).End
	f.report(Span{Start: f.next, End: f.next}, "a semicolon is missing after this statement", "end each statement with ;")
	return true
}

func (f *failure) trailingComma() bool {
	t := f.near(0)
	ends := t.is(tClose, antlr.TokenEOF) || (t.kind == tFrom || t.startsClause()) && !f.reservedStandsAlone(0)
	return f.near(-1).kind == tComma && ends && f.say(-1, "nothing follows this comma", "remove it")
}

// reservedStandsAlone reports whether a nearby reserved word is followed as a name would be.
func (f *failure) reservedStandsAlone(distance int) bool {
	t, next := f.near(distance), f.near(distance+1)
	if !t.isReserved() {
		return false
	}
	declared := f.at(0).kind == tCreate && f.near(distance-1).is(tTag, tField)
	atEnd := next.kind == antlr.TokenEOF && t.is(tGroup, tOrder)
	return declared || atEnd || next.isComparison() || next.is(tComma, tClose, tFrom, tAs, tIs, tIn, tLike, tILike, tAsc, tDesc) ||
		t.is(tGroup, tOrder) && next.startsClause()
}

func (f *failure) reservedName() bool {
	distance := 0
	if f.expects(tBy) && (f.near(0).kind == tIn || f.near(-2).kind == tIn) {
		distance = -1
	} else if !f.expects(tName) {
		return false
	}
	word := f.text(distance)
	return f.reservedStandsAlone(distance) && f.say(distance, word+" is a reserved word", `to use it as a name, write "`+word+`"`)
}

const (
	selectOrder = "SELECT, FROM, TIME, WHERE, GROUP BY, HAVING, ORDER BY, then LIMIT, OFFSET and WITH QUERY_TRACE"
	showOrder   = "SHOW TOP, FROM, TIME, WHERE, AGGREGATE BY, ORDER BY, WITH QUERY_TRACE"
)

func (f *failure) misplacedClause() bool {
	t, clause := f.near(0), f.upper(0)
	if f.at(0).kind == tCreate || !f.expects(antlr.TokenEOF) || !t.startsClause() && !t.is(tFrom, tTime) {
		return false
	}
	if t.is(tGroup, tOrder) {
		clause += " BY"
	}
	if f.at(0).kind == tShow {
		return f.say(0, clause+" cannot come here", "the clauses of SHOW TOP are "+showOrder)
	}
	depth := 0
	for _, earlier := range f.tokens[:f.index] {
		depth += earlier.nesting()
		if earlier.kind == t.kind && depth == 0 {
			hint := "keep one"
			if t.is(tWhere, tHaving) {
				hint = "join the conditions with AND"
			}
			return f.say(0, "this query has a second "+clause+" clause", hint)
		}
	}
	return f.say(0, clause+" is out of order", "the order is "+selectOrder)
}

// nesting is 1 for a token that opens a bracket or CASE, and -1 for one that closes it.
func (t *token) nesting() int {
	switch t.kind {
	case tOpen, tCase:
		return 1
	case tClose, tEnd:
		return -1
	}
	return 0
}

func (f *failure) missingAs() bool {
	t := f.near(0)
	if !f.expects(tFrom) || !t.is(tName, tString) && !t.isSoftKeyword() || f.near(-1).kind == tStar {
		return false
	}
	next := f.near(1)
	if f.near(-2).kind == tAs && next.is(tComma, tFrom, tAs, tOpen) || next.kind == tOpen || next.kind == tAs {
		return f.say(0, "a comma is missing before "+f.text(0), "separate the items of SELECT with commas")
	}
	return (next.is(tComma, tFrom) || f.upper(1) == "FROM") && !f.misspells(-1) &&
		f.say(0, "AS or a comma is missing before "+f.text(0), "write AS "+f.text(0)+" for an alias, or a comma for another column")
}

// misspelling looks for a slip in the word that did not fit, or in the one before,
// which the parser took for a name.
func (f *failure) misspelling() bool { return f.misspelled(0) || f.misspelled(-1) }

func (f *failure) misspells(distance int) bool { return f.keywordLike(distance) != "" }

func (f *failure) misspelled(distance int) bool {
	return f.misspells(distance) && f.say(distance, "unexpected "+f.text(distance), "did you mean "+f.keywordLike(distance)+"?")
}

// keywordLike returns the keyword that a nearby name is a slip for, or "".
func (f *failure) keywordLike(distance int) string {
	if f.near(distance).kind != tName {
		return ""
	}
	var keywords []string
	for _, kind := range f.expected {
		if distance == 0 && tSelect <= kind && kind <= tWhen {
			keywords = append(keywords, f.spellings[kind])
		}
	}
	switch previous := f.near(distance - 1); {
	case distance == 0:
		keywords = append(keywords, f.spellings[tSelect:tWhen+1]...)
	case previous.kind == tFrom:
		keywords = []string{"MEASURE", "STREAM", "TRACE", "PROPERTY"}
	case previous.is(tSelect, tOpen):
		keywords = []string{"DISTINCT"}
	}
	if keyword, ok := diag.Nearest(f.text(distance), keywords); ok && keyword != f.upper(distance) {
		return keyword
	}
	return ""
}

func (f *failure) unclosedBracket() bool {
	t := f.near(0)
	if t.kind == tClose && !f.expects(tName) && f.innermostOpen() == 0 {
		return f.say(0, "this ) closes nothing", "remove it, or add the ( that it belongs to")
	}
	if !t.startsClause() && !t.is(antlr.TokenEOF, tFrom, tClose, tAs, tComma) {
		return false
	}
	switch open := f.innermostOpen(); {
	case f.expects(tEnd) && f.near(open).kind == tCase:
		return f.say(open, "this CASE has no END", "add END before "+f.found())
	case f.expects(tClose) && f.near(open).kind == tOpen && t.kind != tComma:
		return f.say(open, "this ( is never closed", "add ) before "+f.found())
	}
	return false
}

// innermostOpen returns the distance to the bracket or CASE that is still open, or 0.
func (f *failure) innermostOpen() int {
	for distance, depth := -1, 0; distance >= -f.index; distance-- {
		if depth += f.near(distance).nesting(); depth > 0 {
			return distance
		}
	}
	return 0
}

func (f *failure) found() string {
	if f.near(0).kind == antlr.TokenEOF {
		return "the end of the statement"
	}
	return f.text(0)
}
