package load

import (
	"bytes"
	"net/netip"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/scan"
)

// classify returns the readings of a cell that lose nothing of it.
func (s *surveyor) classify(p *profile, text []byte, kind scan.Kind) readings {
	switch kind {
	case scan.Nested:
		return s.classifyArray(text)
	case scan.String:
		if p.rank >= definite {
			if n, ok := cell.Int(text); ok && cell.EpochUnit(float64(n)) != 0 {
				p.times++
				return asTime
			}
		}
		return s.classifyTime(p, text)
	case scan.Quoted:
		text = bytes.TrimSpace(text)
	}
	if p.times > 0 {
		if can := s.classifyTime(p, text); can != 0 {
			return can
		}
	}
	if n, ok := cell.Int(text); ok {
		return s.classifyInt(p, text, text, n)
	}
	if s.pointIsCertain(s.in, text, kind) {
		if n, ok := cell.Float(text); ok && kind == scan.Literal {
			return p.classifyFloat(text, n)
		} else if ok {
			return p.classifyFloat(text, n) & withPoint
		}
	}
	if _, ok := cell.Bool(text); ok {
		return asBool
	}
	if can := s.classifyTime(p, text); can != 0 {
		return can
	}
	return s.classifyMarked(p, text)
}

// pointIsCertain reports whether a point in a cell is a decimal point, whatever the other cells hold.
func (f *Files) pointIsCertain(in *file, text []byte, kind scan.Kind) bool {
	if kind == scan.Literal || f.settings.decimal != 0 {
		return kind == scan.Literal || f.settings.decimal == '.'
	}
	return in.csv.Delimiter == ',' && kind == scan.Bare || !cell.MayBeThousands(text)
}

// isCode reports whether digits begin with a zero that a number would lose, as 007 does.
func isCode(number []byte) bool {
	if number[0] == '-' {
		number = number[1:]
	}
	return len(number) > 1 && number[0] == '0' && number[1]-'0' <= 9
}

func (s *surveyor) classifyInt(p *profile, text, plain []byte, n int64) readings {
	if isCode(plain) {
		return 0
	}
	p.bound(float64(n))
	if n > cell.MaxExact || n < -cell.MaxExact {
		s.note(&p.inexact, true, p, text)
	}
	return asNumber
}

func (p *profile) classifyFloat(plain []byte, n float64) readings {
	// Digits alone that are no INT are an id, which a FLOAT would round.
	if isCode(plain) || len(plain) >= 19 && !bytes.ContainsAny(plain, ".eE") {
		return 0
	}
	p.bound(n)
	return asFloat
}

func (p *profile) bound(n float64) {
	if n < p.least {
		p.least = n
	}
	if n > p.most {
		p.most = n
	}
}

// classifyMarked tries a number with each decimal mark.
func (s *surveyor) classifyMarked(p *profile, text []byte) (can readings) {
	if isTelephoneOrAddress(text) && s.settings.decimal == 0 {
		return 0
	}
	for i, mark := range []byte(".,") {
		var ok bool
		if s.plain, ok = cell.Plain(s.plain[:0], text, mark); !ok || s.settings.decimal != 0 && s.settings.decimal != mark {
			continue
		}
		if n, ok := cell.Int(s.plain); ok {
			can |= s.classifyInt(p, text, s.plain, n) & (withPoint << (2 * i))
		} else if n, ok := cell.Float(s.plain); ok {
			can |= p.classifyFloat(s.plain, n) & (withPoint << (2 * i))
		}
	}
	s.note(&p.twoMarks, p.twoMarks == nil && can&withPoint != 0 && can&withComma != 0 && bytes.ContainsAny(text, ".,"), p, text)
	return can
}

func isTelephoneOrAddress(text []byte) bool {
	if len(text) > 8 && text[0] == '+' {
		_, digitsOnly := cell.Int(text[1:])
		return digitsOnly
	}
	if bytes.Count(text, []byte(".")) != 3 {
		return false
	}
	_, err := netip.ParseAddr(string(text))
	return err == nil
}

func (s *surveyor) classifyTime(p *profile, text []byte) (can readings) {
	var t cell.Time
	if !t.Parse(text) {
		return 0
	}
	if !t.Loose || s.settings.order != 0 {
		if _, ok := t.Instant(s.settings.order, nil); !ok {
			return 0
		}
		p.times++
		return asTime
	}
	var last int64
	for order := cell.DMY; order <= cell.YMD; order <<= 1 {
		if instant, ok := t.Instant(order, nil); ok && t.Likely&order != 0 {
			s.note(&p.twoOrders, can != 0 && instant != last, p, text)
			can, last = can|readings(order), instant
		}
	}
	if can != 0 {
		p.times++
	}
	return can
}

func (s *surveyor) classifyArray(text []byte) readings {
	if !s.array.Parse(text) {
		return 0
	}
	can := asInts | asStrings
	for _, element := range s.array.Elements {
		if _, isInt := cell.Int(s.array.Text(element)); element.Kind == scan.String {
			can &= asStrings
		} else if isInt {
			can &= asInts
		} else {
			return 0
		}
	}
	return can
}
