// Package data resolves the flags that say where tables come from: files, a
// stored database or a BanyanDB cluster.
package data

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// defaultGroup holds the tables whose group nobody names.
const defaultGroup = "default"

// input is the files of one table.
type input struct {
	group, name string
	paths       []string
	files       *load.Files
	table       *schema.Table
	inferred    bool
	// task is the pass over the files that is under way.
	task *terminal.Task
}

// parseFlag reads [[GROUP.]NAME=]FILE. A file's own name may hold "=".
func parseFlag(flag string) (group, name, path string, err error) {
	name, path, named := strings.Cut(flag, "=")
	if matches, _ := filepath.Glob(flag); !named || len(matches) > 0 || strings.ContainsAny(name, `/\`) {
		return "", "", flag, nil
	}
	group, short, grouped := strings.Cut(name, ".")
	if name == "" || path == "" || grouped && (group == "" || short == "") {
		return "", "", "", ql.Errorf(ql.InvalidArgument, "--data %s: write FILE, NAME=FILE or GROUP.NAME=FILE", flag)
	}
	if grouped {
		return group, short, path, nil
	}
	return "", name, path, nil
}

// resolve finds the table that one --data flag fills. If it is none of known,
// the input's table is nil.
func resolve(flag string, known []*schema.Table) (*input, error) {
	group, name, path, err := parseFlag(flag)
	if err != nil {
		return nil, err
	}
	fromFile := name == ""
	if fromFile {
		name = load.TableName(path)
	}
	in := &input{group: group, name: name, paths: []string{path}}
	for _, table := range known {
		spelledOut := fromFile && strings.HasPrefix(filepath.Base(path), table.FullName()+".")
		switch {
		case !spelledOut && (table.Name != name || group != "" && table.Group != group):
		case in.table == nil:
			in.table = table
		case in.table.FullName() != table.FullName():
			return nil, ql.Errorf(ql.InvalidArgument, "--data %s fits both %s and %s; write --data %[2]s=%[4]s", flag, in.table.FullName(), table.FullName(), path)
		}
	}
	if in.table != nil {
		in.group, in.name = in.table.Group, in.table.Name
	} else if in.group == "" {
		in.group = defaultGroup
	}
	return in, nil
}

// inputs is the files of all the --data flags, by table.
type inputs []*input

// openInputs opens the files and infers the schema of each table that is not
// known. Of two known tables with one name, the first counts.
func openInputs(ctx context.Context, flags Flags, known []*schema.Table, status *terminal.Status) (list inputs, err error) {
	for _, flag := range flags.Data {
		in, err := resolve(flag, known)
		if err != nil {
			return nil, err
		}
		if earlier := list.find(in.group, in.name); earlier != nil {
			earlier.paths = append(earlier.paths, in.paths...)
		} else {
			list = append(list, in)
		}
	}
	for _, in := range list {
		if err := in.open(ctx, flags.Load, status); err != nil {
			list.close()
			return nil, err
		}
	}
	return list, nil
}

func (list inputs) find(group, name string) *input {
	if at := slices.IndexFunc(list, func(in *input) bool { return in.group == group && in.name == name }); at >= 0 {
		return list[at]
	}
	return nil
}

func (list inputs) tables() (tables []*schema.Table) {
	for _, in := range list {
		tables = append(tables, in.table)
	}
	return tables
}

func (list inputs) close() {
	for _, in := range list {
		if in.files != nil {
			_ = in.files.Close()
		}
	}
}

func (in *input) open(ctx context.Context, options load.Options, status *terminal.Status) (err error) {
	options.Notice = func(message string) { status.Notef("%s", message) }
	options.Progress = func(p load.Progress) {
		if in.task != nil {
			in.task.Update(p.Done, p.Total)
		}
	}
	for _, path := range in.paths {
		if path != files.Stdin {
			continue
		}
		if options.Stdin, err = files.OpenStdin(ctx); err != nil {
			return err
		}
	}
	if in.files, err = load.Open(ctx, in.paths, options); err != nil || in.table != nil {
		return err
	}
	in.task = status.Start("reading " + in.name)
	defer in.task.End()
	in.table, err = in.files.Infer(ctx, in.group, in.name)
	in.inferred = true
	return err
}

func (in *input) load(ctx context.Context, status *terminal.Status, deliver func(*column.Batch) error) (int64, error) {
	in.task = status.Start("loading " + in.name)
	defer in.task.End()
	return in.files.Load(ctx, in.table, deliver)
}
