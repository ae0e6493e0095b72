package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// accumulate prints a group's state, and the loop that adds rows to it.
func (q *query) accumulate(name string) jen.Code {
	var fields []jen.Code
	fieldNames, names := newNamespace(), make([]string, len(q.Updates))
	for i, update := range q.Updates {
		names[i] = fieldNames.take(localName(update.Lane.Text))
		fields = append(fields, jen.Id(names[i]).Qual(kernelPath, stateType(update.Lane)))
	}
	loops := q.loopFunctions(name, "adds each row to its group.", q.UpdateVariants, func(l *loop) {
		l.inStrips, l.overSlots = true, true
		states := l.hoist("states", call(jen.Qual(kernelPath, "States").Types(jen.Id(q.state)), l.block))
		slot := l.column("slots", l.block.method("Slots"))
		// Arguments come first, so that the updates stand together.
		arguments := make([]value, len(q.Updates))
		for i, update := range q.Updates {
			if update.Node != nil {
				arguments[i] = l.operand(update.Node)
			}
		}
		state := l.named("state", combine(jen.Op("&").Add(states.index(slot).code), states, slot))
		for i, update := range q.Updates {
			l.add(q.updateLane(l, update, state.field(names[i]), arguments[i]))
		}
	})
	return jen.Type().Id(q.state).Struct(fields...).Line().Line().Add(loops)
}

func stateType(lane *kernel.Lane) string {
	if lane.Op == kernel.Sums && lane.Type == schema.Float {
		return "FloatSum"
	}
	return [...]string{kernel.Counts: "Count", kernel.Sums: "IntSum", kernel.Min: "Least", kernel.Max: "Greatest"}[lane.Op]
}

func (q *query) updateLane(l *loop, update recipe.Update, field *expr, v value) statement {
	var add *expr
	switch lane := update.Lane; {
	case update.Node == nil && !q.Plan.CountsRows:
		return store(field, "=", number(1))
	case lane.Op == kernel.Counts && (update.Node == nil || v.null == no):
		return effect(jen.Add(field.code).Op("++"), field)
	case lane.Op == kernel.Sums && l.variant.Addends[update.Node]:
		add = field.method("AddSmall", pick(lane.Type, v.null, zero(lane.Type), v.data))
	case lane.Op == kernel.Counts:
		return store(field, "+=", callScalar("Bit", not(v.null)))
	case lane.Op == kernel.Sums:
		add = field.method("Add", pick(lane.Type, v.null, zero(lane.Type), v.data))
	case lane.Type == schema.Float && update.Node.Kind == recipe.ReadVector:
		add = field.method("Add", l.element("FloatKeys", update.Node.Vector, localName(update.Node.Name)+"Key"), v.null)
	default:
		add = field.method("Add", asInt(lane.Type, v.data), v.null)
	}
	return effect(add.code, add)
}
