package run

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/qlc/qlc"
	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/emit"
	"github.com/qlc/qlc/internal/bind"
	"github.com/qlc/qlc/internal/build"
	"github.com/qlc/qlc/internal/data"
	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/internal/project"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/runtime/ql"
)

// Input says which queries are meant, with which tables and parameters.
type Input struct {
	// Paths names .ql files or their folders. Without any, Text holds the queries.
	Paths []string
	Text  string
	// Query names the one query to take, or is empty for all.
	Query string
	Data  data.Flags

	Params bind.Values
	// ParamsFile, if not empty, names a JSON object of more parameters.
	ParamsFile string
	// Now is the zero time for the clock's.
	Now time.Time
}

var dataName = regexp.MustCompile(`(?i)^\S+\.(csv|tsv|json|jsonl|parquet|gz)$`)

func (in Input) templates(ctx context.Context) (list []compiler.File, err error) {
	if len(in.Paths) == 0 {
		return []compiler.File{{Name: "query", Text: []byte(in.Text)}}, nil
	}
	for _, path := range in.Paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			found, err := project.Templates(path)
			if err != nil {
				return nil, err
			}
			list = append(list, found...)
			continue
		} else if dataName.MatchString(path) {
			return nil, ql.Errorf(ql.InvalidArgument, `%s looks like data; write --data %[1]s -e "SELECT ..."`, path)
		}
		name, text, err := files.Read(ctx, path)
		if err != nil && strings.Contains(strings.ToUpper(path), "SELECT ") {
			return nil, ql.Errorf(ql.InvalidArgument, "a query on the command line goes after -e")
		} else if err != nil {
			return nil, err
		}
		list = append(list, compiler.File{Name: name, Text: text})
	}
	return list, nil
}

func (in Input) params(ctx context.Context) (*bind.Values, error) {
	values := in.Params
	if in.ParamsFile == "" {
		return &values, nil
	}
	name, text, err := files.Read(ctx, in.ParamsFile)
	if err != nil {
		return nil, err
	}
	return &values, values.AddFile(name, text)
}

// session is an Input that has been checked. The caller must close its tables.
type session struct {
	in      Input
	params  *bind.Values
	tables  *data.Tables
	queries []*check.Query
}

func open(ctx context.Context, in Input, status *terminal.Status) (*session, error) {
	templates, err := in.templates(ctx)
	if err != nil {
		return nil, err
	}
	s := &session{in: in}
	if s.params, err = in.params(ctx); err != nil {
		return nil, err
	}
	if s.tables, err = data.Open(ctx, in.Data, templates, status); err != nil {
		return nil, err
	}
	if err := s.check(templates, status); err != nil {
		s.tables.Close()
		return nil, err
	}
	return s, nil
}

func (s *session) check(templates []compiler.File, status *terminal.Status) error {
	unit, mistakes := compiler.Check(compiler.Input{Files: templates, SchemaPaths: s.in.Data.Schemas, Tables: s.tables.Found()})
	if len(mistakes) > 0 {
		if len(unit.Tables) == 0 && len(s.in.Data.Schemas) == 0 {
			status.Notef("there is no table to read; --data FILE, --db DIR or --banyandb HOST:PORT names some")
		}
		return diag.List(mistakes)
	}
	for _, file := range unit.Files {
		s.queries = append(s.queries, file.Queries...)
	}
	if err := s.choose(s.in.Query); err != nil {
		return err
	}
	return s.params.CheckUsed(s.queries)
}

func (s *session) choose(name string) error {
	if len(s.queries) == 0 {
		return ql.Errorf(ql.InvalidArgument, "there is no query to run; write a SELECT")
	}
	if name == "" {
		return nil
	}
	var names []string
	for _, query := range s.queries {
		names = append(names, query.Name)
	}
	at := slices.Index(names, name)
	if at < 0 {
		return ql.Errorf(ql.InvalidArgument, "no query is named %s; there are %s", name, strings.Join(names, ", "))
	}
	s.queries = s.queries[at : at+1]
	return nil
}

// generate emits the queries as "qlc compile" does, without the code that appends rows.
func (s *session) generate(pkg string, taken map[string]bool) (*emit.Output, error) {
	return project.Generate(emit.Input{Package: pkg, Taken: taken}, []compiler.CheckedFile{{Name: "queries.ql", Queries: s.queries}})
}

const mainFile = `package main

import (
	qlcrunner "github.com/qlc/qlc/internal/runner"
	qlcsource "github.com/qlc/qlc/internal/runner/%s"
)

func main() { qlcrunner.Main(qlcsource.Open, %s) }
`

// binary returns the runner whose functions are the session's queries, in order.
func (s *session) binary(ctx context.Context, status *terminal.Status) (string, error) {
	output, err := s.generate("main", map[string]bool{"main": true, "qlcrunner": true, "qlcsource": true})
	if err != nil {
		return "", err
	}
	var funcs []string
	for _, query := range s.queries {
		funcs = append(funcs, output.Funcs[query.Name])
	}
	source := "stored"
	if s.in.Data.Address != "" {
		source = "cluster"
	}
	code := map[string][]byte{"main.go": fmt.Appendf(nil, mainFile, source, strings.Join(funcs, ", "))}
	for _, file := range output.Files {
		code[file.Name] = file.Text
	}
	task := status.Start("building with Go; the first build is the slow one")
	defer task.End()
	return build.Program{Module: qlc.Source, Files: code}.Binary(ctx)
}
