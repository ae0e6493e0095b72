package scratch

import (
	"os"
	"syscall"
	"unsafe"
)

// hugeBytes is the size from which a buffer outgrows the processor's table of pages.
const hugeBytes = 4 << 20

// preferHugePages spares a large group table most of its page faults and page walks.
func preferHugePages(memory []byte) {
	if len(memory) >= hugeBytes {
		aligned := memory[-uintptr(unsafe.Pointer(&memory[0]))%uintptr(os.Getpagesize()):]
		// It is only advice, which a kernel without huge pages refuses.
		_ = syscall.Madvise(aligned, syscall.MADV_HUGEPAGE)
	}
}
