package syntax_test

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/qlc/qlc/compiler/syntax"
)

// show prints a node compactly, without spans and zero fields. Names in columns exist.
func show(node any, columns ...string) string {
	exists := func(name string) bool { return strings.Contains(" "+strings.Join(columns, " ")+" ", " "+name+" ") }
	switch node := node.(type) {
	case *syntax.Arith:
		resolved, mistake := node.Resolve(exists)
		if mistake != nil {
			return mistake.Error()
		}
		return show(resolved, columns...)
	case *syntax.Column:
		if node.HasRole {
			return "<" + node.Name + "::" + node.Role.String() + ">"
		}
		return "<" + node.Name + ">"
	case *syntax.Int:
		return fmt.Sprint(node.Value)
	case *syntax.String:
		return fmt.Sprintf("%c%+q", node.Quote, node.Value)
	case *syntax.Binary:
		return "(" + show(node.Left, columns...) + " " + node.Op.String() + " " + show(node.Right, columns...) + ")"
	case *syntax.Unary:
		return "(" + node.Op.String() + " " + show(node.X, columns...) + ")"
	case syntax.Name:
		return node.Text
	case syntax.Item:
		if node.Alias == nil {
			return show(node.Expr, columns...)
		}
	}
	var parts []string
	switch value := reflect.ValueOf(node); value.Kind() {
	case reflect.Pointer:
		return show(value.Elem().Interface(), columns...)
	case reflect.Slice:
		for _, element := range value.Seq2() {
			parts = append(parts, show(element.Interface(), columns...))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for field, content := range value.Fields() {
			if field.Name != "Span" && !content.IsZero() {
				parts = append(parts, field.Name+":"+show(content.Interface(), columns...))
			}
		}
		return value.Type().Name() + "{" + strings.Join(parts, " ") + "}"
	}
	return fmt.Sprint(node)
}
