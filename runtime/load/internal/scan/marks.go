package scan

import "encoding/binary"

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
	lowBits  = 0x7f * eachByte
	// window is how many bytes one word of marks covers.
	window = 64
)

// marks has bit i set if text[at+i] may end a cell: it is the delimiter, a control
// character up to the carriage return, or past the end. Finding many ends at once
// spares each cell from waiting for the search in the one before.
func marks(text []byte, at int, delimiter byte) (found uint64) {
	if len(text)-at < window {
		var padded [window]byte
		copy(padded[:], text[at:])
		return marks(padded[:], 0, delimiter)
	}
	w, delimiters := (*[window]byte)(text[at:]), uint64(delimiter)*eachByte
	return markWord(w[0:], delimiters) | markWord(w[8:], delimiters)<<8 |
		markWord(w[16:], delimiters)<<16 | markWord(w[24:], delimiters)<<24 |
		markWord(w[32:], delimiters)<<32 | markWord(w[40:], delimiters)<<40 |
		markWord(w[48:], delimiters)<<48 | markWord(w[56:], delimiters)<<56
}

func markWord(text []byte, delimiters uint64) uint64 {
	word := binary.LittleEndian.Uint64(text)
	low := word & lowBits
	// A byte's high bit ends up set if it is not ASCII, or neither the delimiter nor a control.
	ordinary := ((low^delimiters)+lowBits)&(low+(0x7f-'\r')*eachByte) | word
	return (^ordinary & highBits) * 0x0002040810204081 >> 56
}
