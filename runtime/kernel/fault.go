package kernel

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// raise fails the execution. A text that does not convert is shown, since the
// expression alone does not say what is wrong with the data.
func (b *Block) raise(fault Fault) {
	plan := b.w.x.plan
	err := plan.fault(fault)
	for i := range plan.Vectors {
		v, spec := &b.vectors[i], &plan.Vectors[i]
		if spec.Origin != FromTerms || v.loaded != b.stamp || !errors.Is(err, ql.InvalidCast) {
			continue
		}
		if row, source := slices.Index(v.faults, fault), plan.vector(spec.Of); row >= 0 && source.Type == schema.String {
			err = ql.Errorf(ql.InvalidCast, "%w, as when %s is %.60q", err, source.Text, b.load(spec.Of).texts[row])
			break
		}
	}
	b.w.fail(err)
}

// memoryFault is the panic of reading a mapped file that was cut short.
type memoryFault interface {
	runtime.Error
	Addr() uintptr
}

// catchFault, when deferred, turns a memory fault into Corrupt. It names the
// segment that w is scanning or, if w is nil, all that are open. It also restores
// the goroutine's setting for such faults.
func (x *execution) catchFault(w *worker, err *error, panickedOnFault bool) {
	debug.SetPanicOnFault(panickedOnFault)
	cause := recover()
	if cause == nil {
		return
	}
	origin := cause
	if passed, ok := cause.(*crew.Panic); ok {
		origin = passed.Cause
	}
	if _, isFault := origin.(memoryFault); !isFault {
		panic(cause)
	}
	suspects := x.parts
	if w != nil && w.part != nil {
		suspects = []*part{w.part}
	}
	var files []string
	for _, p := range suspects {
		if named, ok := p.segment.(fmt.Stringer); ok {
			files = append(files, named.String())
		}
	}
	*err = ql.Errorf(ql.Corrupt, "a file of %s was cut short or could not be read while in use: %s", x.plan.Table, strings.Join(files, " or "))
}
