package main

import (
	"context"
	"database/sql/driver"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"runtime"
	"strings"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
)

// A query is a generated function with its parameters, and the same for DuckDB.
type query struct {
	name, about, table string
	ordered            bool

	// run calls the generated function. It keeps the result only if asked to, so
	// that boxing it is not timed.
	run func(ctx context.Context, src ql.Source, opts []ql.Option, keep *answer) error

	sql  string
	args []driver.NamedValue
	// read builds from DuckDB's rows what the generated function returns.
	read func(rows driver.Rows, keep *answer) error
}

// with marks one of several bindings of a template.
func (q query) with(suffix, about string) query {
	q.name += "/" + suffix
	q.about += ", " + about
	return q
}

func many[R any](f func(context.Context, ql.Source, ...ql.Option) ([]R, error)) query {
	return returning(templateOf(f, struct{}{}), f)
}

func manyWith[P, R any](f func(context.Context, ql.Source, P, ...ql.Option) ([]R, error), params P) query {
	return returning(templateOf(f, params), func(ctx context.Context, src ql.Source, opts ...ql.Option) ([]R, error) {
		return f(ctx, src, params, opts...)
	})
}

func one[R any](f func(context.Context, ql.Source, ...ql.Option) (R, error)) query {
	return returningOne(templateOf(f, struct{}{}), f)
}

func oneWith[P, R any](f func(context.Context, ql.Source, P, ...ql.Option) (R, error), params P) query {
	return returningOne(templateOf(f, params), func(ctx context.Context, src ql.Source, opts ...ql.Option) (R, error) {
		return f(ctx, src, params, opts...)
	})
}

func returning[R any](q query, f func(context.Context, ql.Source, ...ql.Option) ([]R, error)) query {
	q.run = func(ctx context.Context, src ql.Source, opts []ql.Option, keep *answer) error {
		rows, err := f(ctx, src, opts...)
		keepRows(keep, rows)
		return err
	}
	q.read = readAll[R]
	return q
}

func returningOne[R any](q query, f func(context.Context, ql.Source, ...ql.Option) (R, error)) query {
	q.run = func(ctx context.Context, src ql.Source, opts []ql.Option, keep *answer) error {
		row, err := f(ctx, src, opts...)
		keepRow(keep, &row)
		return err
	}
	q.read = readAll[R]
	return q
}

func readAll[R any](rows driver.Rows, keep *answer) error {
	all, err := collectRows[R](rows)
	keepRows(keep, all)
	return err
}

// streamed visits the rows in time order. DuckDB keeps the order of insertion, so
// it is not asked to sort.
func streamed[R any](f func(context.Context, ql.Source, ...ql.Option) iter.Seq2[R, error]) query {
	q := templateOf(f, struct{}{})
	q.ordered = true
	q.run = func(ctx context.Context, src ql.Source, opts []ql.Option, keep *answer) error {
		for row, err := range f(ctx, src, opts...) {
			if err != nil {
				return err
			}
			keepRow(keep, &row)
		}
		return nil
	}
	q.read = func(rows driver.Rows, keep *answer) error {
		return scanRows(rows, func(row *R) { keepRow(keep, row) })
	}
	return q
}

// templateOf finds the template that a function was generated from, and binds
// params to DuckDB's spelling of it.
func templateOf(function, params any) query {
	path := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	name := path[strings.LastIndex(path, ".")+1:]
	parts := regexp.MustCompile(`-- name: ` + name + ` :\w+\n-- (.*)\n(?:-- DuckDB: (.*)\n)?([^;]*\bFROM (\w+)[^;]*);`).FindStringSubmatch(queries.Templates + queries.RequestTemplates)
	if parts == nil {
		panic("the queries folder has no template " + name + " with one line that describes it")
	}
	q := query{name: name, about: parts[1], sql: parts[3], table: parts[4], ordered: strings.Contains(parts[3], "ORDER BY")}
	if parts[2] != "" {
		q.sql = parts[2]
	}
	for field, value := range reflect.ValueOf(params).Fields() {
		q.sql = regexp.MustCompile(`@`+field.Tag.Get("json")+`\b`).ReplaceAllLiteralString(q.sql, q.bind(value))
	}
	return q
}

// bind adds an argument, or one for each item of a slice, and returns the placeholders.
func (q *query) bind(value reflect.Value) string {
	if value.Kind() == reflect.Slice {
		var placeholders []string
		for i := range value.Len() {
			placeholders = append(placeholders, q.bind(value.Index(i)))
		}
		return strings.Join(placeholders, ", ")
	}
	q.args = append(q.args, driver.NamedValue{Ordinal: len(q.args) + 1, Value: value.Interface()})
	return fmt.Sprint("$", len(q.args))
}
