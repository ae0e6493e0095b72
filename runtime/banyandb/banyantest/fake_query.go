package banyantest

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sort"
	"time"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var defaultLimits = [...]int64{schema.Measure: 100, schema.Stream: 20}

// fakeQuery is one request for data. Columns are positions in the table's rows.
type fakeQuery struct {
	api.Decoder
	*fakeTable
	faults       *Faults
	kind         *api.Kind
	request      wire.Message
	tags, fields []int
	limit        int
	log          Query
}

func (f *Fake) query(kind schema.Kind, request wire.Message) (reply wire.Message, err error) {
	q := &fakeQuery{faults: &f.faults, kind: &api.Kinds[kind], request: request}
	groups := q.Texts(request, api.QueryGroups)
	if len(groups) != 1 {
		return nil, errors.New("trap: several groups collapse rows and undercount")
	}
	if q.fakeTable, err = f.find(kind, groups[0], q.Text(request, api.QueryName)); err != nil {
		return nil, err
	}
	q.limit = int(cmp.Or(q.Int(request, q.kind.QueryLimit), defaultLimits[kind]))
	q.log = Query{Group: q.Group, Stages: q.Texts(request, q.kind.QueryStages)}
	reply, err = q.answer()
	f.queries = append(f.queries, q.log)
	if err == nil && f.faults.NodeBytes > 0 && len(reply) > f.faults.NodeBytes {
		err = fmt.Errorf("rpc error: code = ResourceExhausted desc = grpc: received message larger than max (%d vs. %d)", len(reply), f.faults.NodeBytes)
	}
	return reply, err
}

func (q *fakeQuery) answer() (reply wire.Message, err error) {
	if q.Int(q.request, q.kind.QueryOffset) != 0 {
		return nil, errors.New("trap: pages by OFFSET repeat and lose rows")
	}
	if err := q.project(); err != nil {
		return nil, err
	}
	rows, err := q.selectRows()
	if err != nil {
		return nil, err
	}
	if q.Kind == schema.Measure && q.Sub(q.request, api.QueryAggregate) != nil {
		return q.aggregate(rows)
	}
	if q.IndexMode || q.Int(q.Sub(q.request, q.kind.QueryOrder), api.OrderDirection) != api.Ascending {
		slices.Reverse(rows)
	}
	if q.IndexMode {
		seen := map[string]bool{}
		rows = slices.DeleteFunc(rows, func(row []ql.Value) (again bool) {
			again, seen[q.series(row)] = seen[q.series(row)], true
			return again
		})
	}
	for _, row := range rows[:min(len(rows), q.limit)] {
		reply = reply.Sub(api.ReplyRows, q.encodeRow(row))
	}
	return reply, nil
}

func (q *fakeQuery) series(row []ql.Value) (key string) {
	for _, tag := range q.Entity {
		key += fmt.Sprint(row[q.Find(tag, schema.Tag)+1])
	}
	return key
}

func (q *fakeQuery) positions(role schema.Role, names []string) (positions []int, err error) {
	for _, name := range names {
		at := q.Find(name, role)
		if at < 0 {
			return nil, fmt.Errorf("%s is not defined", name)
		}
		if q.Kind == schema.Measure && q.Columns[at].Type.IsArray() && (q.IndexMode || q.ruleOn(name) != nil) {
			return nil, errors.New("trap: an indexed array comes back cut")
		}
		positions = append(positions, at+1)
	}
	return positions, nil
}

func (q *fakeQuery) project() (err error) {
	if q.tags, err = q.positions(schema.Tag, q.Texts(q.Sub(q.request, q.kind.QueryTags, api.Only), api.FamilyTags)); err != nil {
		return err
	}
	if q.Kind == schema.Measure {
		q.fields, err = q.positions(schema.Field, q.Texts(q.Sub(q.request, api.QueryFields), api.Only))
	}
	if err == nil && len(q.tags)+len(q.fields) == 0 {
		return errors.New("a projection is required")
	}
	return err
}

func (q *fakeQuery) selectRows() ([][]ql.Value, error) {
	from, to := q.Time(q.Sub(q.request, api.QueryRange, api.RangeBegin)), q.Time(q.Sub(q.request, api.QueryRange, api.RangeEnd))
	if from%int64(time.Millisecond) != 0 || to%int64(time.Millisecond) != 0 {
		return nil, errors.New("time is not millisecond precision")
	}
	rows := q.Rows[sort.Search(len(q.Rows), func(i int) bool { return q.Rows[i][0].Int >= from }):]
	rows = rows[:sort.Search(len(rows), func(i int) bool { return rows[i][0].Int > to })]
	if q.faults.ScanRows > 0 && len(rows) > q.faults.ScanRows {
		return nil, errors.New("block scan quota exceeded")
	}
	rows = slices.Clone(rows)
	if criteria := q.Sub(q.request, q.kind.QueryCriteria); criteria != nil {
		passes, err := q.compile(criteria)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row []ql.Value) bool { return !passes(row) })
	}
	return rows, nil
}

func (q *fakeQuery) encodeRow(row []ql.Value) wire.Message {
	q.log.Rows++
	cell := func(at int) wire.Message {
		c, v := q.Columns[at-1], row[at]
		if c.Role == schema.Tag && c.Type.IsTerm() && v.Text == "" && (c.Type.IsArray() || slices.Contains(q.Entity, c.Name)) {
			v.Null = true
		}
		return wire.New().Text(api.CellName, c.Name).Sub(api.CellValue, api.Encode(c.Role, c.Type, v))
	}
	tags := wire.New().Text(api.FamilyName, family)
	for _, at := range q.tags {
		tags = tags.Sub(api.FamilyTags, cell(at))
	}
	m := wire.New().Time(q.kind.RowTime, row[0].Int).Sub(q.kind.RowFamilies, tags)
	for _, at := range q.fields {
		m = m.Sub(q.kind.RowFields, cell(at))
	}
	if q.Kind == schema.Measure {
		m = m.Int(q.kind.RowSeries, int64(crc32.ChecksumIEEE([]byte(q.series(row)))))
	}
	return m
}
