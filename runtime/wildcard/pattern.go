// Package wildcard matches SQL LIKE patterns and globs against sorted dictionaries.
//
// A [Pattern] is an immutable program. Its Match, Search and Rows methods each do
// one job within limits. To run it many times, or several patterns under the same
// limits, get a [Matcher] from a [Session]: it keeps the automaton, which is built
// only as far as the terms lead it.
//
// A pattern matches whole terms, and never one that is not valid UTF-8.
package wildcard

import (
	"slices"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/simd"
)

// MaxLikeBytes is the length of the longest LIKE pattern. A state of the
// automaton has a bit for each character, so it bounds the cost of a unit of work.
const MaxLikeBytes = 1 << 10

// anyScalar is the token of _ and ?.
const anyScalar rune = -1

// syntax is all that sets LIKE and globs apart.
type syntax struct {
	name      string
	many, one rune
	// inLine means that wildcards do not match a line feed.
	inLine bool
}

var (
	likeSyntax = syntax{name: "LIKE pattern", many: '%', one: '_'}
	globSyntax = syntax{name: "glob", many: '*', one: '?', inLine: true}
)

// Pattern is a compiled LIKE pattern or glob. It is immutable and may be shared.
type Pattern struct {
	// tokens has one entry for each scalar to match: anyScalar or a literal, which
	// under folding is the least of its cycle. Position i is just before tokens[i].
	tokens []rune
	// loops has the positions at which any number of scalars may pass, and
	// singles those of anyScalar.
	loops, singles positions
	fold, inLine   bool
	// absorbs means that a loop passes all that a matching term can hold. Only a
	// glob with a literal line feed lacks it.
	absorbs bool
	// classes groups the bytes that the pattern cannot tell apart. Those of its
	// literals are numbered from firstLiteralClass.
	classes    [256]uint8
	classCount int
	// prefix starts every match, and is the only match if exact.
	prefix string
	exact  bool
	// oddities finds the spellings that are longer than their literal's
	// shortest, such as the Kelvin sign for k.
	oddities []simd.Needle
	// hints holds for text without oddities. asciiHints is sharper, and is there only
	// for a pattern with singles: in ASCII text each of them is one byte.
	hints, asciiHints hints
}

// positions is a set of places in a pattern.
type positions []uint64

func (s positions) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s positions) remove(i int)   { s[i/64] &^= 1 << (i % 64) }
func (s positions) add(i int)      { s[i/64] |= 1 << (i % 64) }

// CompileLike compiles a pattern in which _ is one Unicode scalar and % any number
// of them. The escape, if not empty, makes the character after it literal. With
// fold it is an ILIKE, which ignores case by Unicode simple case folding.
func CompileLike(pattern, escape string, fold bool) (*Pattern, error) {
	if err := checkLikeLength(pattern); err != nil {
		return nil, err
	}
	return newPattern(pattern, escape, fold, &likeSyntax)
}

// GlobOptions changes how a glob is read. The zero value has no escape and heeds case.
type GlobOptions struct {
	// Escape, if not empty, is the one character that makes the next literal.
	Escape string
	// Fold ignores case, by Unicode simple case folding.
	Fold bool
}

// CompileGlob compiles a pattern in which ? is one Unicode scalar and * any number
// of them. Neither matches a line feed. All else is literal, brackets and slashes too.
func CompileGlob(pattern string, options GlobOptions) (*Pattern, error) {
	return newPattern(pattern, options.Escape, options.Fold, &globSyntax)
}

func checkLikeLength(pattern string) error {
	if len(pattern) > MaxLikeBytes {
		return ql.Errorf(ql.ResourceExhausted, "the LIKE pattern has %d bytes, more than the fixed limit of %d; shorten it", len(pattern), MaxLikeBytes)
	}
	return nil
}

func newPattern(text, escape string, fold bool, s *syntax) (*Pattern, error) {
	p := new(Pattern)
	if err := p.compile(text, escape, fold, s); err != nil {
		return nil, err
	}
	return p, nil
}

// programBytes bounds the memory of a pattern of the given length, with its Matcher.
func programBytes(length int) int64 { return 6144 + 5*int64(length) }

