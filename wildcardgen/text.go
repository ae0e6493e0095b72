package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) texts() {
	for _, probes := range []int{1, 2, 4} {
		a.find(fmt.Sprint("find", probes), probes, true)
		a.find(fmt.Sprint("findExact", probes), probes, false)
	}
	a.terms()
	a.skipASCII()
}

// find heeds the first so many probes, and reads each as three bytes: offset, ignored bits and value.
// foreign is not zero if a byte under the first probe is not ASCII.
// Each round asks for pace more bytes of aside to be cached.
func (a assembler) find(name string, probes int, ignoring bool) {
	a.routine(name, "(mask []uint64, text string, probes *[4]struct{ Offset, Ignore, Value uint8 }, aside []uint32, pace int) (hits, foreign int)", func() {
		mask, text, needle, hits := a.cursor("mask", 8), a.cursor("text", 64), a.pointer("probes"), a.constant(0)
		at, ignore, value := make([]operand.Mem, probes), make([]reg.VecVirtual, probes), make([]reg.VecVirtual, probes)
		for i := range probes {
			offset := a.GP64()
			a.MOVBQZX(needle.Offset(3*i), offset)
			at[i], ignore[i] = text.Idx(offset, 1), a.apply(a.VPBROADCASTB, needle.Offset(3*i+1))
			value[i] = a.apply(fixed(a.VPOR), ignore[i], a.apply(a.VPBROADCASTB, needle.Offset(3*i+2)))
		}
		seen, aside, pace := a.splat(hits, 1), a.cursor("aside", 0), a.argument("pace")
		passing := func(offset int) (all reg.VecVirtual) {
			for i := range probes {
				var bytes operand.Op = at[i].Offset(offset)
				if i == 0 {
					bytes = a.load(bytes)
					a.VPOR(bytes, seen, seen)
				}
				if ignoring {
					bytes = a.apply(fixed(a.VPOR), bytes, ignore[i])
				}
				equal := a.apply(a.VPCMPEQB, bytes, value[i])
				if i > 0 {
					equal = a.apply(fixed(a.VPAND), equal, all)
				}
				all = equal
			}
			return all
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
