package banyandb

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// maxSchemaBytes bounds a registry's reply: room for some hundred thousand objects.
const maxSchemaBytes = 64 << 20

// schemaDelay is how long a schema change may take to reach every node. They poll twice a minute.
const schemaDelay = time.Minute

// always is the time from which something has held if it has always held.
const always = math.MinInt64

// table is a live schema, with what only BanyanDB has.
type table struct {
	*schema.Table
	indexMode bool
	// family gives each tag's family.
	family map[string]string
	// indexedFrom gives, for a rule that is younger than the table, the time from
	// which rows went through it, in Unix nanoseconds. Older rows are never indexed.
	indexedFrom map[string]int64
}

func (t *table) isEntity(tag string) bool { return slices.Contains(t.Entity, tag) }

// rulesOn returns the rules that name tag.
func (t *table) rulesOn(tag string) []schema.Index {
	return slices.DeleteFunc(slices.Clone(t.Indexes), func(rule schema.Index) bool { return !slices.Contains(rule.Tags, tag) })
}

// Tables returns the live schemas of all measures and streams, ordered by group
// and name. The server's own objects, whose names start with "_", are left out.
func (s *Source) Tables(ctx context.Context) ([]*schema.Table, error) {
	groups, err := s.call(ctx, "the list of groups", api.Groups+"List", nil, maxSchemaBytes)
	if err != nil {
		return nil, err
	}
	var p wire.Parser
	var all []*schema.Table
	for group := range p.Each(groups, api.Only) {
		name, catalog := p.Text(group, api.Identity, api.IdentityName), p.Int(group, api.GroupCatalog)
		kind := slices.IndexFunc(api.Kinds[:], func(k api.Kind) bool { return k.Catalog == catalog })
		if kind < 0 || strings.HasPrefix(name, "_") {
			continue
		}
		tables, err := s.lookUp(ctx, schema.Kind(kind), name, "")
		if err != nil {
			return nil, err
		}
		for _, t := range tables {
			if !strings.HasPrefix(t.Name, "_") {
				all = append(all, t.Table)
			}
		}
	}
	if p.Damaged {
		return nil, damaged("the list of groups")
	}
	slices.SortFunc(all, func(a, b *schema.Table) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name))
	})
	return all, nil
}

// liveTables returns the request's table in each of its groups.
func (s *Source) liveTables(ctx context.Context, request *ql.Request) ([]*table, error) {
	tables := make([]*table, len(request.Groups))
	return tables, inParallel(ctx, len(tables), s.config.Parallel, func(ctx context.Context, i int) error {
		found, err := s.lookUp(ctx, request.Kind, request.Groups[i], request.Table)
		if err == nil && len(found) != 1 {
			err = ql.Errorf(ql.NotFound, "BanyanDB has no %s %q in group %q", request.Kind, request.Table, request.Groups[i])
		}
		if err == nil {
			tables[i] = found[0]
		}
		return err
	})
}

// lookUp returns one table of a group, or all if name is empty, in one round trip.
func (s *Source) lookUp(ctx context.Context, kind schema.Kind, group, name string) (tables []*table, err error) {
	inGroup, subject := wire.New().Text(api.Only, group), "the schemas of group "+group
	methods := [...]string{api.Kinds[kind].Registry + "List", api.Rules + "List", api.Bindings + "List"}
	messages := [...]wire.Message{inGroup, inGroup, inGroup}
	if name != "" {
		subject = "the schema of " + kind.String() + " " + group + "." + name
		methods[0], messages[0] = api.Kinds[kind].Registry+"Get", wire.New().Sub(api.Only, api.Named(group, name))
	}
	err = inParallel(ctx, len(methods), len(methods), func(ctx context.Context, i int) (err error) {
		messages[i], err = s.call(ctx, subject, methods[i], messages[i], maxSchemaBytes)
		return err
	})
	if err != nil {
		return nil, err
	}
	r := schemaReader{kind: kind, rules: map[string]wire.Message{}, bindings: map[string][]wire.Message{}}
	r.collect(messages[1], messages[2])
	for m := range r.Each(messages[0], api.Only) {
		tables = append(tables, r.table(m))
	}
	if r.Damaged {
		return nil, damaged(subject)
	}
	return tables, nil
}

