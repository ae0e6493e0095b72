// Package queries holds the benchmark's templates and the code generated from them.
//
// The comment under a template's name describes it in the report. DuckDB runs the
// same text, unless a comment line that starts with "DuckDB:" gives its spelling.
package queries

import _ "embed" // for Templates

//go:generate go tool qlc compile

// Templates is the text of queries.ql.
//
//go:embed queries.ql
var Templates string

// RequestTemplates is the text of requests.ql.
//
//go:embed requests.ql
var RequestTemplates string

// Schema is the text of schema.ql.
//
//go:embed schema.ql
var Schema string
