package simd

import (
	"math/bits"
	"unicode/utf8"
)

// Probe asks that the byte Offset past a position equal Value, but for the bits of Ignore.
type Probe = struct{ Offset, Ignore, Value uint8 }

// Needle is the probes that a position must all pass. Repeat the first to use fewer.
type Needle = [4]Probe

// Find sets bit i of mask if position i of text passes needle, and returns how
// many do. A probe past the end of text fails.
func Find(mask []uint64, text string, needle *Needle) (hits int) {
	hits, _ = Scan(mask, text, needle, nil)
	return hits
}

// Scan is [Find], and in the same pass tells whether text is all ASCII. Along the way it brings
// aside into the cache: a processor drops much of what is asked for all at once.
func Scan(mask []uint64, text string, needle *Needle, aside []uint32) (hits int, ascii bool) {
	mask = exactly(mask, words(len(text)))
	positions := max(0, len(text)-reach(needle))
	n := vectored(positions, maskRound)
	clear(mask[n/64:])
	if n == 0 {
		return find(mask, text, positions, needle), TrimASCII(text) == ""
	}
	hits, foreign := findBlocks(mask, text[:n], needle, aside)
	if n < positions {
		// One more block, which overlaps the others, covers the rest.
		_, more := findBlocks(mask[n/64:], text[positions-maskRound:positions], needle, nil)
		mask[n/64] >>= n + maskRound - positions
		hits, foreign = hits+bits.OnesCount64(mask[n/64]), foreign|more
	}
	first := int(needle[0].Offset)
	return hits, foreign == 0 && TrimASCII(text[:first]) == "" && TrimASCII(text[first+positions:]) == ""
}

// reach is how far past a position needle reads.
func reach(needle *Needle) int {
	return int(max(needle[0].Offset, needle[1].Offset, needle[2].Offset, needle[3].Offset))
}

// effort is what a vector loop must do for a needle. Comparisons take about as long as the memory, so it does no more.
type effort struct {
	probes int
	exact  bool
}

func effortFor(needle *Needle) effort {
	e := effort{4, needle[0].Ignore|needle[1].Ignore|needle[2].Ignore|needle[3].Ignore == 0}
	if needle[2] == needle[0] && needle[3] == needle[0] {
		e.probes = 1 + int(bit(needle[1] != needle[0]))
	}
	return e
}

func findBlocks(mask []uint64, text string, needle *Needle, aside []uint32) (hits, foreign int) {
	pace := 0
	if len(aside) == 0 {
		aside = nothingAside[:]
	} else {
		pace = 4 * len(aside) * maskRound / len(text)
	}
	switch effortFor(needle) {
	case effort{1, true}:
		return findExact1AVX2(mask, text, needle, aside, pace)
	case effort{1, false}:
		return find1AVX2(mask, text, needle, aside, pace)
	case effort{2, true}:
		return findExact2AVX2(mask, text, needle, aside, pace)
	case effort{2, false}:
		return find2AVX2(mask, text, needle, aside, pace)
	case effort{4, true}:
		return findExact4AVX2(mask, text, needle, aside, pace)
	default:
		return find4AVX2(mask, text, needle, aside, pace)
	}
}

// nothingAside stands in for an empty slice, as asking for an address that is not mapped is slow.
var nothingAside [1]uint32

// find tests eight positions at a time, each in one byte of a word.
func find(mask []uint64, text string, positions int, needle *Needle) (hits int) {
	const ones, lowBits, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0102040810204080
	var value, heeded [len(needle)]uint64
	for i, probe := range needle {
		value[i], heeded[i] = ones*uint64(probe.Value), ones*uint64(^probe.Ignore)
	}
	at := 0
	for ; at+8 <= positions; at += 8 {
		differs := (Load64(text, at+int(needle[0].Offset))^value[0])&heeded[0] | (Load64(text, at+int(needle[1].Offset))^value[1])&heeded[1] |
			(Load64(text, at+int(needle[2].Offset))^value[2])&heeded[2] | (Load64(text, at+int(needle[3].Offset))^value[3])&heeded[3]
		if same := ^((differs&lowBits + lowBits) | differs | lowBits); same != 0 {
			mask[at/64] |= (same >> 7) * gather >> 56 << (at % 64)
			hits += bits.OnesCount64(same)
		}
	}
	for ; at < positions; at++ {
		var differs uint8
		for _, probe := range needle {
			differs |= (text[at+int(probe.Offset)] ^ probe.Value) &^ probe.Ignore
		}
		mask[at/64] |= bit(differs == 0) << (at % 64)
		hits += int(bit(differs == 0))
	}
	return hits
}

// Load64 returns the eight bytes of text from at, the first of them lowest.
func Load64(text string, at int) uint64 {
	s := text[at : at+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// TrimASCII returns text from its first byte that is not ASCII.
func TrimASCII(text string) string {
	at := vectored(len(text), asciiRound)
	if at > 0 {
		whole := at
		if at = skipASCIIAVX2(text[:whole]); at == whole && skipASCIIAVX2(text[len(text)-asciiRound:]) > 0 {
			return ""
		}
	}
	for at+8 <= len(text) && Load64(text, at)&0x8080808080808080 == 0 {
		at += 8
	}
	for at < len(text) && text[at] < utf8.RuneSelf {
		at++
	}
	return text[at:]
}
