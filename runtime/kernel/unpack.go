package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// maxDenseGap is the mean distance between selected rows up to which reading all rows
// under a mask beats reading each by its position.
const maxDenseGap = 4

// noteMask tells the block that its selection is some of the rows of mask, whose first bit is its base.
func (b *Block) noteMask(mask []uint64) {
	first, last := int(b.selection[0]), int(b.selection[b.n-1])
	if last-first < maxDenseGap*b.n {
		b.dense, b.denseFrom = append(b.denseStore[:0], mask[first/64:last/64+1]...), b.base+first&^63
		b.dense[0] &= ^uint64(0) << (first % 64)
		b.dense[len(b.dense)-1] &= ^uint64(0) >> (63 - last%64)
	}
}

// unpack returns the selected rows of p, borrowed if they need no change.
func (b *Block) unpack(p *column.Packed, to **store[int64]) []int64 {
	switch {
	case p.I64 != nil:
		b.readAhead(scratch.View[byte](p.I64), 8)
	case p.U32 != nil:
		b.readAhead(scratch.View[byte](p.U32), 4)
	case p.U16 != nil:
		b.readAhead(scratch.View[byte](p.U16), 2)
	case p.U8 != nil:
		b.readAhead(p.U8, 1)
	}
	out := stored(to, b.n)
	switch {
	case b.selection == nil:
		return p.Widen(out, b.base)
	case p.U8 != nil:
		b.unpackRows(out, p.U8, p.Base)
	case p.U16 != nil:
		b.unpackRows(out, p.U16, p.Base)
	case p.U32 != nil:
		b.unpackRows(out, p.U32, p.Base)
	case p.I64 != nil:
		b.unpackRows(out, p.I64, 0)
	default:
		fill(out, p.Base)
	}
	return out
}

// unpackFloats is unpack for the bits of a FLOAT column.
func (b *Block) unpackFloats(c *column.Column, to **store[int64]) []int64 {
	return b.unpack(&column.Packed{I64: c.Wide()}, to)
}

func (b *Block) unpackRows[T simd.Stored](out []int64, rows []T, base int64) {
	if b.dense != nil {
		simd.Compress(out[:cap(out)], rows[b.denseFrom:], b.dense, base)
	} else {
		simd.Gather(out, rows[b.base:], b.selection, base)
	}
}

// gatherBits reads the selected rows of a mask whose first bit is row origin.
func (b *Block) gatherBits(out []bool, mask []uint64, origin int) {
	base := uint(b.base - origin)
	switch {
	case b.dense != nil && (b.denseFrom-origin)%64 == 0:
		var selected [blockRows/64 + 2]uint64
		simd.CompressBits(selected[:], mask[(b.denseFrom-origin)/64:], b.dense)
		simd.Expand(out, selected[:])
	case b.selection != nil:
		for i, offset := range b.selection[:len(out)] {
			out[i] = hasBit(mask, base+uint(offset))
		}
	case base%64 == 0:
		simd.Expand(out, mask[base/64:])
	default:
		for i := range out {
			out[i] = hasBit(mask, base+uint(i))
		}
	}
}
