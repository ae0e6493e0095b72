package driver

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// invoke calls a generated function of any shape. The rows that an iterator yields
// before an error are returned with it.
func invoke(ctx context.Context, function any, source ql.Source, params cell.Row, options ...ql.Option) (rows []cell.Row, err error) {
	f := reflect.ValueOf(function)
	args := []reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(source)}
	if len(params) > 0 {
		p := reflect.New(f.Type().In(2)).Elem()
		for i, v := range params {
			if err := set(p.Field(i), v); err != nil {
				return nil, fmt.Errorf("parameter %s: %w", p.Type().Field(i).Name, err)
			}
		}
		args = append(args, p)
	}
	results := f.CallSlice(append(args, reflect.ValueOf(options)))
	if len(results) == 1 {
		for row, failure := range results[0].Seq2() {
			if !failure.IsNil() {
				return rows, failure.Interface().(error)
			}
			rows = append(rows, cells(row))
		}
		return rows, nil
	}
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	if results[0].Kind() == reflect.Struct {
		return []cell.Row{cells(results[0])}, nil
	}
	for _, row := range results[0].Seq2() {
		rows = append(rows, cells(row))
	}
	return rows, nil
}

func isNullable(v reflect.Value) bool { return strings.HasPrefix(v.Type().Name(), "Null[") }

func set(field reflect.Value, v cell.Value) error {
	if isNullable(field) {
		if v == nil {
			return nil
		}
		field.FieldByName("Valid").SetBool(true)
		field = field.FieldByName("V")
	}
	if binary, ok := v.(cell.Binary); ok {
		v = []byte(binary)
	}
	if reflect.TypeOf(v) != field.Type() {
		return fmt.Errorf("its type is %s, which does not take %s", field.Type(), cell.Format(v))
	}
	field.Set(reflect.ValueOf(v))
	return nil
}

func cells(row reflect.Value) cell.Row {
	values := make(cell.Row, row.NumField())
	for i := range values {
		field := row.Field(i)
		if isNullable(field) {
			if !field.FieldByName("Valid").Bool() {
				continue
			}
			field = field.FieldByName("V")
		}
		values[i] = field.Interface()
		if binary, ok := values[i].([]byte); ok {
			values[i] = cell.Binary(binary)
		}
	}
	return values
}
