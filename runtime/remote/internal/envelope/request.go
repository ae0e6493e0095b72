package envelope

import (
	"encoding/binary"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

// Request asks a worker to run one of its own queries.
type Request struct {
	// Fingerprint selects the query. Its name serves only in messages.
	Query, Fingerprint string
	Groups             []string
	Now                time.Time
	Limits             ql.Limits
	InTimeOrder        bool
	Bindings           []ql.Value
}

// Encode returns the envelope, or ResourceExhausted if it would be too large.
func (q *Request) Encode() ([]byte, error) {
	b := append(make([]byte, 0, 256), Version)
	b = appendTexts(b, q.Query, q.Fingerprint)
	b = appendTexts(appendCount(b, len(q.Groups)), q.Groups...)
	for _, v := range [...]int64{q.Now.Unix(), int64(q.Now.Nanosecond()), q.Limits.Memory, q.Limits.Work, q.Limits.Terms} {
		b = binary.AppendVarint(b, v)
	}
	b = appendCount(appendBool(b, q.InTimeOrder), len(q.Bindings))
	for i := range q.Bindings {
		b = appendValue(b, &q.Bindings[i])
	}
	if len(b) > MaxSize {
		return nil, ql.Errorf(ql.ResourceExhausted, "the parameters of %s take %d bytes, and a request to a worker holds at most 4 MiB", q.Query, len(b))
	}
	return b, nil
}

// DecodeRequest reserves in lease all that the request holds, data included.
// Its strings point into data.
func DecodeRequest(data []byte, lease *Lease) (q Request, err error) {
	r := open(data, lease)
	q.Query, q.Fingerprint, q.Groups = r.text(), r.text(), r.texts(r.count())
	seconds, nanoseconds := r.int(), r.int()
	r.check(0 <= nanoseconds && nanoseconds < int64(time.Second), "a time has too many nanoseconds")
	q.Now = time.Unix(seconds, nanoseconds).UTC()
	q.Limits = ql.Limits{Memory: r.int(), Work: r.int(), Terms: r.int()}
	q.InTimeOrder = r.bool()
	q.Bindings = r.allocate[ql.Value](r.count())
	for i := range q.Bindings {
		q.Bindings[i] = r.value()
	}
	r.check(len(r.rest) == 0, "bytes follow its end")
	return q, r.err
}

// A value has every field, since its type is known only to the query, which checks it.
func appendValue(b []byte, v *ql.Value) []byte {
	b = append(appendBool(b, v.Null), byte(v.Era))
	b = appendTexts(appendFloats(appendInts(b, v.Int), v.Float), v.Text)
	b = appendInts(appendCount(b, len(v.Ints)), v.Ints...)
	b = appendFloats(appendCount(b, len(v.Floats)), v.Floats...)
	return appendTexts(appendCount(b, len(v.Texts)), v.Texts...)
}

func (r *reader) value() ql.Value {
	v := ql.Value{Null: r.bool(), Era: int8(r.byte()), Int: r.int(), Float: r.float(), Text: r.text()}
	r.check(-1 <= v.Era && v.Era <= 1, "a time has an unknown era")
	v.Ints, v.Floats, v.Texts = r.ints(r.count()), r.floats(r.count()), r.texts(r.count())
	return v
}
