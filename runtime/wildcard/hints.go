package wildcard

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/simd"
)

// unbounded is longer than any term, and safe to add to an offset.
const unbounded = 1 << 40

// maxRun is the most bytes of a literal that one needle is chosen from.
const maxRun = 32

// anyByte is the ignored bits of a probe that every byte passes.
const anyByte = 0xff

// hints are what every match must look like, in forms that are quick to test.
// They take each literal to have one length.
type hints struct {
	// A match has from shortest to longest bytes, and all but its last reach
	// bytes pass through the leading loop.
	shortest, longest, reach int64
	// The last eight bytes of a match equal tailValue in the bits of tailMask.
	tailMask, tailValue uint64
	// The same for the first eight, in the hints for ASCII text.
	headMask, headValue uint64
	// needle finds a required literal, if rarity is not zero. A match has at least
	// after bytes from there on, and all but lead bytes before pass through the leading loop.
	needle      simd.Needle
	rarity      int
	lead, after int64
	// whole means that a match is any text around the shortest bytes from a hit.
	whole bool
}

func (h *hints) room() int32 { return int32(min(h.after, math.MaxInt32)) }

// findHints measures the pattern, for scalars of up to widest bytes, and offers
// each run of bytes that lie at fixed distances as a needle.
func (p *Pattern) findHints(h *hints, widest int64) {
	var buffer [maxRun + utf8.UTFMax]simd.Probe
	run := buffer[:0]
	var runLead, runStart, before int64
	// An opening literal narrows the range or kills prefixes, so it makes a useless needle.
	opening, looped := true, false
	h.reach = unbounded
	endRun := func() {
		if !opening && h.offer(run) {
			h.lead, before = runLead, runStart
		}
		run = run[:0]
	}
	for i := 0; i <= len(p.tokens); i++ {
		if p.loops.has(i) {
			endRun()
			h.whole = i == len(p.tokens) && h.reach == h.shortest && before == 0
			opening, looped, h.tailMask, h.reach = false, true, 0, unbounded
			if i == 0 && p.absorbs {
				h.reach = 0
			}
		}
		if i == len(p.tokens) {
			break
		}
		single := p.tokens[i] == anyScalar
		if len(run) >= maxRun || single && (opening || widest > 1) {
			endRun()
			opening = opening && !single
		}
		if len(run) == 0 {
			runLead, runStart = h.reach, h.shortest
		}
		known, slack := len(run), int64(0)
		switch {
		case !single:
			run = p.appendProbes(run, p.tokens[i])
		case widest == 1:
			run = append(run, simd.Probe{Offset: uint8(known), Ignore: anyByte})
		default:
			h.tailMask, slack = 0, widest-1
		}
		for j, probe := range run[known:] {
			if shift := 8 * (h.shortest + int64(j)); !looped && widest == 1 {
				h.headMask, h.headValue = h.headMask|uint64(^probe.Ignore)<<shift, h.headValue|uint64(probe.Value)<<shift
			}
			h.tailMask, h.tailValue = h.tailMask>>8|uint64(^probe.Ignore)<<56, h.tailValue>>8|uint64(probe.Value)<<56
		}
		least := int64(max(1, len(run)-known))
		h.shortest, h.longest, h.reach = h.shortest+least, h.longest+least+slack, h.reach+least+slack
	}
	endRun()
	h.after = h.shortest - before
	if looped {
		h.longest = unbounded
	}
}

// appendProbes adds a probe for each byte of a literal, blind to the bits in which
// its spellings differ, and notes the spellings of another length as oddities.
func (p *Pattern) appendProbes(run []simd.Probe, literal rune) []simd.Probe {
	first := len(run)
	for r := range p.spellings(literal) {
		var buffer [utf8.UTFMax]byte
		switch spelling := utf8.AppendRune(buffer[:0], r); {
		case r == literal:
			for _, b := range spelling {
				run = append(run, simd.Probe{Offset: uint8(len(run)), Value: b})
			}
		case len(spelling) == len(run)-first:
			for i, b := range spelling {
				run[first+i].Ignore |= run[first+i].Value ^ b
			}
		default:
			p.addOddity(spelling)
		}
	}
	return run
}

// addOddity shares a needle among spellings that start with the same two bytes.
func (p *Pattern) addOddity(spelling []byte) {
	var needle simd.Needle
	for i := range needle {
		at := min(i, len(spelling)-1)
		needle[i] = simd.Probe{Offset: uint8(at), Value: spelling[at]}
	}
	known := slices.IndexFunc(p.oddities, func(other simd.Needle) bool { return other[0] == needle[0] && other[1] == needle[1] })
	if known < 0 {
		p.oddities = append(p.oddities, needle)
		return
	}
	for i := range needle {
		p.oddities[known][i].Ignore |= p.oddities[known][i].Value ^ needle[i].Value
	}
}

// offer makes a needle of the rarest bytes of run, and keeps it if it is the best so far.
func (h *hints) offer(run []simd.Probe) bool {
	var needle simd.Needle
	var rarities [len(needle)]int
	total := 0
	for _, probe := range run {
		commonest := slices.Index(rarities[:], slices.Min(rarities[:]))
		if r := rarity(probe); r > rarities[commonest] {
			total += r - rarities[commonest]
			needle[commonest], rarities[commonest] = probe, r
		}
	}
	if total <= h.rarity {
		return false
	}
	for i, r := range rarities {
		if r == 0 {
			needle[i] = needle[0]
		}
	}
	h.needle, h.rarity = needle, total
	return true
}

// commonBytes are those of names and titles, the most frequent first.
const commonBytes = "e-a 0iorntsl1c.dum2p/_hg3456789bvfykw"

// rarity guesses how much a probe tells, on a scale from 0 up. A bad guess costs only time.
func rarity(probe simd.Probe) int {
	const rare = 20 + len(commonBytes)
	switch b := probe.Value | probe.Ignore; {
	case probe.Ignore == anyByte:
		return 0
	case b >= 0xc0:
		return 10 // a script has only a few lead bytes
	case b >= utf8.RuneSelf:
		return rare - 6*bits.OnesCount8(probe.Ignore)
	default:
		if rank := strings.IndexByte(commonBytes, b); rank >= 0 {
			return 20 + rank
		}
		return rare
	}
}
