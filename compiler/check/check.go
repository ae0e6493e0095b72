// Package check resolves names and types, and turns a parsed query into a Query.
package check

import (
	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

// Files checks the queries of each file.
func Files(files []*syntax.File, _ *catalog.Catalog) ([][]*Query, []diag.Diagnostic) {
	return make([][]*Query, len(files)), []diag.Diagnostic{{Message: "the checker is not written yet"}}
}
