package wildcard

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// configuration is where the pattern stands after some bytes. Its first word
// is the position within a scalar, in the low byte, and above that the scalar's
// bytes so far, while they might spell a literal. The rest are the positions
// that the whole scalars have reached.
type configuration []uint64

func (c configuration) reached() positions { return positions(c[1:]) }

// otherScalar stands for the scalars that equal no literal of the pattern.
const otherScalar rune = -2

// advance sets to from c and the byte b, and reports whether a match is still possible.
func (p *Pattern) advance(to, c configuration, b byte) bool {
	within, spelled := uint8(c[0]), uint32(c[0]>>8)
	next := utf8Moves[utf8Classes[b]][within]
	if next == utf8Invalid {
		return false
	}
	literal := p.classes[b] >= firstLiteralClass && (within == utf8Boundary || spelled != 0)
	if spelled = spelled<<8 | uint32(b); !literal {
		spelled = 0
	}
	if next != utf8Boundary {
		if !literal && !p.consume(to.reached(), c.reached(), otherScalar, true) {
			return false // one lead byte rules out a whole script
		}
		copy(to, c)
		to[0] = uint64(spelled)<<8 | uint64(next)
		return true
	}
	scalar := otherScalar
	if literal {
		var buffer [utf8.UTFMax]byte
		binary.BigEndian.PutUint32(buffer[:], spelled)
		scalar, _ = utf8.DecodeLastRune(buffer[:])
		scalar = p.canonical(scalar)
	}
	to[0] = utf8Boundary
	return p.consume(to.reached(), c.reached(), scalar, !p.inLine || b != '\n')
}

// consume moves every position over one scalar, which wildcards match if wild.
func (p *Pattern) consume(to, from positions, scalar rune, wild bool) (alive bool) {
	var carry uint64
	for w, word := range from {
		var moving, staying uint64
		if wild {
			moving, staying = word&p.singles[w], word&p.loops[w]
		}
		for rest := word &^ p.singles[w]; rest != 0 && scalar != otherScalar; rest &= rest - 1 {
			if at := 64*w + bits.TrailingZeros64(rest); at < len(p.tokens) && p.tokens[at] == scalar {
				moving |= rest & -rest
			}
		}
		to[w], carry = moving<<1|carry|staying, moving>>63
		alive = alive || to[w] != 0
	}
	if p.absorbs {
		p.prune(to)
	}
	return alive
}

// prune drops the positions behind the furthest loop reached, which can do all that they can.
func (p *Pattern) prune(reached positions) {
	for w := len(reached) - 1; w >= 0; w-- {
		if loops := reached[w] & p.loops[w]; loops != 0 {
			reached[w] &^= 1<<(bits.Len64(loops)-1) - 1
			clear(reached[:w])
			return
		}
	}
}

func (p *Pattern) accepts(c configuration) bool {
	return c[0] == utf8Boundary && c.reached().has(len(p.tokens))
}

// acceptsAll reports whether c has reached a final loop that passes any text that p admits.
func (p *Pattern) acceptsAll(c configuration) bool {
	return p.absorbs && p.loops.has(len(p.tokens)) && p.accepts(c)
}

// admits reports whether p can match a term with this text in it. Text that a
// shortcut took through a loop unread must pass this instead.
func (p *Pattern) admits(text string) bool {
	return utf8.ValidString(text) && p.admitsLines(text)
}

func (p *Pattern) admitsLines(text string) bool {
	return !p.inLine || !p.absorbs || strings.IndexByte(text, '\n') < 0
}