// inParallel calls do for 0 to n-1, at most limit at once, and stops at the first failure.
func inParallel(ctx context.Context, n, limit int, do func(context.Context, int) error) error {
	if n == 1 {
		return do(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for i := range n {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

// schemaReader joins a group's tables to its index rules.
type schemaReader struct {
	wire.Parser
	kind schema.Kind
	// rules is keyed by the rule's name, and bindings by the table's.
	rules    map[string]wire.Message
	bindings map[string][]wire.Message
}

func (r *schemaReader) collect(rules, bindings wire.Message) {
	for rule := range r.Each(rules, api.Only) {
		r.rules[r.Text(rule, api.Identity, api.IdentityName)] = rule
	}
	for binding := range r.Each(bindings, api.Only) {
		name := r.Text(binding, api.BindingSubject, api.SubjectName)
		r.bindings[name] = append(r.bindings[name], binding)
	}
}

func (r *schemaReader) table(m wire.Message) *table {
	t := &table{family: map[string]string{}, indexedFrom: map[string]int64{}, Table: &schema.Table{
		Kind:   r.kind,
		Group:  r.Text(m, api.Identity, api.IdentityGroup),
		Name:   r.Text(m, api.Identity, api.IdentityName),
		Entity: r.Texts(r.Sub(m, api.Kinds[r.kind].TableEntity), api.Only),
	}}
	for family := range r.Each(m, api.TableFamilies) {
		for tag := range r.Each(family, api.FamilyTags) {
			r.addColumn(t, schema.Tag, tag)
			t.family[r.Text(tag, api.ColumnName)] = r.Text(family, api.FamilyName)
		}
	}
	if r.kind == schema.Measure {
		t.indexMode = r.Int(m, api.MeasureIndexMode) != 0
		for field := range r.Each(m, api.MeasureFields) {
			r.addColumn(t, schema.Field, field)
		}
	}
	r.addIndexes(t, r.Time(r.Sub(m, api.Kinds[r.kind].TableCreated)))
	return t
}

// addColumn leaves out a column of an unknown type, which no query can name.
func (r *schemaReader) addColumn(t *table, role schema.Role, spec wire.Message) {
	if code := r.Int(spec, api.ColumnType); code > 0 && code < int64(len(api.Types[role])) {
		t.Columns = append(t.Columns, schema.Column{Name: r.Text(spec, api.ColumnName), Role: role, Type: api.Types[role][code]})
	}
}

func (r *schemaReader) addIndexes(t *table, created int64) {
	for _, binding := range r.bindings[t.Name] {
		for _, name := range r.Texts(binding, api.BindingRules) {
			rule, exists := r.rules[name]
			if !exists || slices.ContainsFunc(t.Indexes, func(i schema.Index) bool { return i.Name == name }) {
				continue
			}
			index := schema.Index{Name: name, Tags: r.Texts(rule, api.RuleTags), Type: schema.Unspecified, Analyzer: r.Text(rule, api.RuleAnalyzer)}
			if code := r.Int(rule, api.RuleType); code >= 0 && code < int64(len(api.IndexTypes)) {
				index.Type = api.IndexTypes[code]
			}
			t.Indexes = append(t.Indexes, index)
			if changed := max(r.Time(r.Sub(rule, api.RuleUpdated)), r.Time(r.Sub(binding, api.BindingUpdated))); changed > created {
				t.indexedFrom[name] = changed + int64(schemaDelay)
			}
		}
	}
	slices.SortFunc(t.Indexes, func(a, b schema.Index) int { return cmp.Compare(a.Name, b.Name) })
}
