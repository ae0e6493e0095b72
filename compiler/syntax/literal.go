package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
)

func (b *builder) signedLiteral(sign gen.ISignContext, t *token) Expr {
	switch {
	case sign == nil:
		return b.literal(t)
	case t.is(tInt, tFloat):
		return b.number(first(sign), t)
	}
	return b.negate(first(sign), b.literal(t))
}

func (b *builder) literal(t *token) Expr {
	switch t.kind {
	case tInt, tFloat:
		return b.number(nil, t)
	case tString:
		return b.quoted(t)
	case tNull:
		return &Null{t.Span}
	case tTrue, tFalse:
		return &Bool{Span: t.Span, Value: t.kind == tTrue, Word: b.word(t).Text}
	}
	param := &Param{Span: t.Span, Name: b.word(t).Text[1:]}
	if param.Name == "" {
		b.marks++
		param.Position = b.marks
	}
	b.params = append(b.params, param)
	return param
}

// number reads digits together with their sign, which may be nil, since the
// least INT has no positive twin.
func (b *builder) number(sign, digits *token) Expr {
	span, text := digits.Span, b.word(digits).Text
	if sign != nil {
		span, text = sign.To(span), b.word(sign).Text+text
	}
	if digits.kind == tInt {
		if value, err := strconv.ParseInt(text, 10, 64); err == nil {
			return &Int{Span: span, Value: value}
		}
	} else if value, err := strconv.ParseFloat(text, 64); err == nil {
		return &Float{Span: span, Value: value}
	}
	switch i := digits.index; {
	case sign == nil && b.continuesRun(i) && b.at(i-2).kind == tName && b.at(i-1).kind == tMinus:
		// Too large for a number, it may still end a name such as build-7e1234.
		return &Column{Span: span, Name: text}
	case digits.kind == tInt:
		b.report(span, diag.Shorten(text)+" does not fit in an INT, which has 64 bits", "add .0 to make it a FLOAT")
	default:
		b.report(span, diag.Shorten(text)+" is too large for a FLOAT", "")
	}
	return &Null{span}
}

// quoted decodes Go's escapes, \' and \" in either quote, and a doubled quote.
func (b *builder) quoted(t *token) *String {
	text := b.word(t).Text
	quote, rest := text[0], text[1:len(text)-1]
	value := make([]byte, 0, len(rest))
	for rest != "" {
		switch {
		case rest[0] == quote || strings.HasPrefix(rest, `\'`) || strings.HasPrefix(rest, `\"`):
			value, rest = append(value, rest[1]), rest[2:]
		case rest[0] != '\\':
			value, rest = append(value, rest[0]), rest[1:]
		default:
			r, multibyte, tail, err := strconv.UnquoteChar(rest, quote)
			if err != nil {
				b.badEscape(t.End-1-len(rest), rest)
				return &String{Span: t.Span, Quote: quote}
			}
			if rest = tail; multibyte {
				value = utf8.AppendRune(value, r)
			} else {
				value = append(value, byte(r))
			}
		}
	}
	return &String{Span: t.Span, Value: string(value), Quote: quote}
}

func (b *builder) badEscape(offset int, rest string) {
	r, size := utf8.DecodeRuneInString(rest[1:])
	escape := rest[:1+size]
	message, hint := "unknown escape "+escape+" in a string", `write \\ for a backslash`
	switch r {
	case '%', '_':
		hint = `to match a literal ` + escape[1:] + `, write \` + escape + `, or !` + escape[1:] + ` with ESCAPE '!', or pass the pattern as a parameter`
	case 'x', 'u', 'U', '0', '1', '2', '3', '4', '5', '6', '7':
		message, hint = "malformed escape "+escape+" in a string", `the forms are \xFF, \u00E9, \U0001F600 and \377; `+hint
	}
	b.report(Span{Start: offset, End: offset + len(escape)}, message, hint)
}
