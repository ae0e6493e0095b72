// Package envelope encodes what a caller and a worker send each other. Every
// envelope starts with its version, in one byte. Counts and lengths are unsigned
// varints, integers signed ones, and floats their eight bytes, least first.
package envelope

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/qlc/qlc/runtime/ql"
)

// Version changes with the encoding, and with the meaning of a partial state.
const Version = 1

// MaxSize bounds an envelope. With the five bytes of its protobuf wrapper it is
// 4 MiB, the most that gRPC receives by default.
const MaxSize = 4<<20 - 5

// Lease is memory reserved for one purpose, and released at once.
type Lease struct {
	Budget *ql.Budget
	held   int64
}

// Reserve adds n bytes to the lease, or returns ResourceExhausted.
func (l *Lease) Reserve(n int) error {
	if err := l.Budget.Reserve(int64(n)); err != nil {
		return err
	}
	l.held += int64(n)
	return nil
}

// Release gives back all that the lease holds. It may then be used again.
func (l *Lease) Release() {
	l.Budget.Release(l.held)
	l.held = 0
}

// reader decodes untrusted bytes. After its first error it reads zeros and allocates nothing.
type reader struct {
	rest  []byte
	lease *Lease
	err   error
}

// open reserves data itself, to which decoded strings point, and reads the version.
func open(data []byte, lease *Lease) reader {
	r := reader{rest: data, lease: lease}
	if len(data) > MaxSize {
		r.fail(ql.Errorf(ql.ResourceExhausted, "an envelope of %d bytes is over the limit of 4 MiB", len(data)))
	}
	r.fail(lease.Reserve(len(r.rest)))
	if version := r.byte(); version != Version {
		r.fail(ql.Errorf(ql.FailedPrecondition, "got an envelope of version %d, and knows only version %d; build the caller and its workers with the same qlc", version, Version))
	}
	return r
}

func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		r.err, r.rest = err, nil
	}
}

func (r *reader) check(holds bool, otherwise string) {
	if !holds && r.err == nil {
		r.fail(ql.Errorf(ql.Corrupt, "malformed envelope: %s", otherwise))
	}
}

// take returns the next n bytes, or nil after an error.
func (r *reader) take(n int) (taken []byte) {
	if r.check(n <= len(r.rest), "it is cut short"); r.err == nil {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) bool() bool {
	b := r.byte()
	r.check(b <= 1, "a flag is neither set nor clear")
	return b == 1
}

func (r *reader) word() uint64 {
	if b := r.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (r *reader) float() float64 { return math.Float64frombits(r.word()) }

func (r *reader) uint() uint64 {
	v, size := binary.Uvarint(r.rest)
	if r.check(size > 0, "a number is cut short or too long"); r.err == nil {
		r.rest = r.rest[size:]
	}
	return v
}

func (r *reader) int() int64 {
	zigzag := r.uint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// count reads the number of things to come, each of which takes at least a byte.
func (r *reader) count() int {
	n := r.uint()
	if r.check(n <= uint64(len(r.rest)), "a count is greater than its data"); r.err != nil {
		return 0
	}
	return int(n)
}

func (r *reader) text() string {
	b := r.take(r.count())
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// allocate is the decoders' only way to memory. It returns nil for n = 0 or after an error.
func (r *reader) allocate[T any](n int) []T {
	if n == 0 || r.err != nil {
		return nil
	}
	if r.fail(r.lease.Reserve(n * int(unsafe.Sizeof(*new(T))))); r.err != nil {
		return nil
	}
	return make([]T, n)
}

// ints reads differences, which keeps times and sorted lists short.
func (r *reader) ints(n int) []int64 {
	values, last := r.allocate[int64](n), int64(0)
	for i := range values {
		last += r.int()
		values[i] = last
	}
	return values
}

func (r *reader) floats(n int) []float64 {
	values := r.allocate[float64](n)
	for i := range values {
		values[i] = r.float()
	}
	return values
}

func (r *reader) texts(n int) []string {
	values := r.allocate[string](n)
	for i := range values {
		values[i] = r.text()
	}
	return values
}

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, 1)
	}
	return append(b, 0)
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendInts(b []byte, values ...int64) []byte {
	last := int64(0)
	for _, v := range values {
		b, last = binary.AppendVarint(b, v-last), v
	}
	return b
}

func appendFloats(b []byte, values ...float64) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
	}
	return b
}

func appendTexts(b []byte, values ...string) []byte {
	for _, v := range values {
		b = append(appendCount(b, len(v)), v...)
	}
	return b
}
