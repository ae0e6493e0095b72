package catalog

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/schema"
)

// enumValue is one value of a protobuf enum and what it means here. In a list of
// them, the position plus one is the value's number.
type enumValue[T any] struct {
	name  string
	value T
}

var (
	tagTypes = []enumValue[schema.Type]{
		{"TAG_TYPE_STRING", schema.String}, {"TAG_TYPE_INT", schema.Int},
		{"TAG_TYPE_STRING_ARRAY", schema.StringArray}, {"TAG_TYPE_INT_ARRAY", schema.IntArray},
		{"TAG_TYPE_DATA_BINARY", schema.Binary}, {"TAG_TYPE_TIMESTAMP", schema.Timestamp},
	}
	fieldTypes = []enumValue[schema.Type]{
		{"FIELD_TYPE_STRING", schema.String}, {"FIELD_TYPE_INT", schema.Int},
		{"FIELD_TYPE_DATA_BINARY", schema.Binary}, {"FIELD_TYPE_FLOAT", schema.Float},
	}
	indexTypes = []enumValue[schema.IndexType]{
		{"TYPE_INVERTED", schema.Inverted}, {"TYPE_SKIPPING", schema.Skipping}, {"TYPE_TREE", schema.Tree},
	}
	catalogs = []enumValue[schema.Kind]{{string(streamCatalog), schema.Stream}, {string(measureCatalog), schema.Measure}}
)

func lookUp[T any](values []enumValue[T], e enum) (value T, ok bool) {
	for i, v := range values {
		if e.is(v.name, i+1) {
			return v.value, true
		}
	}
	return value, false
}

// registry joins BanyanDB's objects, which refer to each other across files.
type registry struct {
	resources []*object
	groups    map[string]*object
	// rules holds every definition of a name, and bindings is keyed by the subject.
	rules    map[key][]schema.Index
	bindings map[key][]*object
}

func newRegistry(objects []*object) *registry {
	r := &registry{groups: map[string]*object{}, rules: map[key][]schema.Index{}, bindings: map[key][]*object{}}
	for _, o := range objects {
		switch {
		case o.TagFamilies != nil || o.Fields != nil:
			r.resources = append(r.resources, o)
		case o.Subject != nil:
			subject := key{o.Metadata.Group, o.Subject.Name}
			r.bindings[subject] = append(r.bindings[subject], o)
		case o.Tags != nil:
			if rule, ok := indexRule(o); ok {
				name := key{o.Metadata.Group, rule.Name}
				r.rules[name] = append(r.rules[name], rule)
			}
		case o.Catalog != "":
			r.groups[o.Metadata.Name] = o
		}
	}
	return r
}

func indexRule(o *object) (schema.Index, bool) {
	rule := schema.Index{Name: o.Metadata.Name, Tags: make([]string, len(o.Tags)), Type: schema.Unspecified, Analyzer: o.Analyzer}
	for i, tag := range o.Tags {
		if json.Unmarshal(tag, &rule.Tags[i]) != nil {
			return rule, false
		}
	}
	if known, ok := lookUp(indexTypes, o.Type); ok {
		rule.Type = known
	}
	return rule, true
}

// table converts a measure or a stream.
func (r *registry) table(o *object) (*schema.Table, error) {
	t := &schema.Table{Kind: r.kind(o), Group: o.Metadata.Group, Name: o.Metadata.Name, Entity: o.Entity.TagNames}
	if t.Group == "" {
		return nil, fmt.Errorf("%q has no metadata.group", t.Name)
	}
	seen := map[schema.Column]bool{}
	add := func(name string, role schema.Role, types []enumValue[schema.Type], typeName enum) error {
		identity := schema.Column{Name: name, Role: role}
		typ, known := lookUp(types, typeName)
		switch noun := strings.ToLower(role.String()); {
		case name == "":
			return fmt.Errorf("a %s of %s has no name", noun, t.FullName())
		case !known:
			return fmt.Errorf("%s %q of %s has the unknown type %q; write one such as %s", noun, name, t.FullName(), typeName, types[0].name)
		case seen[identity]:
			return fmt.Errorf("%s has two %ss named %q", t.FullName(), noun, name)
		}
		seen[identity] = true
		t.Columns = append(t.Columns, schema.Column{Name: name, Role: role, Type: typ})
		return nil
	}
	for _, family := range o.TagFamilies {
		for _, tag := range family.Tags {
			if err := add(tag.Name, schema.Tag, tagTypes, tag.Type); err != nil {
				return nil, err
			}
		}
	}
	for _, field := range o.Fields {
		if err := add(field.Name, schema.Field, fieldTypes, field.FieldType); err != nil {
			return nil, err
		}
	}
	return t, r.bind(t)
}

// bind gives t the rules of its bindings, each once, expired or not.
func (r *registry) bind(t *schema.Table) error {
	bound := map[string]bool{}
	for _, binding := range r.bindings[key{t.Group, t.Name}] {
		if kind, ok := lookUp(catalogs, binding.Subject.Catalog); ok && kind != t.Kind {
			continue
		}
		for _, name := range binding.Rules {
			rules := r.rules[key{t.Group, name}]
			if len(rules) == 0 || bound[name] {
				continue
			}
			rule := rules[0]
			if slices.ContainsFunc(rules, func(other schema.Index) bool {
				return other.Type != rule.Type || other.Analyzer != rule.Analyzer || !slices.Equal(other.Tags, rule.Tags)
			}) {
				return fmt.Errorf("index rule %q of %s is defined twice, differently", name, t.FullName())
			}
			bound[name] = true
			t.Indexes = append(t.Indexes, rule)
		}
	}
	return nil
}

// kind tells a measure from a stream, which look alike when the measure has only tags.
func (r *registry) kind(o *object) schema.Kind {
	if o.Fields != nil || o.Interval != nil || o.IndexMode != nil || o.ShardingKey != nil {
		return schema.Measure
	}
	evidence := []enum{o.Catalog}
	if group := r.groups[o.Metadata.Group]; group != nil {
		evidence = append(evidence, group.Catalog)
	}
	for _, binding := range r.bindings[key{o.Metadata.Group, o.Metadata.Name}] {
		evidence = append(evidence, binding.Subject.Catalog)
	}
	for _, catalog := range evidence {
		if kind, ok := lookUp(catalogs, catalog); ok {
			return kind
		}
	}
	if filepath.Base(filepath.Dir(o.file)) == "measures" {
		return schema.Measure
	}
	return schema.Stream
}
