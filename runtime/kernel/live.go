package kernel

import (
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// checkSchemas says why the query cannot run on the live tables, or returns nil.
func (p *Plan) checkSchemas(tables []*schema.Table) error {
	for i := 1; i < len(p.Columns) && len(tables) > 0; i++ {
		if err := checkColumn(&p.Columns[i], tables); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if table.Kind != p.Kind {
			return misfit("%s is a %s, but the query was compiled for a %s", table.FullName(), table.Kind.String(), p.Kind.String())
		}
		for _, index := range p.Indexes {
			if err := index.check(table); err != nil {
				return withCode(ql.FailedPrecondition, err)
			}
		}
	}
	return nil
}

func misfit(format, table, found, compiled string) error {
	return ql.Errorf(ql.FailedPrecondition, format+"; update the schema and run go generate", table, found, compiled)
}

// checkColumn lets some groups lack a nullable column, but not all.
func checkColumn(c *schema.Column, tables []*schema.Table) error {
	var lacking *schema.Table
	found := false
	for _, table := range tables {
		at := table.Find(c.Name, c.Role)
		if at < 0 {
			lacking = table
			continue
		}
		if found = true; table.Columns[at].Type != c.Type {
			return misfit("%s is %s, but the query was compiled for %s", `column "`+c.Name+`" of `+table.FullName(), table.Columns[at].Type.String(), c.Type.String())
		}
	}
	if lacking != nil && (!found || c.NotNull) {
		return misfit("%s has no %s %q, which the query reads", lacking.FullName(), c.Role.String(), c.Name)
	}
	return nil
}

func (index Index) check(table *schema.Table) error {
	if table.Find(index.Tag, schema.Tag) < 0 {
		// The tag is NULL in all of this group's rows.
		return nil
	}
	if index.Analyzer == "" {
		return table.CheckPatternIndex(index.Tag)
	}
	analyzer, err := table.MatchAnalyzer(index.Tag)
	if err == nil && analyzer != index.Analyzer {
		return misfit("%s has the %q analyzer, but the query was compiled for %q", `tag "`+index.Tag+`" of `+table.FullName(), analyzer, index.Analyzer)
	}
	return err
}
