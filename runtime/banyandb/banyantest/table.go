package banyantest

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Table is a table with its rows. It needs an Entity, and types that BanyanDB has.
type Table struct {
	schema.Table
	IndexMode bool
	// Rows holds, for each row, its time in whole milliseconds and then a value for each column.
	Rows [][]ql.Value
}

// family is the tag family that holds all the tags of a Table.
const family = "default"

// The fields and constants that only the creator of a schema needs.
const (
	intervalUnit, intervalCount, unitDay = 1, 2, 2
	fieldEncoding, fieldCompression      = 3, 4
)

func object(group, name string) wire.Message {
	return wire.New().Sub(api.Identity, api.Named(group, name))
}

// groupSpec keeps rows for as many days as BanyanDB allows, since tests use fixed times.
func (t *Table) groupSpec(replicas int) wire.Message {
	const longestRetention = 3650
	days := func(n int64) wire.Message { return wire.New().Int(intervalUnit, unitDay).Int(intervalCount, n) }
	options := wire.New().Int(api.OptionsShards, 3).Int(api.OptionsReplicas, int64(replicas)).
		Sub(api.OptionsSegment, days(30)).Sub(api.OptionsRetention, days(longestRetention))
	return object("", t.Group).Int(api.GroupCatalog, api.Kinds[t.Kind].Catalog).Sub(api.GroupOptions, options)
}

func (t *Table) spec() wire.Message {
	m, tags := object(t.Group, t.Name), wire.New().Text(api.FamilyName, family)
	for _, c := range t.Columns {
		spec := wire.New().Text(api.ColumnName, c.Name).Int(api.ColumnType, int64(slices.Index(api.Types[c.Role], c.Type)))
		if c.Role == schema.Tag {
			tags = tags.Sub(api.FamilyTags, spec)
		} else {
			m = m.Sub(api.MeasureFields, spec.Int(fieldEncoding, 1).Int(fieldCompression, 1))
		}
	}
	m = m.Sub(api.TableFamilies, tags).Sub(api.Kinds[t.Kind].TableEntity, wire.New().Text(api.Only, t.Entity...))
	if t.IndexMode {
		m = m.Int(api.MeasureIndexMode, 1)
	}
	return m
}

func (t *Table) ruleSpec(index schema.Index) wire.Message {
	return object(t.Group, index.Name).Text(api.RuleTags, index.Tags...).
		Int(api.RuleType, int64(slices.Index(api.IndexTypes, index.Type))).Text(api.RuleAnalyzer, index.Analyzer)
}

func (t *Table) bindingSpec(index schema.Index) wire.Message {
	subject := wire.New().Int(api.SubjectCatalog, api.Kinds[t.Kind].Catalog).Text(api.SubjectName, t.Name)
	return object(t.Group, t.Name+"_"+index.Name).Text(api.BindingRules, index.Name).
		Sub(api.BindingSubject, subject).Time(api.BindingBegin, 1).Time(api.BindingExpire, math.MaxInt64)
}
