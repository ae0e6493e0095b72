// Package compiler runs qlc's front end: it parses .ql files, gathers their
// tables and checks their queries.
package compiler

import (
	"slices"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// File is a .ql file. Messages use its Name, and so does its only query if that has none.
type File struct {
	Name string
	Text []byte
}

// Input is what is compiled together.
type Input struct {
	Files []File
	// SchemaPaths names .ql, .json and .yaml files, or folders of them. Only their
	// tables are read.
	SchemaPaths []string
	// Tables holds inferred or live tables. A declared table of the same group and name wins.
	Tables []*schema.Table
}

// Unit is a checked Input.
type Unit struct {
	// Tables holds every known table, and Declared those from CREATE or a schema file.
	Tables, Declared []*schema.Table
	// Files has one entry for each of the Input's.
	Files []CheckedFile
}

// CheckedFile holds the queries of one File.
type CheckedFile struct {
	Name    string
	Queries []*check.Query
}

// Check returns every mistake in the input, in order of file and position. The
// Unit is never nil, and holds the queries that have no mistake of their own.
func Check(in Input) (*Unit, []diag.Diagnostic) {
	tables, files, mistakes := declare(in)
	unit := &Unit{Declared: slices.Clip(tables.Tables())}
	tables.Supply(in.Tables)
	unit.Tables = tables.Tables()

	queries, wrong := check.Files(files, tables)
	for i, file := range in.Files {
		unit.Files = append(unit.Files, CheckedFile{Name: file.Name, Queries: queries[i]})
	}
	mistakes = append(mistakes, wrong...)
	diag.Sort(mistakes)
	return unit, mistakes
}

// Declared returns the tables that the input's CREATE statements and schema files
// declare, with the mistakes in those and all syntax errors. It checks no query.
func Declared(in Input) ([]*schema.Table, []diag.Diagnostic) {
	tables, _, mistakes := declare(in)
	diag.Sort(mistakes)
	return tables.Tables(), mistakes
}

func declare(in Input) (tables *catalog.Catalog, files []*syntax.File, mistakes []diag.Diagnostic) {
	tables = new(catalog.Catalog)
	var names []string
	for _, file := range in.Files {
		parsed, wrong := tables.Parse(file.Name, file.Text)
		files, names, mistakes = append(files, parsed), append(names, file.Name), append(mistakes, wrong...)
	}
	return tables, files, append(mistakes, tables.Read(in.SchemaPaths, names)...)
}
