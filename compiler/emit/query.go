package emit

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/recipe"
)

// query prints one query.
type query struct {
	*recipe.Recipe
	pkg *pkg
	// These are the names that the query declares in its package.
	function, params, row, plan, state string
}

func (p *pkg) nameQuery(q *query) {
	q.row, q.plan = p.names.take(q.function+"Row"), p.names.take(unexported(q.function)+"Plan")
	if len(q.Query.Params) > 0 {
		q.params = p.names.take(q.function + "Params")
	}
	if len(q.Updates) > 0 {
		q.state = p.names.take(unexported(q.function) + "State")
	}
}

// locals returns the namespace of one of the query's functions.
func (q *query) locals() *namespace { return q.pkg.locals("b", "i", "n", "rows", q.state) }

func (q *query) print(f *jen.File) {
	var params, outputs []member
	for _, p := range q.Query.Params {
		params = append(params, member{name: p.Name, typ: p.Type, nullable: p.Nullable, list: p.List})
	}
	for _, o := range q.Query.Outputs {
		outputs = append(outputs, member{name: o.Name, typ: o.Expr.Type, nullable: o.Expr.Nullable})
	}
	if q.params != "" {
		f.Add(comment(q.params + " holds the parameters of " + q.function + "."))
		f.Type().Id(q.params).Add(hostStruct(params)).Line()
	}
	f.Add(comment(q.row + " is a row of " + q.function + "."))
	f.Type().Id(q.row).Add(hostStruct(outputs)).Line()
	fill := q.pkg.names.take(unexported(q.function) + "Rows")
	f.Add(q.entryPoint(params, fill)).Line()
	loops := q.printPlan(f)
	for _, loop := range loops {
		f.Add(loop).Line()
	}
	f.Add(q.fillRows(fill, outputs)).Line()
}

// entryPoint prints the function that hosts call.
func (q *query) entryPoint(params []member, fill string) jen.Code {
	signature := []jen.Code{jen.Id("ctx").Qual("context", "Context"), jen.Id("src").Qual(qlPath, "Source")}
	bindings := jen.Nil()
	if q.params != "" {
		signature = append(signature, jen.Id("p").Id(q.params))
		bindings = jen.Index().Qual(qlPath, "Value").CustomFunc(eachOnALine, func(g *jen.Group) {
			for _, p := range params {
				g.Add(binding(p))
			}
		})
	}
	signature = append(signature, jen.Id("opts").Op("...").Qual(qlPath, "Option"))
	run, results := "Many", jen.Params(jen.Index().Id(q.row), jen.Error())
	switch q.Query.Returns {
	case check.One:
		run, results = "One", jen.Params(jen.Id(q.row), jen.Error())
	case check.Iter:
		run, results = "Iter", jen.Qual("iter", "Seq2").Types(jen.Id(q.row), jen.Error())
	}
	doc := q.Query.Doc
	if len(doc) == 0 {
		doc = []string{q.function + " runs this query:"}
	}
	return comment(slices.Concat(doc, []string{""}, quoted(q.Query.Text))...).Line().
		Func().Id(q.function).Params(signature...).Add(results).Block(
		jen.Return(jen.Qual(kernelPath, run).Call(jen.Id("ctx"), jen.Id("src"), jen.Op("&").Id(q.plan), jen.Id(fill), bindings, jen.Id("opts"))))
}

func binding(p member) jen.Code {
	binder := hostTypes[p.typ].binder
	if p.list {
		binder += "List"
	}
	if p.nullable {
		return jen.Qual(kernelPath, "Optional").Call(jen.Id("p").Dot(p.goName), jen.Qual(kernelPath, binder))
	}
	return jen.Qual(kernelPath, binder).Call(jen.Id("p").Dot(p.goName))
}

// printPlan prints the plan, and returns the loops that it names.
func (q *query) printPlan(f *jen.File) (loops []jen.Code) {
	named := functions{}
	for _, loop := range q.Loops {
		name := q.pkg.names.take(unexported(q.function) + loop.Purpose + strconv.Itoa(int(loop.Vector)))
		field := &q.Plan.Vectors[loop.Vector-1].Loop
		if loop.Probe {
			field = &q.Plan.Vectors[loop.Vector-1].TakesFirstArm
		}
		named.set(reflect.ValueOf(field), jen.Id(name))
		loops = append(loops, q.vectorLoop(name, loop))
	}
	if len(q.Updates) > 0 {
		name := q.pkg.names.take(unexported(q.function) + "Accumulate")
		named.set(reflect.ValueOf(&q.Plan.Accumulate), jen.Id(name))
		loops = append(loops, q.accumulate(name))
	}
	for id, m := range q.Matchers {
		named.set(reflect.ValueOf(&q.Plan.Tests[id-1].Matcher), jen.Qual(analyzerPath, "Matcher").Call(jen.Lit(m.IndexAnalyzer), jen.Lit(m.QueryAnalyzer), jen.Lit(m.All)))
	}
	if q.NeedsZones {
		f.Anon("time/tzdata")
	}
	f.Var().Id(q.plan).Op("=").Add(named.data(reflect.ValueOf(&q.Plan))).Line()
	return loops
}

// fillRows prints the function that turns a block of the result into the host's rows.
func (q *query) fillRows(name string, outputs []member) jen.Code {
	l := q.newLoop(&recipe.Variant{})
	row := l.named("row", combine(jen.Op("&").Id("rows").Index(l.row.code), l.row))
	for i, output := range outputs {
		id, method := q.Results[i], vectorKind(output.typ)
		if output.typ.IsTerm() {
			method = "ResultTexts"
		}
		data := fromStored(output.typ, l.element(method, id, localName(output.name)))
		if convert := hostTypes[output.typ].convert; convert != nil {
			data = call(convert, data)
		}
		if output.nullable {
			data = call(jen.Qual(kernelPath, "Nullable"), data, l.element("Nulls", id, localName(output.name)+"Null"))
		}
		l.add(store(row.field(output.goName), "=", data))
	}
	return jen.Func().Id(name).Params(blockParam(), jen.Id("rows").Index().Id(q.row)).Block(l.statements()...)
}
