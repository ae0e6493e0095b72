package table

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// The manifest is bound to its JSON here, since the reflection of encoding/json would add a megabyte to each host.

// jsonValue reads and writes the variable that it is bound to.
type jsonValue interface {
	read(*jsontext.Decoder) error
	appendTo(text []byte) []byte
}

// readWhole reads text, which must hold nothing but the value.
func readWhole(value jsonValue, text []byte) error {
	in := jsontext.NewDecoder(bytes.NewBuffer(text))
	if err := value.read(in); err != nil {
		return err
	}
	if _, err := in.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("it has text after its JSON")
	}
	return nil
}

func readToken(in *jsontext.Decoder, kind jsontext.Kind) (jsontext.Token, error) {
	token, err := in.ReadToken()
	if err == nil && token.Kind() != kind {
		err = fmt.Errorf("its JSON has %s in place of %s at %s", token.Kind(), kind, in.StackPointer())
	}
	return token, err
}

// skipValue spares a host the second parser that Decoder.SkipValue would link.
func skipValue(in *jsontext.Decoder) error {
	for depth := in.StackDepth(); ; {
		if _, err := in.ReadToken(); err != nil || in.StackDepth() == depth {
			return err
		}
	}
}

// separated readies text for item i of an object or an array.
func separated(text []byte, i int) []byte {
	if i == 0 {
		return text
	}
	return append(text, ',')
}

// jsonObject skips the members that it does not list, and leaves alone those that are missing or null.
type jsonObject []struct {
	name  string
	value jsonValue
}

func (o jsonObject) read(in *jsontext.Decoder) error {
	_, err := readToken(in, jsontext.KindBeginObject)
	for err == nil {
		var name jsontext.Token
		if name, err = in.ReadToken(); name.Kind() != jsontext.KindString {
			break
		}
		if value := o.member(name.String()); value != nil && in.PeekKind() != jsontext.KindNull {
			err = value.read(in)
		} else {
			err = skipValue(in)
		}
	}
	return err
}

func (o jsonObject) member(name string) jsonValue {
	for _, member := range o {
		if member.name == name {
			return member.value
		}
	}
	return nil
}

func (o jsonObject) appendTo(text []byte) []byte {
	text = append(text, '{')
	for i, member := range o {
		text = stringOf(&member.name).appendTo(separated(text, i))
		text = member.value.appendTo(append(text, ':'))
	}
	return append(text, '}')
}

// jsonArray has so many items. Asking for the one after the last adds it.
type jsonArray struct {
	length int
	item   func(i int) jsonValue
}

func arrayOf[T any](items *[]T, bind func(*T) jsonValue) jsonValue {
	return jsonArray{len(*items), func(i int) jsonValue {
		if i == len(*items) {
			*items = append(*items, *new(T))
		}
		return bind(&(*items)[i])
	}}
}

func (a jsonArray) read(in *jsontext.Decoder) error {
	_, err := readToken(in, jsontext.KindBeginArray)
	for i := 0; err == nil && in.PeekKind() != jsontext.KindEndArray; i++ {
		err = a.item(i).read(in)
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

func (a jsonArray) appendTo(text []byte) []byte {
	text = append(text, '[')
	for i := range a.length {
		text = a.item(i).appendTo(separated(text, i))
	}
	return append(text, ']')
}

type jsonString string

func stringOf(s *string) jsonValue { return (*jsonString)(s) }

func (s *jsonString) read(in *jsontext.Decoder) error {
	token, err := readToken(in, jsontext.KindString)
	*s = jsonString(token.String())
	return err
}

// appendTo cannot fail, since checkSchema refuses names that are not UTF-8.
func (s *jsonString) appendTo(text []byte) []byte {
	text, _ = jsontext.AppendQuote(text, string(*s))
	return text
}

type jsonBool bool

func (b *jsonBool) read(in *jsontext.Decoder) error {
	kind := jsontext.KindFalse
	if *b = in.PeekKind() == jsontext.KindTrue; *b {
		kind = jsontext.KindTrue
	}
	_, err := readToken(in, kind)
	return err
}

func (b *jsonBool) appendTo(text []byte) []byte { return strconv.AppendBool(text, bool(*b)) }

type jsonInt int64

func (n *jsonInt) read(in *jsontext.Decoder) error {
	token, err := readToken(in, jsontext.KindNumber)
	if err == nil {
		*(*int64)(n), err = strconv.ParseInt(token.String(), 10, 64)
	}
	return err
}

func (n *jsonInt) appendTo(text []byte) []byte { return strconv.AppendInt(text, int64(*n), 10) }

type jsonUint uint64

func (n *jsonUint) read(in *jsontext.Decoder) error {
	token, err := readToken(in, jsontext.KindNumber)
	if err == nil {
		*(*uint64)(n), err = strconv.ParseUint(token.String(), 10, 64)
	}
	return err
}

func (n *jsonUint) appendTo(text []byte) []byte { return strconv.AppendUint(text, uint64(*n), 10) }
