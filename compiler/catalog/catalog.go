// Package catalog gathers the tables that queries may name, from CREATE
// statements, BanyanDB's schema files and tables found at run time.
package catalog

import (
	"reflect"

	"github.com/qlc/qlc/runtime/schema"
)

// key identifies a table, or an index rule, among all groups.
type key struct{ group, name string }

// Catalog is a set of tables. The zero Catalog is empty and ready to use.
type Catalog struct {
	tables []*schema.Table
	byName map[string][]*schema.Table
	byKey  map[key]entry
	// incomplete is set once a mistake may have cost a table.
	incomplete bool
}

type entry struct {
	table *schema.Table
	// origin is the place of the declaration.
	origin string
}

// Tables returns every table, in the order they were added.
func (c *Catalog) Tables() []*schema.Table { return c.tables }

// Named returns the table of this name in each group that has one.
func (c *Catalog) Named(name string) []*schema.Table { return c.byName[name] }

// Incomplete reports whether a table may be missing because of a mistake that has
// been reported already.
func (c *Catalog) Incomplete() bool { return c.incomplete }

// Supply adds the tables whose group and name the catalog does not have yet.
func (c *Catalog) Supply(tables []*schema.Table) {
	for _, t := range tables {
		c.add(t, "")
	}
}

// add adds t, or returns the table that already has its group and name.
func (c *Catalog) add(t *schema.Table, origin string) (earlier entry, taken bool) {
	if c.byKey == nil {
		c.byKey, c.byName = map[key]entry{}, map[string][]*schema.Table{}
	}
	if earlier, taken = c.byKey[key{t.Group, t.Name}]; !taken {
		c.byKey[key{t.Group, t.Name}] = entry{t, origin}
		c.byName[t.Name] = append(c.byName[t.Name], t)
		c.tables = append(c.tables, t)
	}
	return earlier, taken
}

// describes reports whether e declares the very table t, as a copy of a schema file does.
func (e entry) describes(t *schema.Table) bool { return reflect.DeepEqual(e.table, t) }
