package table

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// columnName identifies a column within its table.
type columnName struct {
	name string
	role schema.Role
}

func checkSchema(s *schema.Table) error {
	if s == nil || s.Name == "" {
		return errors.New("a table needs a schema with a name")
	}
	if s.Kind > schema.Stream {
		return fmt.Errorf("table %s is neither a measure nor a stream", s.FullName())
	}
	names := append([]string{s.Group, s.Name}, s.Entity...)
	seen := map[columnName]bool{}
	for _, c := range s.Columns {
		switch {
		case c.Role != schema.Tag && c.Role != schema.Field:
			return fmt.Errorf("column %q of %s is neither a tag nor a field", c.Name, s.FullName())
		case c.Type.String() == "":
			return fmt.Errorf("column %q of %s has no type", c.Name, s.FullName())
		case seen[columnName{c.Name, c.Role}]:
			return fmt.Errorf("%s has %s %q twice", s.FullName(), c.Role, c.Name)
		}
		seen[columnName{c.Name, c.Role}], names = true, append(names, c.Name)
	}
	for _, rule := range s.Indexes {
		if rule.Type > schema.Unspecified {
			return fmt.Errorf("index %q of %s has no known type", rule.Name, s.FullName())
		}
		names = append(append(names, rule.Name, rule.Analyzer), rule.Tags...)
	}
	for _, name := range names {
		if !utf8.ValidString(name) {
			return fmt.Errorf("the name %q is not UTF-8", name)
		}
	}
	return nil
}

// evolve returns the schema that a table needs to take rows of want. That is
// have itself if nothing changes, and never shares memory with want.
func evolve(have, want *schema.Table) (*schema.Table, error) {
	next := &schema.Table{Kind: want.Kind, Group: want.Group, Name: want.Name, Entity: slices.Clone(want.Entity)}
	if have == nil {
		next.Columns, next.Indexes = slices.Clone(want.Columns), mergeIndexes(nil, want.Indexes)
		return next, nil
	}
	if have.Kind != want.Kind {
		return nil, ql.Errorf(ql.FailedPrecondition, "%s is a %s, not a %s", have.FullName(), have.Kind, want.Kind)
	}
	var err error
	if next.Columns, err = mergeColumns(have, want); err != nil {
		return nil, err
	}
	next.Indexes = mergeIndexes(have.Indexes, want.Indexes)
	if len(next.Entity) == 0 {
		next.Entity = have.Entity
	}
	if sameSchema(have, next) {
		return have, nil
	}
	return next, nil
}

func sameSchema(a, b *schema.Table) bool {
	return a.Kind == b.Kind && slices.Equal(a.Columns, b.Columns) && slices.Equal(a.Entity, b.Entity) &&
		slices.EqualFunc(a.Indexes, b.Indexes, sameIndex)
}

//go:noinline
func sameIndex(a, b schema.Index) bool {
	return a.Name == b.Name && a.Type == b.Type && a.Analyzer == b.Analyzer && slices.Equal(a.Tags, b.Tags)
}

func mergeColumns(have, want *schema.Table) ([]schema.Column, error) {
	misfit := func(c schema.Column, reason string) error {
		return ql.Errorf(ql.FailedPrecondition, "the schema does not fit table %s: %s %q %s", have.FullName(), c.Role, c.Name, reason)
	}
	columns := slices.Clone(have.Columns)
	for _, c := range want.Columns {
		switch at := have.Find(c.Name, c.Role); {
		case at < 0 && c.NotNull:
			return nil, misfit(c, "is new, so it cannot be NOT NULL")
		case at < 0:
			columns = append(columns, c)
		case columns[at].Type != c.Type:
			return nil, misfit(c, fmt.Sprintf("is %s in the table, not %s", columns[at].Type, c.Type))
		case c.NotNull && !columns[at].NotNull:
			return nil, misfit(c, "may be NULL in the table, so it cannot become NOT NULL")
		default:
			columns[at].NotNull = c.NotNull
		}
	}
	for _, c := range have.Columns {
		if c.NotNull && want.Find(c.Name, c.Role) < 0 {
			return nil, misfit(c, "is NOT NULL in the table, so it cannot be left out")
		}
	}
	return columns, nil
}

// mergeIndexes adds the wanted rules. They replace other rules of the same name
// or on the same tag, since two rules on a tag would rule out LIKE.
func mergeIndexes(have, want []schema.Index) []schema.Index {
	holds := func(rules []schema.Index, rule schema.Index) bool {
		return slices.ContainsFunc(rules, func(other schema.Index) bool { return sameIndex(rule, other) })
	}
	rules := slices.DeleteFunc(slices.Clone(have), func(old schema.Index) bool {
		return !holds(want, old) && slices.ContainsFunc(want, func(rule schema.Index) bool {
			return rule.Name == old.Name || slices.ContainsFunc(rule.Tags, func(tag string) bool { return slices.Contains(old.Tags, tag) })
		})
	})
	for _, rule := range want {
		if !holds(rules, rule) {
			rule.Tags = slices.Clone(rule.Tags)
			rules = append(rules, rule)
		}
	}
	return rules
}
