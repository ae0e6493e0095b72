package banyandb

import (
	"strconv"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
)

// census is what a query's trace says that the nodes aggregated, summed over all
// of them. A liaison keeps one node's answer for each shard and group and drops
// the others as replicas. That is wrong once a shard has moved, a series spans
// shards or a replica lags, and only these counts show it.
//
// A trace in another form gives counts that prove nothing, and so leads to a scan.
type census struct {
	rows, groups int64
	// clustered says that a liaison merged the nodes' answers.
	clustered bool
	// partial says that the trace leaves nodes out.
	partial bool
}

// maxSpanDepth is far above the ten or so levels of a real trace.
const maxSpanDepth = 64

func takeCensus(p *wire.Parser, reply wire.Message) (c census) {
	for span := range p.Each(p.Sub(reply, api.ReplyTrace), api.TraceSpans) {
		c.add(p, span, 0)
	}
	return c
}

func (c *census) add(p *wire.Parser, span wire.Message, depth int) {
	switch name := p.Text(span, api.SpanName); {
	case name == "data-summary" || depth > maxSpanDepth:
		c.partial = true
		return
	case name == "groupby-agg-all" || name == "groupby-agg-map":
		c.clustered = c.clustered || name == "groupby-agg-map"
		c.rows += c.note(p, span, "rows_in")
		c.groups += c.note(p, span, "groups_out")
	}
	for child := range p.Each(span, api.SpanChildren) {
		c.add(p, child, depth+1)
	}
}

func (c *census) note(p *wire.Parser, span wire.Message, key string) int64 {
	for note := range p.Each(span, api.SpanNotes) {
		if p.Text(note, api.NoteKey) == key {
			n, err := strconv.ParseInt(p.Text(note, api.NoteValue), 10, 64)
			c.partial = c.partial || err != nil
			return n
		}
	}
	c.partial = true
	return 0
}