// compile fills p, which is zero but for the capacity of its slices.
func (p *Pattern) compile(text, escape string, fold bool, s *syntax) error {
	p.fold, p.inLine = fold, s.inLine
	if err := p.parse(text, escape, s); err != nil {
		return err
	}
	p.absorbs = !p.inLine || !slices.Contains(p.tokens, '\n')
	p.deferLastLoop()
	p.findPrefix()
	p.classify()
	p.findHints(&p.hints, utf8.UTFMax)
	if slices.Contains(p.tokens, anyScalar) {
		p.findHints(&p.asciiHints, 1)
	}
	return nil
}

// forget erases the pattern and keeps its memory.
func (p *Pattern) forget() {
	clear(p.tokens)
	clear(p.loops)
	clear(p.singles)
	clear(p.oddities)
	*p = Pattern{tokens: p.tokens[:0], loops: p.loops[:0], singles: p.singles[:0], oddities: p.oddities[:0]}
}

func (p *Pattern) parse(text, escape string, s *syntax) error {
	if !utf8.ValidString(escape) || utf8.RuneCountInString(escape) > 1 {
		return ql.Errorf(ql.InvalidArgument, "the escape of a %s must be one character or empty, not %.20q", s.name, escape)
	}
	if !utf8.ValidString(text) {
		return ql.Errorf(ql.InvalidArgument, "the %s %.80q is not valid UTF-8", s.name, text)
	}
	escaper, _ := utf8.DecodeRuneInString(escape)
	most := len(text)/64 + 1
	p.tokens, p.loops, p.singles = slices.Grow(p.tokens, len(text)), zeroed(p.loops, most), zeroed(p.singles, most)
	escaped := false
	for _, r := range text {
		switch {
		case escaped:
			p.tokens, escaped = append(p.tokens, p.canonical(r)), false
		case r == escaper && escape != "":
			escaped = true
		case r == s.many:
			p.loops.add(len(p.tokens))
		case r == s.one:
			p.singles.add(len(p.tokens))
			p.tokens = append(p.tokens, anyScalar)
		default:
			p.tokens = append(p.tokens, p.canonical(r))
		}
	}
	if escaped {
		return ql.Errorf(ql.InvalidArgument, "the %s %.80q ends in its escape character %q; write that twice to match it", s.name, text, escape)
	}
	words := len(p.tokens)/64 + 1
	p.loops, p.singles = p.loops[:words], p.singles[:words]
	return nil
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[S ~[]E, E any](s S, n int) S {
	if n > cap(s) {
		return make(S, n)
	}
	clear(s[:n])
	return s[:n]
}

// deferLastLoop turns a closing %_ into _%, which knows a match before the term ends.
func (p *Pattern) deferLastLoop() {
	for i := len(p.tokens) - 1; i >= 0 && p.tokens[i] == anyScalar; i-- {
		if p.loops.has(i) {
			p.loops.remove(i)
			p.loops.add(len(p.tokens))
		}
	}
}

// findPrefix takes the leading literals that have one spelling.
func (p *Pattern) findPrefix() {
	n := 0
	for n < len(p.tokens) && !p.loops.has(n) && p.tokens[n] != anyScalar && p.nextSpelling(p.tokens[n]) == p.tokens[n] {
		n++
	}
	p.exact = n == len(p.tokens) && !p.loops.has(n)
	if n > 0 { // converting nothing would allocate too
		p.prefix = string(p.tokens[:n])
	}
}

const (
	lineFeedClass     = utf8ClassCount
	firstLiteralClass = lineFeedClass + 1
)

// classify refines the classes of UTF-8. They fit a byte: literals can hold only 243 values.
func (p *Pattern) classify() {
	p.classes, p.classCount = utf8Classes, firstLiteralClass
	if p.inLine {
		p.classes['\n'] = lineFeedClass
	}
	for _, token := range p.tokens {
		if token == anyScalar {
			continue
		}
		for r := range p.spellings(token) {
			if r != token && r < utf8.RuneSelf {
				p.classes[r] = p.classes[token]
				continue
			}
			var buffer [utf8.UTFMax]byte
			for _, b := range utf8.AppendRune(buffer[:0], r) {
				if p.classes[b] < firstLiteralClass {
					p.classes[b] = uint8(p.classCount)
					p.classCount++
				}
			}
		}
	}
}

// free reports whether p is a LIKE of only %, which costs no work and no terms.
func (p *Pattern) free() bool { return !p.inLine && len(p.tokens) == 0 && p.loops.has(0) }
