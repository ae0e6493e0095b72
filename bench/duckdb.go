package main

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/qlc/qlc/runtime/ql"
)

// duck is a DuckDB instance. It is used through the driver's own interfaces, which
// spares it the locks and conversions of database/sql.
type duck struct {
	connector *duckdb.Connector
	conn      *duckdb.Conn
	dir       string
	// enums lists the columns that are an ENUM in that layout.
	enums []string
}

// openDuck starts an instance with no tables, whose SQL can draw rows of a shape.
func openDuck(ctx context.Context, scratch string, s shape) (*duck, error) {
	dir, err := os.MkdirTemp(scratch, "duckdb-")
	if err != nil {
		return nil, err
	}
	connector, err := duckdb.NewConnector("?autoinstall_known_extensions=false", nil)
	if err != nil {
		return nil, err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return nil, errors.Join(err, connector.Close())
	}
	d := &duck{connector: connector, conn: conn.(*duckdb.Conn), dir: dir}
	err = d.exec(ctx, `SET temp_directory = %s; ATTACH ':memory:' AS "varchar"; ATTACH ':memory:' AS "enum"; ATTACH %s AS checkpointed; %s`,
		sqlString(filepath.Join(dir, "spill")), sqlString(d.file()), diceMacros(s))
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// file holds the checkpointed layout.
func (d *duck) file() string { return filepath.Join(d.dir, "checkpointed.duckdb") }

func (d *duck) Close() error {
	return errors.Join(d.conn.Close(), d.connector.Close(), os.RemoveAll(d.dir))
}

func (d *duck) exec(ctx context.Context, format string, args ...any) error {
	_, err := d.conn.ExecContext(ctx, fmt.Sprintf(format, args...), nil)
	return err
}

func (d *duck) setThreads(ctx context.Context, n int) error {
	return d.exec(ctx, "SET threads = %d", n)
}

func sqlString(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func mentions(sql, column string) bool {
	return regexp.MustCompile(`\b` + column + `\b`).MatchString(sql)
}

// layoutsFor names the databases to try a statement on, each of which holds a copy of
// every table. The ENUM copy differs from the VARCHAR one only in its strings.
func (d *duck) layoutsFor(sql string) []string {
	if slices.ContainsFunc(d.enums, func(column string) bool { return mentions(sql, column) }) {
		return []string{"varchar", "enum", "checkpointed"}
	}
	return []string{"varchar", "checkpointed"}
}

// create stores what a SELECT returns in every layout. To save time, it keeps only
// the columns that are words of the statements to come.
func (d *duck) create(ctx context.Context, name, selection, statements string) error {
	type column struct{ Name, Type string }
	columns, err := duckQuery[column](ctx, d, "SELECT column_name, column_type FROM (DESCRIBE "+selection+")")
	if err != nil {
		return err
	}
	var plain, coded []string
	var enums strings.Builder
	for _, c := range columns {
		if !mentions(statements, c.Name) {
			continue
		}
		plain = append(plain, fmt.Sprintf("%q", c.Name))
		if c.Type != "VARCHAR" {
			coded = append(coded, fmt.Sprintf("%q", c.Name))
			continue
		}
		d.enums = append(d.enums, c.Name)
		fmt.Fprintf(&enums, `CREATE TYPE "enum".%[1]s_%[2]s AS ENUM (SELECT DISTINCT %[2]q FROM "varchar".%[1]s WHERE %[2]q IS NOT NULL ORDER BY 1);`, name, c.Name)
		coded = append(coded, fmt.Sprintf(`%[2]q::"enum".%[1]s_%[2]s AS %[2]q`, name, c.Name))
	}
	// The last statement brings the checkpointed blocks into memory.
	return d.exec(ctx, `CREATE TABLE "varchar".%[1]s AS SELECT %[2]s FROM (%[3]s); %[4]s
		CREATE TABLE "enum".%[1]s AS SELECT %[5]s FROM "varchar".%[1]s;
		CREATE TABLE checkpointed.%[1]s AS FROM "varchar".%[1]s;
		CHECKPOINT checkpointed;
		SELECT max(hash(COLUMNS(*))) FROM checkpointed.%[1]s`,
		name, strings.Join(plain, ", "), selection, enums.String(), strings.Join(coded, ", "))
}

// appendAll adds rows to a table of the default database through DuckDB's appender.
func appendAll[R any](d *duck, name string, rows []R, appendRow func(*duckdb.Appender, *R) error) error {
	appender, err := duckdb.NewAppenderFromConn(d.conn, "", name)
	if err != nil {
		return err
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = appendRow(appender, &rows[i])
	}
	return errors.Join(err, appender.Close())
}

// duckQuery runs a statement once.
func duckQuery[R any](ctx context.Context, d *duck, sql string) ([]R, error) {
	rows, err := d.conn.QueryContext(ctx, sql, nil)
	if err != nil {
		return nil, err
	}
	return collectRows[R](rows)
}

func collectRows[R any](rows driver.Rows) (all []R, err error) {
	err = scanRows(rows, func(row *R) { all = append(all, *row) })
	return all, err
}

// scanRows reads each row into the fields of an R, in their order, and closes rows.
func scanRows[R any](rows driver.Rows, each func(*R)) error {
	defer rows.Close()
	var row R
	var fields []any
	for _, field := range reflect.ValueOf(&row).Elem().Fields() {
		fields = append(fields, field.Addr().Interface())
	}
	values := make([]driver.Value, len(rows.Columns()))
	if len(values) != len(fields) {
		return fmt.Errorf("DuckDB returned %d columns for a %T", len(values), row)
	}
	for {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, value := range values {
			if !assign(fields[i], value) {
				return fmt.Errorf("DuckDB returned a %T for a %T", value, fields[i])
			}
		}
		each(&row)
	}
}

// assign stores value through a pointer, and reports whether their types agree.
func assign(field any, value driver.Value) (ok bool) {
	switch field := field.(type) {
	case *int64:
		switch value := value.(type) {
		case int32:
			*field, ok = int64(value), true
		case int64:
			*field, ok = value, true
		case *big.Int:
			*field, ok = value.Int64(), value.IsInt64()
		}
	case *float64:
		*field, ok = value.(float64)
	case *bool:
		*field, ok = value.(bool)
	case *string:
		*field, ok = value.(string)
	case *time.Time:
		*field, ok = value.(time.Time)
	case *ql.Null[int64]:
		ok = assignNull(field, value)
	case *ql.Null[float64]:
		ok = assignNull(field, value)
	case *ql.Null[string]:
		ok = assignNull(field, value)
	case *ql.Null[time.Time]:
		ok = assignNull(field, value)
	}
	return ok
}

func assignNull[T any](field *ql.Null[T], value driver.Value) bool {
	*field = ql.Null[T]{Valid: value != nil}
	return value == nil || assign(&field.V, value)
}
