package g4

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Alternative is a choice in a parser rule, or a part that ? or * makes optional.
type Alternative struct {
	Rule, Text string
	Line       int
	Covered    bool
}

// Rule is a parser rule. Its body is a regular expression over symbols, with a
// capturing group for each Alternative.
type Rule struct {
	Name         string
	Alternatives []*Alternative
	body         *regexp.Regexp
}

// Cover marks the alternatives that one use of the rule took, given its children
// as the grammar spells them. It reports whether the rule derives them at all.
func (r *Rule) Cover(symbols []string) bool {
	var text strings.Builder
	for _, symbol := range symbols {
		text.WriteString(symbol + " ")
	}
	groups := r.body.FindStringSubmatchIndex(text.String())
	if groups == nil {
		return false
	}
	for i, alternative := range r.Alternatives {
		alternative.Covered = alternative.Covered || groups[2*(i+1)] >= 0
	}
	return true
}

// Rules returns the parser rules of a grammar. They may use symbols, parentheses
// and the operators | ? * +.
func Rules(grammar string) ([]*Rule, error) {
	var rules []*Rule
	for tokens := tokenize(grammar); len(tokens) > 0; {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.text == ";" || t.text == "}" })
		if end < 0 {
			return nil, fmt.Errorf("line %d: a rule has no closing semicolon", tokens[0].line)
		}
		definition := tokens[:end]
		tokens = tokens[end+1:]
		if len(definition) < 3 || definition[1].text != ":" || !unicode.IsLower(rune(definition[0].text[0])) {
			continue
		}
		c := &ruleCompiler{name: definition[0].text, tokens: definition[2:]}
		pattern, alternatives := c.choice(true)
		if c.next < len(c.tokens) {
			stray := c.tokens[c.next]
			return nil, fmt.Errorf("line %d: cannot measure a rule that uses %s", stray.line, stray.text)
		}
		body, err := regexp.Compile("^(?:" + pattern + ")$")
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", c.name, err)
		}
		rules = append(rules, &Rule{Name: c.name, Alternatives: alternatives, body: body})
	}
	return rules, nil
}

// ruleCompiler turns a rule's body into a pattern. Each method also returns the
// alternatives in the order of their groups.
type ruleCompiler struct {
	name   string
	tokens []token
	next   int
}

func (c *ruleCompiler) peek() string {
	if c.next >= len(c.tokens) {
		return ""
	}
	return c.tokens[c.next].text
}

// since describes the tokens read from start on.
func (c *ruleCompiler) since(start int) *Alternative {
	return &Alternative{Rule: c.name, Text: join(c.tokens[start:c.next]), Line: c.tokens[min(start, len(c.tokens)-1)].line}
}

func (c *ruleCompiler) choice(whole bool) (string, []*Alternative) {
	var patterns []string
	var all []*Alternative
	for {
		start := c.next
		pattern, inner := c.sequence()
		more := c.peek() == "|"
		if !whole && !more && patterns == nil {
			return pattern, inner
		}
		patterns = append(patterns, "("+pattern+")")
		all = append(append(all, c.since(start)), inner...)
		if !more {
			return strings.Join(patterns, "|"), all
		}
		c.next++
	}
}

var symbol = regexp.MustCompile(`^['\w]`)

func (c *ruleCompiler) sequence() (sequence string, all []*Alternative) {
	for c.peek() == "(" || symbol.MatchString(c.peek()) {
		start := c.next
		pattern, inner := regexp.QuoteMeta(c.peek())+" ", []*Alternative(nil)
		if c.next++; c.tokens[start].text == "(" {
			if pattern, inner = c.choice(false); c.peek() != ")" {
				c.next = min(c.next, len(c.tokens)-1)
				return sequence, all
			}
			c.next++
		}
		switch suffix := c.peek(); suffix {
		case "?", "*", "+":
			all = append(all, c.since(start))
			sequence += "(" + pattern + ")" + suffix
			c.next++
		default:
			sequence += "(?:" + pattern + ")"
		}
		all = append(all, inner...)
	}
	return sequence, all
}
