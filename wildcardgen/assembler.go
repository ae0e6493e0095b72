package main

import (
	"fmt"
	"go/format"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes = 32
	vectorBuild = "amd64 && !purego"
	otherBuild  = "!amd64 || purego"
)

// assembler is avo's context with the pieces that all routines share.
type assembler struct {
	*build.Context
	tables map[string]operand.Mem
	// labels counts the labels of each kind in the routine at hand.
	labels map[string]int
}

func addVectorRoutines(files outputs) error {
	a := assembler{build.NewContext(), map[string]operand.Mem{}, map[string]int{}}
	a.ConstraintExpr("amd64,!purego")
	a.masks()
	a.selections()
	a.maps()
	a.numbers()
	a.reductions()
	a.findWords()
	a.addUp()
	a.texts()
	file, err := a.Result()
	if err != nil {
		return err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	if files["runtime/simd/avx2_amd64.s"], err = printer.NewGoAsm(printer.Config{Name: "wildcardgen"}).Print(file); err != nil {
		return err
	}
	if files["runtime/simd/avx2_amd64.go"], err = declarations(file, vectorBuild, "//go:noescape\n%s\n\n"); err != nil {
		return err
	}
	files["runtime/simd/avx2_other.go"], err = declarations(file, otherBuild, "%s {\npanic(\"simd: built without AVX2\")\n}\n\n")
	return err
}

// declarations prints each routine's Go signature into layout.
func declarations(file *ir.File, constraint, layout string) ([]byte, error) {
	source := fmt.Appendf(nil, "%s//go:build %s\n\npackage simd\n\n", header, constraint)
	for _, function := range file.Functions() {
		source = fmt.Appendf(source, layout, function.Stub())
	}
	return format.Source(source)
}

// routine defines one function around body.
func (a assembler) routine(name, signature string, body func()) {
	clear(a.labels)
	a.Function(name + "AVX2")
	a.Attributes(attr.NOSPLIT)
	a.SignatureExpr("func" + signature)
	body()
	a.VZEROUPPER()
	a.RET()
}

// routineByWidth defines one function for integers of several widths, which spares a host the tables of many.
// It takes the width first, and the integers as bytes whose length is their number.
func (a assembler) routineByWidth(name, rest string, widths []int, body func(width int)) {
	a.routine(name, "(width uint64, "+rest, func() { a.cases("width", widths, body) })
}

// cases emits body for each value that an argument may have. Each ends at the label "done".
func (a assembler) cases(argument string, values []int, body func(value int)) {
	given := a.argument(argument)
	for _, value := range values {
		other := a.newLabel("other")
		a.CMPQ(given, operand.U8(value))
		a.JNE(operand.LabelRef(other))
		body(value)
		a.JMP(operand.LabelRef("done"))
		a.Label(other)
	}
	a.Label("done")
}

var narrowWidths, allWidths = []int{1, 2, 4}, []int{1, 2, 4, 8}

// newLabel returns a name that the routine does not have yet.
func (a assembler) newLabel(kind string) string {
	a.labels[kind]++
	return fmt.Sprint(kind, a.labels[kind])
}

func (a assembler) argument(name string) reg.Register { return a.Load(a.Param(name), a.GP64()) }

func (a assembler) pointer(name string) operand.Mem { return operand.Mem{Base: a.argument(name)} }

func (a assembler) length(slice string) reg.Register { return a.Load(a.Param(slice).Len(), a.GP64()) }

// cursor walks a slice argument.
type cursor struct {
	operand.Mem
	stride int // bytes to advance each round
}

func (a assembler) cursor(slice string, stride int) cursor {
	return cursor{operand.Mem{Base: a.Load(a.Param(slice).Base(), a.GP64())}, stride}
}

func (c cursor) vector(i int) operand.Mem { return c.Offset(i * vectorBytes) }

// prefetch asks for the round that lies so many elements ahead. The processor's own
// prefetcher stops at each page, and rests while a kernel works on the block in hand.
func (a assembler) prefetch(c cursor, width int) {
	const lineBytes, elementsAhead = 64, 1024
	for line := 0; line < c.stride; line += lineBytes {
		a.PREFETCHT0(c.Offset(elementsAhead*width + line))
	}
}

// loop runs body once for each step elements of slice, whose length is a positive multiple of step.
func (a assembler) loop(slice string, step int, body func(), cursors ...cursor) {
	left, again := a.length(slice), a.newLabel("loop")
	a.Label(again)
	body()
	for _, c := range cursors {
		a.ADDQ(operand.U32(c.stride), c.Base)
	}
	a.SUBQ(operand.U32(step), left)
	a.JG(operand.LabelRef(again))
}

// instruction emits an operation on its operands, in Go's order: the destination is last.
type instruction func(...operand.Op)

// fixed adapts an instruction that has no AVX-512 form, and so no variadic signature.
func fixed(emit func(x, y, dst operand.Op)) instruction {
	return func(ops ...operand.Op) { emit(ops[0], ops[1], ops[2]) }
}

// apply emits an instruction that writes into a fresh vector.
func (a assembler) apply(emit instruction, sources ...operand.Op) reg.VecVirtual {
	result := a.YMM()
	emit(append(sources, result)...)
	return result
}

// lanes holds the instructions for integers of one width.
type lanes struct{ broadcast, add, greater, equal, widen instruction }

func (a assembler) lanes(width int) lanes {
	return map[int]lanes{
		1: {a.VPBROADCASTB, a.VPADDB, a.VPCMPGTB, a.VPCMPEQB, a.VPMOVZXBQ},
		2: {a.VPBROADCASTW, a.VPADDW, a.VPCMPGTW, a.VPCMPEQW, a.VPMOVZXWQ},
		4: {a.VPBROADCASTD, a.VPADDD, a.VPCMPGTD, a.VPCMPEQD, a.VPMOVZXDQ},
		8: {a.VPBROADCASTQ, a.VPADDQ, a.VPCMPGTQ, a.VPCMPEQQ, nil},
	}[width]
}

// splat fills every lane with the low width bytes of value.
func (a assembler) splat(value reg.Register, width int) reg.VecVirtual {
	vector := a.YMM()
	a.VMOVQ(value, vector.AsX())
	a.lanes(width).broadcast(vector.AsX(), vector)
	return vector
}

func (a assembler) constant(value uint64) reg.Register {
	register := a.GP64()
	a.MOVQ(operand.U64(value), register)
	return register
}

// table declares read-only data, once for each name.
func (a assembler) table(name string, words ...uint64) operand.Mem {
	if data, known := a.tables[name]; known {
		return data
	}
	data := a.StaticGlobal(name)
	a.tables[name] = data
	a.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, word := range words {
		a.AppendDatum(operand.U64(word))
	}
	return data
}

func (a assembler) load(from operand.Op) reg.VecVirtual {
	vector := a.YMM()
	a.VMOVDQU(from, vector)
	return vector
}

// doubleWords loads eight integers of a width into 32-bit lanes.
func (a assembler) doubleWords(width int, from operand.Mem) reg.VecVirtual {
	if width == 4 {
		return a.load(from)
	}
	return a.apply(map[int]instruction{1: a.VPMOVZXBD, 2: a.VPMOVZXWD}[width], from)
}
