package querycase

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/oracle"
)

// The members of a case's archive. A table's rows are in GROUP.NAME.rows.
const (
	schemaMember   = "schema.ql"
	queriesMember  = "queries.ql"
	bindingsMember = "bindings"
	nowMember      = "now"
	answersMember  = "answers"
	rowsSuffix     = ".rows"

	flushLine = "flush"
)

// Parse reads a case from a txtar archive.
func Parse(name string, data []byte) (*Case, error) {
	archive := txtar.Parse(data)
	c := &Case{Name: name, Comment: string(archive.Comment), Rows: map[string]Segments{}}
	for _, member := range archive.Files {
		var err error
		text := string(member.Data)
		switch table, isRows := strings.CutSuffix(member.Name, rowsSuffix); {
		case isRows:
			c.Rows[table], err = parseRows(text)
		case member.Name == schemaMember:
			c.Schema = text
		case member.Name == queriesMember:
			c.Queries = splitQueries(text)
		case member.Name == bindingsMember:
			err = c.parseBindings(text)
		case member.Name == nowMember:
			c.Now, err = time.Parse(time.RFC3339Nano, strings.TrimSpace(text))
		case member.Name != answersMember:
			err = fmt.Errorf("a case has no such member")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", name, member.Name, err)
		}
	}
	return c, nil
}

func parseRows(text string) (Segments, error) {
	segments := Segments{nil}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == flushLine {
			segments = append(segments, nil)
			continue
		}
		var row cell.Row
		if err := row.UnmarshalText([]byte(line)); err != nil {
			return nil, err
		}
		last := len(segments) - 1
		segments[last] = append(segments[last], row)
	}
	return segments, nil
}

var nameComment = regexp.MustCompile(`(?m)^-- name: (\S+)`)

func splitQueries(text string) []Query {
	var queries []Query
	for _, at := range slices.Backward(nameComment.FindAllStringSubmatchIndex(text, -1)) {
		queries = append(queries, Query{Name: text[at[2]:at[3]], Text: strings.TrimSpace(text[at[0]:]) + "\n"})
		text = text[:at[0]]
	}
	slices.Reverse(queries)
	return queries
}

// parseBindings reads lines such as: QueryName low=1 name="x".
func (c *Case) parseBindings(text string) error {
	for line := range strings.Lines(text) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		at := slices.IndexFunc(c.Queries, func(q Query) bool { return q.Name == name })
		if at < 0 {
			return fmt.Errorf("no query %q precedes it", name)
		}
		binding := oracle.Binding{}
		for rest != "" {
			key, value, _ := strings.Cut(strings.TrimSpace(rest), "=")
			var err error
			if binding[key], rest, err = cell.Cut(value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		c.Queries[at].Bindings = append(c.Queries[at].Bindings, binding)
	}
	return nil
}

// Title spells one execution of q as a line of the bindings member.
func Title(q Query, binding oracle.Binding) string {
	title := q.Name
	for _, key := range slices.Sorted(maps.Keys(binding)) {
		title += " " + key + "=" + cell.Format(binding[key])
	}
	return title
}

// Archive writes c as Parse reads it, with the oracle's answers.
func (c *Case) Archive() ([]byte, error) {
	archive := &txtar.Archive{Comment: []byte(c.Comment)}
	add := func(name string, data []byte) {
		if len(data) > 0 {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
		}
	}
	add(schemaMember, []byte(c.Schema))
	for _, table := range slices.Sorted(maps.Keys(c.Rows)) {
		var rows []byte
		for i, segment := range c.Rows[table] {
			if i > 0 {
				rows = fmt.Appendln(rows, flushLine)
			}
			for _, row := range segment {
				rows = fmt.Appendln(rows, row)
			}
		}
		add(table+rowsSuffix, rows)
	}
	if !c.Now.IsZero() {
		add(nowMember, fmt.Appendln(nil, cell.Format(c.Now)))
	}
	add(queriesMember, []byte(c.QueryText()))
	var bindings, answers []byte
	for _, q := range c.Queries {
		for _, binding := range q.Runs() {
			outcome, err := c.Expect(q, binding)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			if binding != nil {
				bindings = fmt.Appendln(bindings, Title(q, binding))
			}
			answers = fmt.Appendf(answers, "%s\n%q\n%s\n", Title(q, binding), outcome.Columns, outcome)
		}
	}
	add(bindingsMember, bindings)
	add(answersMember, bytes.TrimSuffix(answers, []byte("\n")))
	return txtar.Format(archive), nil
}

// ReadDir reads the cases of a folder's .txtar files.
func ReadDir(dir string) ([]*Case, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if err != nil {
		return nil, err
	}
	cases := make([]*Case, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if cases[i], err = Parse(strings.TrimSuffix(filepath.Base(path), ".txtar"), data); err != nil {
			return nil, err
		}
	}
	return cases, nil
}
