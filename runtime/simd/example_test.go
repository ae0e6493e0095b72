package simd_test

import (
	"fmt"

	"github.com/qlc/qlc/runtime/simd"
)

func Example() {
	status := []uint16{200, 503, 404, 500}
	mask, rows := make([]uint64, 1), make([]uint16, len(status)+64)
	simd.Range(mask, status, 500, 99)
	fmt.Println(rows[:simd.Indexes(rows, mask, 0)])
	// Output: [1 3]
}
