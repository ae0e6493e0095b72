package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// object is any of BanyanDB's schema objects. Their files do not say which, so
// the keys that are present tell.
type object struct {
	file string

	Metadata *struct{ Group, Name string }

	// A measure or a stream.
	TagFamilies []struct {
		Tags []struct {
			Name string
			Type enum
		}
	}
	Fields []struct {
		Name      string
		FieldType enum
	}
	Entity      struct{ TagNames []string }
	Interval    json.RawMessage
	IndexMode   json.RawMessage
	ShardingKey json.RawMessage

	// A group.
	Catalog enum

	// An index rule. Traces and properties have tags too, but as objects.
	Tags     []json.RawMessage
	Type     enum
	Analyzer string

	// A binding.
	Rules   []string
	Subject *struct {
		Catalog enum
		Name    string
	}
}

// enum is a protobuf enum value, which JSON gives by name or by number.
type enum string

// UnmarshalJSON keeps the name or the digits.
func (e *enum) UnmarshalJSON(text []byte) error {
	*e = enum(strings.Trim(string(text), `"`))
	return nil
}

// is reports whether e is the value with this name and number.
func (e enum) is(name string, number int) bool {
	return string(e) == name || string(e) == strconv.Itoa(number)
}

// The catalogs of the two kinds of table.
const (
	streamCatalog  enum = "CATALOG_STREAM"
	measureCatalog enum = "CATALOG_MEASURE"
)

// envelopes holds the keys under which BanyanDB's HTTP API and bydbctl print
// objects, with the catalog that each implies.
var envelopes = map[string]enum{
	"measure": measureCatalog, "stream": streamCatalog, "group": "", "indexrule": "", "indexrulebinding": "",
}

// decodeObjects returns the schema objects in a JSON or YAML file.
func decodeObjects(file string, text []byte) ([]*object, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text)
	if err != nil {
		return nil, errors.New("it is not UTF-8; save it as that")
	}
	decode := yaml.NewDecoder(bytes.NewReader(text)).Decode
	if strings.EqualFold(filepath.Ext(file), ".json") {
		decode = json.NewDecoder(bytes.NewReader(text)).Decode
	}
	var objects []*object
	for {
		var document any
		switch err := decode(&document); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
				err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:min(int(bad.Offset), len(text))], []byte("\n")), err)
			}
			return nil, err
		}
		found, err := findObjects(file, foldKeys(document), "")
		if err != nil {
			return nil, err
		}
		objects = append(objects, found...)
	}
}

// findObjects returns the objects in a document: itself, a list's or an envelope's.
func findObjects(file string, document any, catalog enum) ([]*object, error) {
	var objects []*object
	switch document := document.(type) {
	case []any:
		for _, item := range document {
			found, err := findObjects(file, item, catalog)
			if err != nil {
				return nil, err
			}
			objects = append(objects, found...)
		}
	case map[string]any:
		for key, inner := range document {
			if implied, ok := envelopes[key]; ok && len(document) == 1 {
				return findObjects(file, inner, implied)
			}
		}
		if document["metadata"] == nil && document["tagfamilies"] == nil {
			return nil, nil
		}
		o := &object{file: file, Catalog: catalog}
		text, err := json.Marshal(document)
		if err == nil {
			err = json.Unmarshal(text, o)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		if err == nil && (o.Metadata == nil || o.Metadata.Name == "") {
			err = errors.New("an object has no metadata.name")
		}
		return []*object{o}, err
	}
	return objects, nil
}

// foldKeys gives snake_case and camelCase keys one spelling.
func foldKeys(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = foldKeys(item)
		}
	case map[string]any:
		folded := make(map[string]any, len(value))
		for key, item := range value {
			if item != nil {
				folded[strings.ToLower(strings.ReplaceAll(key, "_", ""))] = foldKeys(item)
			}
		}
		return folded
	}
	return value
}
