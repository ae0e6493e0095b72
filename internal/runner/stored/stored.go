// Package stored connects a runner to a stored database.
package stored

import (
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// Open is a runner.Opener. It maps the files, so tables may outgrow memory.
func Open(source wire.Source) (ql.Source, error) {
	return table.Open(source.Dir, table.ReadOnly(), table.WithMmap())
}
