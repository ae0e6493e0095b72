package data

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/internal/runner/cluster"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

// Flags says where tables and their schemas are.
type Flags struct {
	// Data holds each [[GROUP.]NAME=]FILE, and Load how to read the files.
	Data []string
	Load load.Options
	// Dir is a stored database, and Address a BanyanDB server.
	Dir, Address string
	Schemas      []string
}

// Tables is the tables that Flags names, to be read. The caller must Close it.
type Tables struct {
	flags  Flags
	status *terminal.Status
	// found holds the schemas that are stored, live or inferred.
	found   []*schema.Table
	inputs  inputs
	scratch string
}

// Open finds the schema of each table. CREATE statements in templates count as
// declarations, like those of flags.Schemas.
func Open(ctx context.Context, flags Flags, templates []compiler.File, status *terminal.Status) (t *Tables, err error) {
	t = &Tables{flags: flags, status: status}
	switch {
	case flags.Address != "":
		t.found, err = liveTables(ctx, flags.Address)
	case flags.Dir != "":
		t.found, err = storedTables(flags.Dir)
	case len(flags.Data) > 0:
		known, mistakes := compiler.Declared(compiler.Input{Files: templates, SchemaPaths: flags.Schemas})
		t.inputs, err = openInputs(ctx, flags, known, status)
		t.found = t.inputs.tables()
		// Mistakes wait for the caller's check, which reports all at once. But a
		// file may be unreadable only because one of them hid its table.
		if err != nil && len(mistakes) > 0 {
			err = diag.List(mistakes)
		}
	}
	return t, err
}

func liveTables(ctx context.Context, address string) ([]*schema.Table, error) {
	source, err := cluster.Connect(address)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return source.Tables(ctx)
}

func storedTables(dir string) ([]*schema.Table, error) {
	db, err := table.Open(dir, table.ReadOnly())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return db.Schemas(), nil
}

// Found returns the schemas of the tables that are stored, live or given as files.
func (t *Tables) Found() []*schema.Table { return t.found }

// Source returns where a runner finds the rows of the queries' tables. Files
// are first loaded into a private database that lasts until Close.
func (t *Tables) Source(ctx context.Context, queries []*check.Query) (wire.Source, error) {
	if t.flags.Dir != "" || t.flags.Address != "" {
		return wire.Source{Dir: t.flags.Dir, Address: t.flags.Address}, nil
	}
	needed, err := t.needed(queries)
	if err != nil {
		return wire.Source{}, err
	}
	if t.scratch, err = os.MkdirTemp("", "qlc-data-"); err != nil {
		return wire.Source{}, ql.Errorf(ql.Unavailable, "cannot make a temporary folder for the data: %w", err)
	}
	db, err := table.Open(t.scratch, table.WithoutSync())
	if err != nil {
		return wire.Source{}, err
	}
	_, err = needed.store(ctx, db, t.status)
	return wire.Source{Dir: t.scratch}, err
}

// needed returns an input for each table that the queries read. One that is
// declared but has no file is empty, as after any CREATE, unless a file that
// fills no table of the schema or the queries was probably meant for it.
func (t *Tables) needed(queries []*check.Query) (needed inputs, err error) {
	for _, query := range queries {
		for _, s := range query.Tables {
			if needed.find(s.Group, s.Name) != nil {
				continue
			}
			in := t.inputs.find(s.Group, s.Name)
			if in == nil {
				in = &input{group: s.Group, name: s.Name, table: s}
			}
			needed = append(needed, in)
		}
	}
	stray := slices.IndexFunc(t.inputs, func(in *input) bool { return in.inferred && !slices.Contains(needed, in) })
	for _, in := range needed {
		switch {
		case in.files != nil:
		case stray >= 0:
			return nil, ql.Errorf(ql.NotFound, "no --data fills %s, while %s is read as a table named %s; write --data %[1]s=%[2]s",
				in.table.FullName(), t.inputs[stray].paths[0], t.inputs[stray].name)
		default:
			t.status.Notef("%s is empty, since no --data fills it", in.table.FullName())
		}
	}
	return needed, nil
}

// Close removes the temporary files.
func (t *Tables) Close() {
	t.inputs.close()
	if t.scratch != "" {
		_ = os.RemoveAll(t.scratch)
	}
}

// Describe returns a CREATE statement for each table that has data, or without
// any data for each that is declared.
func Describe(ctx context.Context, flags Flags, status *terminal.Status) (string, error) {
	tables, err := declared(flags)
	if err != nil {
		return "", err
	}
	if len(flags.Data) > 0 || flags.Dir != "" || flags.Address != "" {
		t, err := Open(ctx, flags, nil, status)
		if err != nil {
			return "", err
		}
		defer t.Close()
		tables = t.found
	}
	var statements []string
	for _, s := range tables {
		statements = append(statements, catalog.Format(s))
	}
	return strings.Join(statements, "\n"), nil
}

func declared(flags Flags) ([]*schema.Table, error) {
	tables, mistakes := compiler.Declared(compiler.Input{SchemaPaths: flags.Schemas})
	return tables, diag.List(mistakes).Err()
}
