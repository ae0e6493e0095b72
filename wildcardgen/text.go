package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) texts() {
	for _, probes := range []int{1, 2, 4} {
		for _, kind := range []string{"", "Exact"} {
			a.find(fmt.Sprint("find", kind, probes), probes, kind == "")
			a.glance(fmt.Sprint("glance", kind, probes), probes, kind == "")
		}
	}
	a.terms()
	a.skipASCII()
}

const probesArgument = "probes *[4]struct{ Offset, Ignore, Value uint8 }"

// needle is the first so many probes of an argument, which has three bytes for each: offset, ignored bits and value.
type needle struct {
	assembler
	offsets       []reg.Register
	ignore, value []reg.VecVirtual
}

func (a assembler) needle(probes int, ignoring bool) needle {
	n, bytes := needle{assembler: a}, a.pointer("probes")
	for i := range probes {
		offset, value := a.GP64(), a.apply(a.VPBROADCASTB, bytes.Offset(3*i+2))
		a.MOVBQZX(bytes.Offset(3*i), offset)
		if ignoring {
			n.ignore = append(n.ignore, a.apply(a.VPBROADCASTB, bytes.Offset(3*i+1)))
			a.VPOR(n.ignore[i], value, value)
		}
		n.offsets, n.value = append(n.offsets, offset), append(n.value, value)
	}
	return n
}

// passing sets the lanes in which each probe passes the bytes that under gives for it.
func (n needle) passing(under func(probe int) operand.Op) (all reg.VecVirtual) {
	for i, value := range n.value {
		bytes := under(i)
		if n.ignore != nil {
			bytes = n.apply(fixed(n.VPOR), bytes, n.ignore[i])
		}
		equal := n.apply(n.VPCMPEQB, bytes, value)
		if i > 0 {
			equal = n.apply(fixed(n.VPAND), equal, all)
		}
		all = equal
	}
	return all
}

// find's foreign is not zero if a byte under the first probe is not ASCII.
// Each round asks for pace more bytes of aside to be cached.
func (a assembler) find(name string, probes int, ignoring bool) {
	a.routine(name, "(mask []uint64, text string, "+probesArgument+", aside []uint32, pace int) (hits, foreign int)", func() {
		mask, text, needle, hits := a.cursor("mask", 8), a.cursor("text", 64), a.needle(probes, ignoring), a.constant(0)
		seen, aside, pace := a.splat(hits, 1), a.cursor("aside", 0), a.argument("pace")
		passing := func(offset int) reg.VecVirtual {
			return needle.passing(func(probe int) (bytes operand.Op) {
				if bytes = text.Idx(needle.offsets[probe], 1).Offset(offset); probe == 0 {
					bytes = a.load(bytes)
					a.VPOR(bytes, seen, seen)
				}
				return bytes
			})
		}
		a.loop("text", 64, func() {
			a.prefetch(text, 4)
			a.PREFETCHT0(aside.Mem)
			a.ADDQ(pace, aside.Base)
			word := a.signBits(passing(0), passing(vectorBytes))
			a.MOVQ(word, mask.Mem)
			a.POPCNTQ(word, word)
			a.ADDQ(word, hits)
		}, mask, text)
		foreign := a.GP64()
		a.VPMOVMSKB(seen, foreign.As32())
		a.results(hits, foreign)
	})
}

// glance finds how far from each offset the first hit is, within one vector of text.
func (a assembler) glance(name string, probes int, ignoring bool) {
	a.routine(name, "(dst, offsets []uint32, text string, "+probesArgument+")", func() {
		dst, offsets, needle := a.cursor("dst", vectorBytes), a.cursor("offsets", vectorBytes), a.needle(probes, ignoring)
		text := a.cursor("text", 0)
		for _, offset := range needle.offsets {
			a.ADDQ(text.Base, offset)
		}
		a.loop("dst", termsPerRound, func() {
			a.prefetch(offsets, 4)
			for i := range termsPerRound {
				x := a.GP64()
				a.MOVL(offsets.Offset(4*i), x.As32())
				if i%2 == 0 {
					a.prefetch(cursor{text.Idx(x, 1), 1}, 4)
				}
				passing := needle.passing(func(probe int) operand.Op { return operand.Mem{Base: needle.offsets[probe]}.Idx(x, 1) })
				a.VPMOVMSKB(passing, x.As32())
				a.TZCNTL(x.As32(), x.As32())
				a.MOVL(x.As32(), dst.Offset(4*i))
			}
		}, dst, offsets)
	})
}

// skipASCII returns the start of the first block of 128 bytes that is not all ASCII.
func (a assembler) skipASCII() {
	a.routine("skipASCII", "(text string) int", func() {
		text, skipped := a.cursor("text", unroll*vectorBytes), a.constant(0)
		a.loop("text", text.stride, func() {
			a.prefetch(text, 4)
			all, topBits := a.load(text.Mem), a.GP32()
			for i := 1; i < unroll; i++ {
				a.VPOR(text.vector(i), all, all)
			}
			a.VPMOVMSKB(all, topBits)
			a.TESTL(topBits, topBits)
			a.JNZ(operand.LabelRef("done"))
			a.ADDQ(operand.U32(text.stride), skipped)
		}, text)
		a.Label("done")
		a.results(skipped)
	})
}
