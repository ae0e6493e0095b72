package banyandb

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sort"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// largestReply bounds a reply that cannot be divided: gRPC's own bound is 2 GiB.
const largestReply = 1 << 30

// page holds every row of its span, from all groups.
type page struct {
	span
	segments []ql.Segment
	memory   *lease
	err      error

	// These size the next page: the rows, series and bytes of the fullest group, and
	// the earliest row's time.
	rows, series    int
	bytes, firstRow int64
	// mostRows is what a liaison passed on. neededBytes is the size to which a reply
	// that could not be divided had to grow, or zero.
	mostRows    int
	neededBytes int64
	// crowded says that the page is one time, which had more rows than were asked for.
	crowded bool
}

// rawRow is a row of which only the time is decoded, in Unix nanoseconds.
type rawRow struct {
	time    int64
	message wire.Message
}

// rawRowBytes is the size of a rawRow.
const rawRowBytes = 32

// fetch returns a page that starts where within does, and covers as much of it as fits.
func (s *scan) fetch(ctx context.Context, within span, want appetite) *page {
	got := &page{span: within, memory: s.newLease()}
	replies := s.newLease()
	defer replies.release()
	rows, err := s.fetchRaw(ctx, got, want, replies)
	for i := 0; err == nil && i < len(rows); i++ {
		err = got.decode(ctx, s.plans[i], rows[i])
	}
	got.err = err
	return got
}

// fetchRaw returns each group's rows, and shortens got's span to what they cover.
func (s *scan) fetchRaw(ctx context.Context, got *page, want appetite, memory *lease) ([][]rawRow, error) {
	// In index mode a request shows each entity once, so two requests could show it twice.
	indexMode := slices.ContainsFunc(s.plans, func(p *plan) bool { return p.indexMode })
	within := got.span
	for ; ; memory.release() {
		limit, divisible := noLimit, within.from < within.to && !indexMode
		if divisible {
			limit = want.rows
		}
		rows := make([][]rawRow, len(s.plans))
		err := inParallel(ctx, len(rows), len(rows), func(ctx context.Context, i int) error {
			reply, err := s.ask(ctx, s.plans[i], s.plans[i].rowsQuery(within, limit), want.bytes, memory)
			if err == nil {
				rows[i], err = s.plans[i].split(reply, within, limit, memory)
			}
			return err
		})
		switch {
		case err == nil:
			end, anyLeft := trim(rows, limit, within.to)
			if anyLeft || end == within.to {
				got.to, got.mostRows = end, want.mostRows
				return rows, nil
			}
			// One time fills a page, so it gets a request of its own.
			within, got.crowded = span{end + 1, end + 1}, true
		case divisible && errors.Is(err, errServerLoad):
			within.to = within.from + (within.to-within.from)/2
		case divisible && want.rows > 1 && (errors.Is(err, errNodeSize) || errors.Is(err, errReplySize)):
			if want.rows = want.fewerRows(err); errors.Is(err, errNodeSize) {
				want.mostRows = want.rows
			}
		case errors.Is(err, errReplySize) && want.bytes < largestReply:
			// Take four times as much if half of the free memory allows, and else twice.
			budget := s.request.Budget
			want.bytes = min(max((budget.Limit-budget.Used())/int64(4*len(rows)), 2*want.bytes), 4*want.bytes, largestReply)
			got.neededBytes = want.bytes
		default:
			return nil, err
		}
	}
}

// split returns the rows of a reply in time order.
func (p *plan) split(reply wire.Message, within span, limit int, memory *lease) ([]rawRow, error) {
	var parser wire.Parser
	count := 0
	for range parser.Each(reply, api.ReplyRows) {
		count++
	}
	if err := memory.grow(int64(count) * rawRowBytes); err != nil {
		return nil, err
	}
	rows, timeField := make([]rawRow, 0, count), api.Kinds[p.Kind].RowTime
	var stamp wire.Message
	var time int64
	for row := range parser.Each(reply, api.ReplyRows) {
		// Series share their times, so most rows repeat the one before.
		if next := parser.Get(row, timeField).Sub; !bytes.Equal(next, stamp) {
			stamp, time = next, parser.Time(next)
		}
		rows = append(rows, rawRow{time, row})
	}
	if parser.Damaged {
		return nil, damaged(p.FullName())
	}
	byTime := func(a, b rawRow) int { return cmp.Compare(a.time, b.time) }
	if !slices.IsSortedFunc(rows, byTime) {
		if count >= limit {
			return nil, ql.Errorf(ql.Corrupt, "BanyanDB sent a page of %s out of time order, so the rest cannot be found", p.FullName())
		}
		slices.SortStableFunc(rows, byTime)
	}
	if count > 0 && (rows[0].time < within.from*millisecond || rows[count-1].time > within.to*millisecond) {
		return nil, ql.Errorf(ql.Corrupt, "BanyanDB sent rows of %s from outside the requested time range", p.FullName())
	}
	return rows, nil
}

// trim ends all groups before the last time of any that reached the limit, since
// more rows of that time may follow. It returns the last time that is complete.
func trim(groups [][]rawRow, limit int, end int64) (complete int64, anyLeft bool) {
	for _, rows := range groups {
		if len(rows) >= limit {
			end = min(end, rows[len(rows)-1].time/millisecond-1)
		}
	}
	for i, rows := range groups {
		groups[i] = rows[:sort.Search(len(rows), func(j int) bool { return rows[j].time/millisecond > end })]
		anyLeft = anyLeft || len(groups[i]) > 0
	}
	return end, anyLeft
}

// pieceRows is the most rows that one goroutine decodes at a time.
const pieceRows = 1 << 16

// decode adds one group's rows to the page.
func (got *page) decode(ctx context.Context, p *plan, rows []rawRow) error {
	if len(rows) == 0 {
		return nil
	}
	if got.rows == 0 {
		got.firstRow = math.MaxInt64
	}
	got.rows, got.bytes, got.firstRow = max(got.rows, len(rows)), max(got.bytes, wireBytes(rows)), min(got.firstRow, rows[0].time/millisecond)
	n := (len(rows) + pieceRows - 1) / pieceRows
	pieces := make([][]ql.Segment, n)
	err := inParallel(ctx, n, runtime.GOMAXPROCS(0), func(_ context.Context, i int) (err error) {
		pieces[i], err = p.segments(rows[len(rows)*i/n:len(rows)*(i+1)/n], got.memory)
		return err
	})
	got.segments = append(got.segments, slices.Concat(pieces...)...)
	if got.to < spanOf(p.request).to {
		got.series = max(got.series, p.countSeries(rows[:min(len(rows), pieceRows)]))
	}
	return err
}

// countSeries gives 1 for a stream, whose rows do not name their series.
func (p *plan) countSeries(rows []rawRow) int {
	var parser wire.Parser
	seen := map[int64]struct{}{}
	for _, row := range rows {
		seen[parser.Int(row.message, api.Kinds[p.Kind].RowSeries)] = struct{}{}
	}
	return len(seen)
}

func wireBytes(rows []rawRow) (size int64) {
	for _, row := range rows {
		size += int64(len(row.message))
	}
	return size
}
