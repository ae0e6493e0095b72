package banyandb

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/schema"
)

// The rows of a page. Only a query that can stop early starts with a small one.
const (
	smallPageRows = 4096
	minPageRows   = 16
)

// maxPageBytes bounds a page that could be divided. A liaison takes no more from a data node.
const maxPageBytes = 32 << 20

// fill is the part of a reply that is planned for, since rows vary in size and density.
const fill = 0.75

// rowsPerSeries is how many rows of each series a page should have room for. Every
// request makes the server visit each series, which costs it about as much as five rows.
const rowsPerSeries = 16

// decodingGrowth is how many times its own size a reply can take while it is decoded.
const decodingGrowth = 5

// appetite is how much one request asks for.
type appetite struct {
	rows  int
	bytes int64
	// mostRows is what a liaison was found to pass on.
	mostRows int
}

// fitting returns how many rows of the given size to ask for.
func (a appetite) fitting(rowBytes int64) int {
	return min(max(int(fill*float64(a.bytes)/float64(rowBytes)), minPageRows), a.mostRows)
}

// fewerRows returns how many rows to ask for after a reply was refused for its size.
func (a appetite) fewerRows(refusal error) int {
	part := 0.25
	// The server builds each refused reply in full, so the sizes that gRPC names are worth reading.
	var size, most float64
	_, sizes, _ := strings.Cut(refusal.Error(), tooLarge)
	if _, err := fmt.Sscanf(sizes, " (%f vs. %f)", &size, &most); err == nil && size > 0 && fill*most/size < part {
		part = fill * most / size
	}
	return max(int(part*float64(a.rows)), 1)
}

// shares divides a group's allowance for replies among the requests that run at once.
type shares struct {
	// whole is the allowance, and least the smallest share of a request.
	whole, least int64
	parallel     int
}

func newShares(s *scan) shares {
	parallel := s.source.config.Parallel
	return shares{whole: s.groupAllowance(), least: s.replyBytes((parallel + 1) * len(s.plans)), parallel: parallel}
}

// groupAllowance is one group's part of the allowance, or of what the query's own memory leaves room for.
func (s *scan) groupAllowance() int64 {
	free := s.request.Budget.Limit - s.request.Budget.Used()
	return min(s.allowance(), free/decodingGrowth) / int64(len(s.plans))
}

// near returns the share that is closest to the wanted bytes.
func (s shares) near(bytes int64) int64 {
	return max(min(bytes, s.whole, maxPageBytes), s.least)
}

// forSeries returns the share that makes a visit to so many series worth its cost.
func (s shares) forSeries(series int, rowBytes int64) int64 {
	return s.near(int64(series) * rowsPerSeries * rowBytes)
}

// atOnce returns how many requests with such a share the allowance has room for.
func (s shares) atOnce(bytes int64) int { return min(int(s.whole/bytes), s.parallel) }

// firstAppetite is for the request that runs alone. Unless the series are known to be
// few, it takes the whole allowance, in the hope that no second request is needed.
func (s *scan) firstAppetite(room shares) appetite {
	series, rowBytes := 0, int64(0)
	for _, p := range s.plans {
		series, rowBytes = max(series, cmp.Or(p.series, math.MaxInt32)), max(rowBytes, p.likelyRowBytes())
	}
	a := appetite{bytes: room.least, mostRows: noLimit}
	// A stream's rows can be far larger than any guess, and the server would build them all.
	if s.request.Kind == schema.Measure && !s.request.InTimeOrder {
		a.bytes = room.forSeries(series, rowBytes)
	}
	if a.rows = a.fitting(rowBytes); s.request.InTimeOrder {
		a.rows = min(a.rows, smallPageRows)
	}
	return a
}

// likelyRowBytes guesses the size of a row on the wire, where each value comes with its name.
func (p *plan) likelyRowBytes() int64 {
	const perRow, perValue, perPayload = 40, 20, 200
	size := perRow
	for _, name := range slices.Concat(p.tags, p.fields) {
		size += perValue + len(name)
	}
	for _, c := range p.request.Columns {
		if c.Type.IsTerm() && (c.Type != schema.String || c.Role == schema.Field) {
			size += perPayload
		}
	}
	return int64(size)
}
