package data

import (
	"cmp"
	"context"
	"slices"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// Loaded says how many rows a table gained.
type Loaded struct {
	Table string
	Rows  int64
}

// Load appends the files of flags.Data to the database in flags.Dir: all of
// their rows, or none.
func Load(ctx context.Context, flags Flags, status *terminal.Status) ([]Loaded, error) {
	known, err := declared(flags)
	if err != nil {
		return nil, err
	}
	stored, err := storedTables(flags.Dir)
	if err != nil && ql.CodeOf(err) != ql.NotFound {
		return nil, err
	}
	list, err := openInputs(ctx, flags, slices.Concat(known, stored), status)
	if err != nil {
		return nil, err
	}
	defer list.close()
	// An inferred table would stay for good beside the one that was meant.
	if at := slices.IndexFunc(list, func(in *input) bool { return in.inferred }); at >= 0 && len(known) > 0 {
		return nil, ql.Errorf(ql.InvalidArgument, "--schema has no table named %s; say which one the file fills, as in --data %s=%s",
			list[at].name, known[0].FullName(), list[at].paths[0])
	}
	db, err := table.Open(flags.Dir)
	if err != nil {
		return nil, err
	}
	return list.store(ctx, db, status)
}

// store adds the inputs to db in one load, and closes it.
func (list inputs) store(ctx context.Context, db *table.DB, status *terminal.Status) ([]Loaded, error) {
	var loaded []Loaded
	err := db.Load(func(staging *table.DB) error {
		for _, in := range list {
			handle, err := staging.Table(in.table)
			if err != nil {
				return err
			}
			if in.files == nil {
				continue
			}
			rows, err := in.load(ctx, status, handle.AppendBatch)
			if err != nil {
				return err
			}
			loaded = append(loaded, Loaded{Table: in.table.FullName(), Rows: rows})
		}
		return ctx.Err()
	})
	if err != nil {
		loaded = nil
	}
	return loaded, cmp.Or(err, db.Close())
}
