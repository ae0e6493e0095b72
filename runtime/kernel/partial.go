package kernel

import (
	"cmp"
	"context"
	"slices"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Identity implements ql.Query.
func (p *Plan) Identity() (name, fingerprint string) { return p.Name, p.Fingerprint }

// Serve implements ql.Query.
func (p *Plan) Serve(ctx context.Context, src ql.Source, bindings []ql.Value, inTimeOrder bool, yield func(*ql.Partial) error, opts ...ql.Option) error {
	partial := ql.Partial{Vectors: make([]ql.Vector, len(p.Outputs))}
	how := mode{streams: inTimeOrder, export: func(g *groupTable) { g.export(yield) }}
	return newExecution(ctx, p, bindings, opts).run(src, how, func(b *Block) bool {
		partial.Rows = b.n
		for i, id := range p.Outputs {
			partial.Vectors[i] = b.strict(id).exportClean(p.vector(id).Type)
		}
		if b.w.err == nil {
			b.w.fail(yield(&partial))
		}
		return b.w.err == nil
	})
}

// exportClean is export without the leftovers in NULL rows, which may be another query's.
func (v *vector) exportClean(t schema.Type) ql.Vector {
	if !t.IsTerm() {
		v.blank(0)
		return v.export(t)
	}
	for i, null := range v.nulls {
		if null {
			v.texts[i] = ""
		}
	}
	return v.export(t)
}

// partialColumn is the type of one vector of a Partial.
type partialColumn struct {
	typ      schema.Type
	nullable bool
}

// partialColumns returns what the given part of a Partial holds, or nil if there is none.
func (p *Plan) partialColumns(part int) []partialColumn {
	ids := p.Keys
	if !p.Grouped {
		ids = p.Outputs
	}
	columns := make([]partialColumn, len(ids))
	for i, id := range ids {
		columns[i] = partialColumn{p.vector(id).Type, p.vector(id).Nullable}
	}
	switch {
	case part == 0:
	case part < 0 || part >= len(p.Lanes) || p.Lanes[part].Words() > 0:
		return nil
	default:
		return append(columns, partialColumn{p.Lanes[part].Type, true})
	}
	for _, lane := range p.Lanes {
		for range lane.Words() {
			columns = append(columns, partialColumn{lane.Type, lane.Op >= Min})
		}
	}
	return columns
}

// export yields the groups as partial states.
func (g *groupTable) export(yield func(*ql.Partial) error) {
	w, plan := g.w, g.w.x.plan
	reader := w.readKeys(&g.index, len(g.keys))
	defer reader.free()
	var partial ql.Partial
	begin := func(part int, slots []int64) {
		partial = ql.Partial{Part: part, Rows: len(slots), Vectors: partial.Vectors[:0]}
		for k, key := range reader.read(slots) {
			coder := &g.keyCoders[k]
			coder.decode(key, &coder.codes)
			partial.Vectors = append(partial.Vectors, coder.codes.exportClean(coder.typ))
		}
	}
	var laneWords scratch.Buffer[int64]
	w.fail(laneWords.Resize(&w.x.budget, int(g.stride)*blockRows))
	defer laneWords.Free(&w.x.budget)
	g.eachSlots(&g.entries, func(slots []int64) {
		begin(0, slots)
		for i, lane := range plan.Lanes {
			for word := range int64(lane.Words()) {
				v := values{ints: laneWords.Data[(g.offsets[i]+word)*blockRows:][:len(slots)]}
				g.readWords(i, word, slots, v.ints)
				v.nulls = g.emptyExtremes(i, slots)
				partial.Vectors = append(partial.Vectors, v.export(lane.Type))
			}
		}
		w.fail(yield(&partial))
	})
	for i, c := range g.collections {
		if c == nil || w.err != nil {
			continue
		}
		coder := &g.laneCoders[i]
		c.drain(func(slots []int64, in input) {
			begin(i, slots)
			if in.plain != nil {
				coder.codes.values = *in.plain
			} else {
				coder.decode(in.key, &coder.codes)
			}
			partial.Vectors = append(partial.Vectors, coder.codes.exportClean(coder.typ))
			w.fail(yield(&partial))
		})
	}
}

// emptyExtremes says in which slots a Min or Max lane is as it was before any value.
func (g *groupTable) emptyExtremes(lane int, slots []int64) []bool {
	if g.w.x.plan.Lanes[lane].Op < Min {
		return nil
	}
	nulls := g.laneCoders[lane].codes.makeNulls(len(slots))
	for i, slot := range slots {
		nulls[i] = g.states.Data[slot*g.stride+g.offsets[lane]] == 0
	}
	return nulls
}

// importPartial merges what a Source has already computed. It trusts none of it.
func (w *worker) importPartial(partial *ql.Partial) {
	plan := w.x.plan
	columns := plan.partialColumns(partial.Part)
	whole := make([]values, len(partial.Vectors))
	valid := len(columns) == len(whole) && len(whole) > 0 && partial.Rows >= 0
	for i := 0; i < len(whole) && valid; i++ {
		whole[i], valid = importVector(&partial.Vectors[i], columns[i], partial.Rows)
	}
	if valid && plan.Grouped && partial.Part == 0 && len(plan.Keys) > 0 {
		valid = !slices.ContainsFunc(whole[len(plan.Keys)].ints, func(rows int64) bool { return rows <= 0 })
	}
	if !valid {
		w.fail(ql.Errorf(ql.Corrupt, "%s sent a partial result that does not fit %s", cmp.Or(partial.Sender, "the source"), plan.Name))
		return
	}
	w.rowsExpected += partial.Rows
	block := make([]values, len(whole))
	for at := 0; at < partial.Rows && w.x.pageStart < w.x.pageEnd && w.proceed(); at += blockRows {
		n := min(blockRows, partial.Rows-at)
		for i, v := range whole {
			block[i] = values{ints: window(v.ints, at, n), texts: window(v.texts, at, n), nulls: window(v.nulls, at, n)}
			block[i].dropFalseNulls()
		}
		if plan.Grouped {
			w.groups.importBlock(partial.Part, n, block)
		} else {
			w.rows.append(n, func(output int) *values { return &block[output] })
		}
	}
}

func window[T int64 | string | bool](s []T, at, n int) []T {
	if s == nil {
		return nil
	}
	return s[at : at+n]
}

func importVector(from *ql.Vector, column partialColumn, rows int) (v values, valid bool) {
	switch {
	case column.typ.IsTerm():
		v.texts = from.Texts
	case column.typ == schema.Float:
		v.ints = scratch.View[int64](from.Floats)
	default:
		v.ints = from.Ints
	}
	v.nulls = from.Nulls
	valid = v.len() == rows && (len(v.nulls) == 0 || len(v.nulls) == rows)
	v.dropFalseNulls()
	return v, valid && (column.nullable || v.nulls == nil)
}

func (g *groupTable) importBlock(part, n int, vectors []values) {
	w, plan := g.w, g.w.x.plan
	for k := range g.keys {
		g.keys[k] = g.keyCoders[k].fromValues(&vectors[k])
	}
	slots, vectors := g.assign(g.keys, n), vectors[len(g.keys):]
	switch {
	case part > 0 && plan.Lanes[part].Op > Max:
		g.collect(part, slots, input{key: g.laneCoders[part].fromValues(&vectors[0])})
		return
	case part > 0:
		g.collect(part, slots, input{plain: &vectors[0]})
		return
	}
	var states scratch.Buffer[int64]
	defer states.Free(&w.x.budget)
	if w.fail(states.Resize(&w.x.budget, n*int(g.stride))); w.err != nil {
		return
	}
	for i, lane := range plan.Lanes {
		for word := g.offsets[i]; word < g.offsets[i]+int64(lane.Words()); word++ {
			ints, flip := vectors[word].ints, int64(0)
			if lane.Op >= Min {
				ints, flip = g.laneCoders[i].extremeKeys(lane.Op, &vectors[word]), extremeFlip(lane.Op)
			}
			for row, value := range ints {
				states.Data[int64(row)*g.stride+word] = value ^ flip
			}
		}
		for row := 0; row < n && lane.sumsInts(); row++ {
			sum := intSumAt(states.Data, int64(row)*g.stride+g.offsets[i])
			*sum = fromHalves(sum.low, sum.high)
		}
	}
	g.sumRoom = 0
	g.mergeStates(slots, states.Data, ascending[:n])
}
