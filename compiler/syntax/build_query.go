package syntax

import (
	"strings"

	"github.com/qlc/qlc/gen"
)

func (b *builder) anyQuery(tree gen.IStatementContext) *Query {
	query := &Query{Header: b.header()}
	if node := tree.Query(); node != nil {
		b.selectQuery(query, node)
	} else {
		b.showTop(query, tree.ShowTop())
	}
	query.Params = b.params
	return query
}

func (b *builder) selectQuery(q *Query, node gen.IQueryContext) {
	q.Span, q.Distinct = spanOf(node), node.DISTINCT() != nil
	b.projection(q, node.Projection())
	q.From, q.Time, q.Where = b.from(node.Source()), b.timeRange(node.TimeRange()), b.where(node.Where())
	if groupBy := node.GroupBy(); groupBy != nil {
		q.GroupBy = b.exprs(groupBy.Exprs())
	}
	if having := node.Having(); having != nil {
		q.Having = b.expr(having.Expr())
	}
	if orderBy := node.OrderBy(); orderBy != nil {
		q.OrderBy = append(bareOrder(orderBy.Direction()), each(orderBy.AllSortKey(), b.sortKey)...)
	}
	for _, modifier := range node.AllModifier() {
		b.modifier(q, modifier)
	}
}

func (b *builder) showTop(q *Query, node gen.IShowTopContext) {
	q.Span, q.Show, q.Trace = spanOf(node), true, node.Trace() != nil
	q.Top = &Top{Span: leaf(node.TOP()).To(spanOf(node.Count())), Count: b.count(node.Count())}
	q.From, q.Time, q.Where = b.from(node.Source()), b.timeRange(node.TimeRange()), b.where(node.Where())
	q.OrderBy = bareOrder(node.Direction())
	if function := node.NAME(); function != nil {
		q.AggregateBy = new(b.word(leaf(function)))
	}
}

func (b *builder) projection(q *Query, node gen.IProjectionContext) {
	if star := node.STAR(); star != nil {
		q.Items = []Item{{Span: leaf(star).Span, Expr: &Star{leaf(star).Span}}}
		return
	}
	if top := node.Top(); top != nil {
		q.Top = &Top{Span: spanOf(top), Count: b.count(top.Count()), Field: b.sum(top.Sum()), Direction: directionOf(top.Direction())}
	}
	q.Items = each(node.AllItem(), b.item)
}

func (b *builder) item(node gen.IItemContext) Item {
	item := Item{Span: spanOf(node), Expr: b.expr(node.Expr())}
	if alias := node.Name(); alias != nil {
		item.Alias = new(b.name(alias))
	}
	return item
}

var kinds = map[int]Kind{
	gen.BydbQLLexerMEASURE: Measure, gen.BydbQLLexerSTREAM: Stream,
	gen.BydbQLLexerTRACE: Trace, gen.BydbQLLexerPROPERTY: Property,
}

func (b *builder) from(node gen.ISourceContext) From {
	from := From{Span: spanOf(node), Name: b.name(node.Name())}
	if kind := node.Kind(); kind != nil {
		from.Kind = kinds[first(kind).kind]
	}
	lists := node.AllNameList()
	if node.IN() != nil {
		from.Groups = b.names(lists[0].Names())
	}
	if node.ON() != nil {
		from.Stages = b.names(lists[len(lists)-1].Names())
	}
	return from
}

func (b *builder) timeRange(node gen.ITimeRangeContext) *TimeClause {
	if node == nil {
		return nil
	}
	bounds := each(node.AllInstant(), b.instant)
	if node.BETWEEN() != nil {
		return &TimeClause{Span: spanOf(node), Op: GreaterOrEqual, Value: bounds[0], End: bounds[1]}
	}
	return &TimeClause{Span: spanOf(node), Op: operators[b.at(first(node).index+1).kind], Value: bounds[0]}
}

func (b *builder) instant(node gen.IInstantContext) Expr {
	if count := node.Count(); count != nil {
		return b.count(count)
	}
	return b.quoted(first(node))
}

func (b *builder) count(node gen.ICountContext) Expr {
	return b.signedLiteral(node.Sign(), node.GetStop().(*token))
}

func (b *builder) where(node gen.IWhereContext) Expr {
	if node == nil {
		return nil
	}
	return b.expr(node.Expr())
}

func (b *builder) sortKey(node gen.ISortKeyContext) Order {
	return Order{Span: spanOf(node), Expr: b.expr(node.Expr()), Direction: directionOf(node.Direction()), NullsFirst: node.FIRST() != nil}
}

func bareOrder(node gen.IDirectionContext) []Order {
	if node == nil {
		return nil
	}
	return []Order{{Span: spanOf(node), Direction: directionOf(node)}}
}

func directionOf(node gen.IDirectionContext) Direction {
	switch {
	case node == nil:
		return NoDirection
	case first(node).kind == tAsc:
		return Asc
	}
	return Desc
}

func (b *builder) modifier(q *Query, node gen.IModifierContext) {
	var repeated bool
	switch first(node).kind {
	case tLimit:
		repeated, q.Limit = q.Limit != nil, b.count(node.Count())
	case tOffset:
		repeated, q.Offset = q.Offset != nil, b.count(node.Count())
	default:
		repeated, q.Trace = q.Trace, true
	}
	if repeated {
		b.report(spanOf(node), "this query has a second "+strings.ToUpper(b.word(first(node)).Text)+" clause", "keep one")
	}
}
