package bind

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// spellings says what to write for each type that can be misspelt.
var spellings = map[schema.Type]string{
	schema.Int:       "an INT: a whole number of at most 64 bits",
	schema.Float:     "a FLOAT, such as 1.5",
	schema.String:    "a STRING; put it in quotes",
	schema.Bool:      "a BOOL: true or false",
	schema.Timestamp: "a time, such as 2026-01-15T12:00:00Z, now or -30m",
	schema.Binary:    "BINARY in base64",
}

// argument is an Arg being filled.
type argument struct {
	wire.Arg
	param check.Param
	now   time.Time
}

func (a *argument) takesMany() bool { return a.param.List || a.param.Type.IsArray() }

// itemType is the type of each value that is written, and so of an array's elements.
func (a *argument) itemType() schema.Type {
	switch a.param.Type {
	case schema.IntArray:
		return schema.Int
	case schema.StringArray:
		return schema.String
	}
	return a.param.Type
}

// gather turns the items added so far into the one value of an array parameter.
func (a *argument) gather() {
	switch v := &a.Values; a.param.Type {
	case schema.IntArray:
		v.IntArrays, v.Ints = append(v.IntArrays, v.Ints), nil
	case schema.StringArray:
		v.StringArrays, v.Strings = append(v.StringArrays, v.Strings), nil
	}
}

// setTexts reads what one or more --param flags gave.
func (a *argument) setTexts(texts []string) error {
	if !a.takesMany() {
		if len(texts) > 1 {
			return fmt.Errorf("it takes one value but was given %d; for several, write IN (@%s)", len(texts), a.param.Name)
		}
		return a.add(texts[0])
	}
	defer a.gather()
	for _, text := range texts {
		if err := a.addList(text); err != nil {
			return err
		}
	}
	return nil
}

// addList reads a JSON array, or values with commas between them.
func (a *argument) addList(text string) error {
	if strings.HasPrefix(text, "[") {
		return a.addJSONArray([]byte(text))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	if err != nil {
		return fmt.Errorf(`%q is not a list; write a,b or ["a","b"]`, text)
	}
	for _, record := range records {
		for _, item := range record {
			if err := a.add(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// setJSON reads a value of a --params file.
func (a *argument) setJSON(raw json.RawMessage) error {
	if a.Null = string(raw) == "null"; a.Null {
		if a.param.Nullable {
			return nil
		}
		return fmt.Errorf("it cannot be NULL unless declared so: -- param: %s %s NULL", a.param.Name, a.param.Type)
	}
	defer a.gather()
	if a.takesMany() && raw[0] == '[' {
		return a.addJSONArray(raw)
	}
	return a.addJSON(raw)
}

func (a *argument) addJSONArray(text []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(text, &items); err != nil {
		return fmt.Errorf(`%s is not a JSON array such as ["a","b"]: %w`, text, err)
	}
	for _, item := range items {
		if err := a.addJSON(item); err != nil {
			return err
		}
	}
	return nil
}

// addJSON reads one item. As in a query, a string may spell any type, and an
// integer is also text.
func (a *argument) addJSON(raw json.RawMessage) error {
	switch {
	case raw[0] == '"':
		var text string
		if err := json.Unmarshal(raw, &text); err != nil {
			return err
		}
		return a.add(text)
	case string(raw) == "null":
		return errors.New("a list cannot hold NULL")
	case a.itemType() == schema.Binary, a.itemType() == schema.String && len(bytes.TrimLeft(raw, "-0123456789")) > 0:
		return fmt.Errorf("%s is not %s", raw, spellings[a.itemType()])
	}
	return a.add(string(raw))
}

// add reads one item with the runtime's own casts.
func (a *argument) add(text string) error {
	ok := true
	switch v := &a.Values; a.itemType() {
	case schema.Int:
		v.Ints, ok = appendParsed(v.Ints, scalar.ParseInt, text)
	case schema.Float:
		v.Floats, ok = appendParsed(v.Floats, scalar.ParseFloat, text)
	case schema.Bool:
		v.Bools, ok = appendParsed(v.Bools, scalar.ParseBool, text)
	case schema.Timestamp:
		v.Times, ok = appendParsed(v.Times, a.parseTime, text)
	case schema.Binary:
		v.Binaries, ok = appendParsed(v.Binaries, parseBinary, text)
	default:
		v.Strings = append(v.Strings, text)
	}
	if !ok {
		return fmt.Errorf("%q is not %s", text, spellings[a.itemType()])
	}
	return nil
}

func appendParsed[T any](values []T, parse func(string) (T, bool), text string) ([]T, bool) {
	value, ok := parse(text)
	return append(values, value), ok
}

func (a *argument) parseTime(text string) (time.Time, bool) {
	instant, ok := scalar.ParseInstant(text)
	return instant.Time(a.now).UTC(), ok
}

func parseBinary(text string) ([]byte, bool) {
	data, err := base64.StdEncoding.DecodeString(text)
	return data, err == nil
}
