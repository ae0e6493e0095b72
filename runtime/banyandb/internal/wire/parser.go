package wire

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field is one field of a message.
type Field struct {
	Number Number
	// Int holds an integer, or the bits of a double.
	Int int64
	// Sub holds a string, bytes, a packed list or a nested message.
	Sub Message
}

// Parser reads messages. Damaged input reads as empty and sets Damaged, so a
// caller checks once, when it has read all that it wants.
type Parser struct{ Damaged bool }

// Short returns the first field of m if it has a one-byte tag and a one-byte length,
// as nearly every field of a row does, and else the number 0. Unlike Next, it is inlined.
func (m Message) Short() (Number, Message) {
	if len(m) >= 2 && m[0]&0x87 == byte(protowire.BytesType) && m[1] < 0x80 && int(m[1]) <= len(m)-2 {
		return Number(m[0] >> 3), m[2 : 2+int(m[1])]
	}
	return 0, nil
}

// After returns what follows the field that Short gave.
func (m Message) After(short Message) Message { return m[2+len(short):] }

// Next returns the first field of m, which must not be empty, and what follows it.
func (p *Parser) Next(m Message) (Field, Message) {
	if number, sub := m.Short(); number != 0 {
		return Field{Number: number, Sub: sub}, m.After(sub)
	}
	number, kind, size := protowire.ConsumeTag(m)
	field, bits := Field{Number: number}, uint64(0)
	if size >= 0 {
		switch m = m[size:]; kind {
		case protowire.VarintType:
			bits, size = protowire.ConsumeVarint(m)
		case protowire.Fixed64Type:
			bits, size = protowire.ConsumeFixed64(m)
		case protowire.BytesType:
			field.Sub, size = protowire.ConsumeBytes(m)
		default:
			size = protowire.ConsumeFieldValue(number, kind, m)
		}
	}
	if size < 0 {
		p.Damaged = true
		return Field{}, nil
	}
	field.Int = int64(bits)
	return field, m[size:]
}

// Get returns the first field n of m, or the zero Field.
func (p *Parser) Get(m Message, n Number) Field {
	for len(m) > 0 {
		var field Field
		if field, m = p.Next(m); field.Number == n {
			return field
		}
	}
	return Field{}
}

// Sub follows a path of nested messages.
func (p *Parser) Sub(m Message, path ...Number) Message {
	for _, n := range path {
		m = p.Get(m, n).Sub
	}
	return m
}

// Text returns the string at the end of a path.
func (p *Parser) Text(m Message, path ...Number) string { return string(p.Sub(m, path...)) }

// Int returns an integer, a bool or an enum.
func (p *Parser) Int(m Message, n Number) int64 { return p.Get(m, n).Int }

// Each yields the messages of a repeated field.
func (p *Parser) Each(m Message, n Number) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		for rest := m; len(rest) > 0; {
			var field Field
			if field, rest = p.Next(rest); field.Number == n && !yield(field.Sub) {
				return
			}
		}
	}
}

// Texts returns a repeated string.
func (p *Parser) Texts(m Message, n Number) (texts []string) {
	for text := range p.Each(m, n) {
		texts = append(texts, string(text))
	}
	return texts
}

// Ints appends a repeated integer, packed or not, to values.
func (p *Parser) Ints(values []int64, m Message, n Number) []int64 {
	for len(m) > 0 {
		var field Field
		if field, m = p.Next(m); field.Number != n {
			continue
		}
		if field.Sub == nil {
			values = append(values, field.Int)
		}
		for packed := field.Sub; len(packed) > 0; {
			v, size := protowire.ConsumeVarint(packed)
			if size < 0 {
				p.Damaged = true
				return values
			}
			values, packed = append(values, int64(v)), packed[size:]
		}
	}
	return values
}

// Time returns the Unix nanoseconds of a google.protobuf.Timestamp.
func (p *Parser) Time(timestamp Message) int64 {
	return p.Int(timestamp, 1)*nanosPerSecond + p.Int(timestamp, 2)
}
