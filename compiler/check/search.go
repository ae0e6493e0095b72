package check

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/wildcard"
)

// maxPatterns bounds the automata and dictionary searches of one execution.
const maxPatterns = 16

// searched checks the left side of LIKE or MATCH: a tag that eligible accepts in every group.
func (c *checker) searched(keyword string, node syntax.Expr, eligible func(t *schema.Table, tag string) error) *Expr {
	x, span := c.exprAt(node, onLeft), node.Range()
	switch {
	case x == invalid:
		return invalid
	case c.hasRole(x, schema.Field):
		return c.fail(span, "make it an INDEXED STRING tag", "%s searches a tag's index, and %s is a field", keyword, c.text(span))
	case !c.hasRole(x, schema.Tag):
		hint := "put the tag itself on the left"
		if (x.Op == Lower || x.Op == Upper) && keyword != "MATCH" {
			hint = fmt.Sprintf("to ignore letter case, write %s ILIKE", c.show(x.Args[0]))
		}
		return c.fail(span, hint, "%s searches a tag's index, and %s is not a tag", keyword, c.text(span))
	}
	for _, t := range c.from.tables {
		if err := eligible(t, c.from.columns[x.Index].Name); err != nil {
			return c.fail(span, "", "%v", err)
		}
	}
	return x
}

func (c *checker) like(n *syntax.Like) *Expr {
	op, keyword := Like, "LIKE"
	if n.Fold {
		op, keyword = ILike, "ILIKE"
	}
	x := c.searched(keyword, n.X, (*schema.Table).CheckPatternIndex)
	escape, ok := c.escape(n.Escape)
	span := n.Pattern.Range()
	pattern := c.settle(c.labelled(joinLabel(c.labelOf(n.X), "pattern"), n.Pattern, asValue), want{schema.String, firm})
	switch {
	case pattern == invalid || !ok:
		return invalid
	case pattern.Op != Literal && pattern.Op != Parameter:
		return c.fail(span, "build the pattern in Go, with ql.EscapeLike around a user's text, and pass it as a parameter",
			"the pattern of %s must be a literal or a parameter, and %s is neither", keyword, c.text(span))
	case pattern.Type != schema.String:
		return c.fail(span, "", "the pattern of %s must be STRING, but %s is %s", keyword, c.text(span), pattern.Type)
	case pattern.isConstant(schema.String):
		if _, err := wildcard.CompileLike(pattern.Value.Text, escape, n.Fold); err != nil {
			return c.fail(span, "", "%v", err)
		}
	case pattern.Op == Literal && x != invalid:
		return c.null(n.Span, schema.Bool)
	}
	e := c.strict(n.Span, Expr{Op: op, Type: schema.Bool, Args: []*Expr{x, pattern}, Value: ql.Value{Text: escape}})
	if e != invalid {
		if c.patterns[e] = true; len(c.patterns) > maxPatterns {
			return c.fail(n.Span, "use IN for exact values, or split the query", "a statement may have at most %d LIKE and ILIKE patterns", maxPatterns)
		}
	}
	return e
}

func (c *checker) escape(node syntax.Expr) (escape string, ok bool) {
	if node == nil {
		return `\`, true
	}
	if n, ok := node.(*syntax.String); ok && utf8.ValidString(n.Value) && utf8.RuneCountInString(n.Value) <= 1 {
		return n.Value, true
	}
	c.fail(node.Range(), "write ESCAPE '!', or ESCAPE '' for none", "ESCAPE takes a literal of at most one character, not %s", c.text(node.Range()))
	return "", false
}

func (c *checker) match(n *syntax.Match) *Expr {
	x := c.searched("MATCH", n.X, func(t *schema.Table, tag string) error {
		if at := t.Find(tag, schema.Tag); at >= 0 && t.Columns[at].Type != schema.String {
			return fmt.Errorf("MATCH cannot search tag %q of %s: it is %s, not STRING", tag, t.FullName(), t.Columns[at].Type)
		}
		_, err := t.MatchAnalyzer(tag)
		return err
	})
	e := Expr{Op: c.matchOperator(n.Operator), Type: schema.Bool}
	if n.Analyzer != nil && n.Analyzer.Value != "" {
		e.Value.Text = n.Analyzer.Value
		for _, d := range catalog.CheckAnalyzer(c.file, n.Analyzer) {
			c.fail(d.Span, d.Hint+", or '' for the index's own; several values go in parentheses, as in MATCH(('a', 'b'))", "%s", d.Message)
		}
	}
	if len(n.Values) == 0 {
		return c.fail(n.Span, "", "MATCH needs a value to search for")
	}
	request := c.request("MATCH", x, n.Values, c.values(c.labelOf(n.X), n.Values, asValue))
	if len(request) == 0 {
		return c.null(n.Span, schema.Bool)
	}
	e.Args = append([]*Expr{x}, request...)
	return c.strict(n.Span, e)
}

// matchOperator follows BanyanDB, where by default a stream needs every token and a measure any.
func (c *checker) matchOperator(word *syntax.String) Op {
	switch {
	case word == nil || word.Value == "":
		if c.from.tables[0].Kind == schema.Stream {
			return MatchAll
		}
	case strings.EqualFold(word.Value, "AND"):
		return MatchAll
	case !strings.EqualFold(word.Value, "OR"):
		c.fail(word.Span, "write 'AND' or 'OR'", "unknown MATCH operator %s", c.text(word.Span))
	}
	return MatchAny
}
