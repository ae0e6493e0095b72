package main

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) texts() {
	for _, probes := range []int{2, 4} {
		a.find(fmt.Sprint("find", probes), probes, true)
		a.find(fmt.Sprint("findExact", probes), probes, false)
	}
	a.terms()
	a.skipASCII()
	a.validUTF8()
}

// find heeds the first so many probes, and reads each as three bytes: offset, ignored bits and value.
// foreign is not zero if a byte under the first probe is not ASCII.
func (a assembler) find(name string, probes int, ignoring bool) {
	a.routine(name, "(mask []uint64, text string, probes *[4]struct{ Offset, Ignore, Value uint8 }) (hits, foreign int)", func() {
		mask, text, needle, hits := a.cursor("mask", 8), a.cursor("text", 64), a.pointer("probes"), a.constant(0)
		at, ignore, value := make([]operand.Mem, probes), make([]reg.VecVirtual, probes), make([]reg.VecVirtual, probes)
		for i := range probes {
			offset := a.GP64()
			a.MOVBQZX(needle.Offset(3*i), offset)
			at[i], ignore[i] = text.Idx(offset, 1), a.apply(a.VPBROADCASTB, needle.Offset(3*i+1))
			value[i] = a.apply(fixed(a.VPOR), ignore[i], a.apply(a.VPBROADCASTB, needle.Offset(3*i+2)))
		}
		seen := a.splat(hits, 1)
		passing := func(offset int) (all reg.VecVirtual) {
			for i := range probes {
				bytes := a.load(at[i].Offset(offset))
				if i == 0 {
					a.VPOR(bytes, seen, seen)
				}
				if ignoring {
					a.VPOR(ignore[i], bytes, bytes)
				}
				equal := a.apply(a.VPCMPEQB, value[i], bytes)
				if i > 0 {
					equal = a.apply(fixed(a.VPAND), equal, all)
				}
				all = equal
			}
			return all
		}
		a.loop("text", 64, func() {
			a.prefetch(text, 4)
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

// suspectPairs lists the pairs of neighbouring bytes that UTF-8 forbids, as the
// hex digits that each of their first three nibbles may be. The last pair is
// wrong unless a three- or four-byte sequence calls for it.
var suspectPairs = [8][3]string{
	{"CDEF", "0123456789ABCDEF", "01234567CDEF"}, // a lead without its continuation
	{"01234567", "0123456789ABCDEF", "89AB"},     // a continuation without its lead
	{"C", "01", "89AB"},                          // overlong in two bytes
	{"E", "0", "89"},                             // overlong in three
	{"E", "D", "AB"},                             // a surrogate
	{"F", "056789ABCDEF", "8"},                   // overlong in four, or above U+10FFFF
	{"F", "456789ABCDEF", "9AB"},                 // above U+10FFFF
	{"89AB", "0123456789ABCDEF", "89AB"},         // two continuations
}

// nibbleTable maps a value of the given nibble to a bit for each suspect pair that allows it.
func nibbleTable(nibble int) []uint64 {
	var table [16]byte
	for value := range table {
		for i, pair := range suspectPairs {
			if strings.Contains(pair[nibble], fmt.Sprintf("%X", value)) {
				table[value] |= 1 << i
			}
		}
	}
	low, high := binary.LittleEndian.Uint64(table[:]), binary.LittleEndian.Uint64(table[8:])
	return []uint64{low, high, low, high}
}

// validUTF8 is the look-up method of Keiser and Lemire. It checks each byte of
// text against the three before it, which must be readable for the first too.
func (a assembler) validUTF8() {
	var data [3]operand.Mem
	for i := range data {
		data[i] = a.table(fmt.Sprint("suspectNibble", i), nibbleTable(i)...)
	}
	a.routine("validUTF8", "(text string) bool", func() {
		each := func(b uint64) reg.VecVirtual { return a.splat(a.constant(b), 1) }
		text, faults, nibble, top := a.cursor("text", vectorBytes), each(0), each(0x0f), each(0x80)
		leadOfThree, leadOfFour := each(0xe0-0x80), each(0xf0-0x80)
		tables := [3]reg.VecVirtual{a.load(data[0]), a.load(data[1]), a.load(data[2])}
		and := func(x, y operand.Op) reg.VecVirtual { return a.apply(fixed(a.VPAND), x, y) }
		lookUp := func(table int, x reg.VecVirtual) reg.VecVirtual {
			return a.apply(a.VPSHUFB, and(nibble, x), tables[table])
		}
		upper := func(x reg.VecVirtual) reg.VecVirtual { return a.apply(a.VPSRLW, operand.U8(4), x) }
		a.loop("text", vectorBytes, func() {
			previous := a.load(text.Offset(-1))
			suspect := and(and(lookUp(0, upper(previous)), lookUp(1, previous)), lookUp(2, upper(a.load(text.Mem))))
			third, fourth := a.apply(a.VPSUBUSB, leadOfThree, a.load(text.Offset(-2))), a.apply(a.VPSUBUSB, leadOfFour, a.load(text.Offset(-3)))
			calledFor := and(top, a.apply(fixed(a.VPOR), third, fourth))
			a.VPOR(a.apply(fixed(a.VPXOR), calledFor, suspect), faults, faults)
		}, text)
		valid := a.GP8L()
		a.VPTEST(faults, faults)
		a.SETEQ(valid)
		a.results(valid)
	})
}
