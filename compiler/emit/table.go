package emit

import (
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/runtime/schema"
)

// printTables prints typed appends. A table whose name is in several groups gets its group's too.
func (p *pkg) printTables(f *jen.File, tables []*schema.Table) {
	groups := map[string]int{}
	for _, t := range tables {
		groups[t.Name]++
	}
	for _, t := range tables {
		name := t.Name
		if groups[t.Name] > 1 {
			name = t.FullName()
		}
		p.printTable(f, t, p.names.take(exportedName(name)))
	}
}

func (p *pkg) printTable(f *jen.File, t *schema.Table, row string) {
	handle, open, definition := p.names.take(row+"Table"), p.names.take("Open"+row), p.names.take(unexported(row)+"Schema")
	members := []member{{name: "time", typ: schema.Timestamp}}
	for _, c := range t.Columns {
		members = append(members, member{name: c.Name, typ: c.Type, nullable: !c.NotNull})
	}
	f.Add(comment(row + " is a row of " + oneLine(t.FullName()) + "."))
	f.Type().Id(row).Add(hostStruct(members)).Line()
	f.Add(comment(handle + " appends typed rows to " + oneLine(t.FullName()) + "."))
	f.Type().Id(handle).Struct(jen.Op("*").Qual(tablePath, "Table")).Line()
	f.Add(comment(open + " returns the table, which it creates in db if need be."))
	f.Func().Id(open).Params(jen.Id("db").Op("*").Qual(tablePath, "DB")).Params(jen.Op("*").Id(handle), jen.Error()).Block(
		jen.List(jen.Id("t"), jen.Err()).Op(":=").Id("db").Dot("Table").Call(jen.Op("&").Id(definition)),
		jen.If(jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Op("&").Id(handle).Values(jen.Id("t")), jen.Nil()),
	).Line()
	f.Add(comment("Append adds all the rows, or none."))
	f.Func().Params(jen.Id("t").Op("*").Id(handle)).Id("Append").Params(jen.Id("rows").Op("...").Id(row)).Error().Block(
		jen.Return(jen.Id("t").Dot("Table").Dot("Append").Call(
			jen.Func().Params(jen.Id("b").Op("*").Qual(columnPath, "Batch")).Block(p.appendRows(members)...))),
	).Line()
	f.Var().Id(definition).Op("=").Add(functions{}.data(reflect.ValueOf(t))).Line()
}

func (p *pkg) appendRows(members []member) []jen.Code {
	locals := p.locals("b", "i", "t", "row", "rows")
	var setup []jen.Code
	body := []jen.Code{jen.Id("row").Op(":=").Op("&").Id("rows").Index(jen.Id("i"))}
	for i, m := range members {
		builder, source := locals.take(localName(m.name)+"Column"), jen.Id("b").Dot("Time").Call()
		if i > 0 {
			source = jen.Id("b").Dot("Column").Call(jen.Lit(i - 1))
		}
		setup = append(setup, jen.Id(builder).Op(":=").Add(source))
		field := func() *jen.Statement { return jen.Id("row").Dot(m.goName) }
		add := jen.Id(builder).Dot(hostTypes[m.typ].appender)
		if m.nullable {
			body = append(body, jen.If(field().Dot("Valid")).Block(add.Call(field().Dot("V"))).Else().Block(jen.Id(builder).Dot("AppendNull").Call()))
		} else {
			body = append(body, add.Call(field()))
		}
	}
	return append(setup, jen.For(jen.Id("i").Op(":=").Range().Id("rows")).Block(body...))
}
