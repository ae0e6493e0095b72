package kernel

import "github.com/qlc/qlc/runtime/internal/scratch"

// These look rows up in tables. Unrolled, such a loop takes half the time. It keeps enough loads in flight to need no prefetch.

type tableItem interface {
	uint8 | ~int32 | uint32 | int64
}

// gather sets each of out to the item of table at that row's position. out may be positions.
//
//go:noinline
func gather[Out, Item tableItem, P int32 | int64](out []Out, table []Item, positions []P) {
	at, i := positions[:len(out)], 0
	for ; i < len(out)-3; i += 4 {
		out[i], out[i+1], out[i+2], out[i+3] = Out(table[at[i]]), Out(table[at[i+1]]), Out(table[at[i+2]]), Out(table[at[i+3]])
	}
	for ; i < len(out); i++ {
		out[i] = Out(table[at[i]])
	}
}

func gatherNulls[P int32 | int64](out, table []bool, positions []P) {
	gather(scratch.View[uint8](out), scratch.View[uint8](table), positions)
}

func gatherTexts(out, table []string, positions []int64) {
	for i, at := range positions[:len(out)] {
		out[i] = table[at]
	}
}
