package load

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Infer reads every row and returns a measure that holds them all. An empty group
// means "default", and an empty name TableName of the first file.
//
// Numbers and binary values are fields, and the rest tags; STRING tags are indexed.
// Every column is nullable, so that later files need not be as complete.
func (f *Files) Infer(ctx context.Context, group, name string) (*schema.Table, error) {
	if err := f.survey(ctx); err != nil {
		return nil, err
	}
	if err := f.checkNamedColumns(); err != nil {
		return nil, err
	}
	times, err := f.chooseTimes(func(_ *file, name string) bool { return !f.settings.keepsText(name) })
	if err != nil {
		return nil, err
	}
	columns, err := f.mergeColumns(times)
	if err != nil {
		return nil, err
	}
	table := &schema.Table{Kind: schema.Measure, Group: cmp.Or(group, "default"), Name: cmp.Or(name, TableName(f.files[0].name))}
	for _, p := range columns {
		c := schema.Column{Name: tableName(p.name), Role: schema.Tag, Type: f.typeOf(p)}
		if strings.EqualFold(tidyName(p.name), "time") {
			f.notice("column %q is not the table's time, so it is loaded as %q", p.name, c.Name)
		}
		switch c.Type {
		case schema.Int, schema.Float, schema.Binary:
			c.Role = schema.Field
		case schema.String:
			table.Indexes = append(table.Indexes, schema.Index{Name: c.Name, Tags: []string{c.Name}})
		}
		table.Columns = append(table.Columns, c)
	}
	return table, nil
}

// checkNamedColumns points out a misspelt option, and refuses files that have no columns.
func (f *Files) checkNamedColumns() error {
	var all []string
	for _, in := range f.files {
		for _, p := range in.columns {
			all = append(all, p.name)
		}
	}
	for _, name := range f.settings.TextColumns {
		if len(all) > 0 && !slices.ContainsFunc(all, func(column string) bool { return within(column, name) }) {
			f.notice("--text-columns names %q, which %s lacks", name, f.files[0].name)
		}
	}
	if len(all) == 0 && !slices.ContainsFunc(f.files, func(in *file) bool { return in.rows > 0 }) {
		return ql.Errorf(ql.InvalidArgument, "%s is empty, so its columns are unknown; declare them with --schema", f.files[0].name)
	}
	return nil
}

// mergeColumns returns a profile for each column of the table, in order of appearance.
func (f *Files) mergeColumns(times map[*file]string) ([]*profile, error) {
	var merged []*profile
	known := newMatcher(nil)
	for _, in := range f.files {
		filled := map[int]string{}
		for _, p := range in.columns {
			settled, err := f.settle(in, p)
			if err != nil {
				return nil, err
			}
			if chosen, ok := times[in]; ok && chosen == p.name || p.empty() && in.isPlaceholder(p) {
				continue
			}
			// Files may spell one name differently, but two columns of one file stay two.
			at := len(merged)
			if found := known.find(p.name); found != nil && (merged[found[0]].name == p.name || in.byName[merged[found[0]].name] == nil) {
				at = found[0]
			}
			if name := tableName(p.name); filled[at] != "" || at == len(merged) && known.exact[name] != nil {
				return nil, ql.Errorf(ql.InvalidArgument, "%s: two columns would be named %q; leave out %q with --skip-columns", in.name, name, p.name)
			} else if at == len(merged) {
				known.add(at, schema.Column{Name: name, Role: schema.Tag})
				merged = append(merged, newProfile(p.name))
			}
			filled[at] = tableName(p.name)
			merged[at].add(settled)
		}
	}
	return merged, nil
}

// isPlaceholder reports whether a column without values is no column at all:
// a CSV file's trailing delimiter, or a JSON null that stands for an object.
func (in *file) isPlaceholder(p *profile) bool {
	if at := slices.Index(in.csv.Names, p.name); at >= 0 {
		return p.name == unnamed(at)
	}
	return in.format == JSON && slices.ContainsFunc(in.columns, func(other *profile) bool { return other != p && within(other.name, p.name) })
}

// settle returns p with its decimal mark and date order chosen, which each file does for itself.
func (f *Files) settle(in *file, p *profile) (*profile, error) {
	settled := *p
	switch {
	case f.settings.keepsText(p.name):
	case p.is(asNumber):
		mark, err := f.decimalMark(in, p)
		if err != nil {
			return nil, err
		}
		if settled.can = asFloat; mark == '.' && p.is(asIntPoint) || mark == ',' && p.is(asIntComma) {
			settled.can = asNumber
		}
	case p.is(asTime):
		if _, err := f.dateOrder(in, p); err != nil {
			return nil, err
		}
		settled.can = asTime
	}
	return &settled, nil
}

var typesByPreference = []struct {
	readings
	schema.Type
}{
	{asInt, schema.Int}, {asFloat, schema.Float}, {asTime, schema.Timestamp}, {asBool, schema.Bool},
	{asStrings, schema.StringArray}, {asInts, schema.IntArray}, {asBinary, schema.Binary},
}

func (p *profile) preferredType() schema.Type {
	for _, t := range typesByPreference {
		if p.is(t.readings) {
			return t.Type
		}
	}
	return schema.String
}

func (f *Files) typeOf(p *profile) schema.Type {
	switch t := p.preferredType(); {
	case f.settings.keepsText(p.name):
	case t == schema.Float && p.inexact != nil:
		f.notice("%s is STRING, because it has fractions and no FLOAT holds %s exactly", p.inexact, p.inexact.text)
	case t != schema.String:
		return t
	case p.mostlyTyped() && p.misfit != nil:
		f.notice("%s is STRING, because %q is not of the same type as its other values", p.misfit, p.misfit.text)
	}
	return schema.String
}
