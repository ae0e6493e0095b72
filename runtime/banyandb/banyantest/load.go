package banyantest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// The fields of a write and of its reply.
const writeRow, writeID, writeStatus = 2, 3, 2

// schemaDelay is how long nodes get to learn of a schema. Until then they drop its rows, or leave them out of its indexes.
const schemaDelay = 3 * time.Second

// replicaDelay is how long replicas get to take rows that the liaison already shows. Until then aggregates are scanned.
const replicaDelay = 500 * time.Millisecond

// Load creates the tables with their groups and indexes, writes their rows, and
// waits until all can be read. No two rows of a measure may share series and time.
func (s *Server) Load(ctx context.Context, tables ...*Table) error {
	for _, t := range tables {
		if err := s.create(ctx, t); err != nil {
			return err
		}
	}
	time.Sleep(schemaDelay)
	for _, t := range tables {
		if err := s.Write(ctx, t, t.Rows); err != nil {
			return err
		}
	}
	for _, t := range tables {
		if err := s.await(ctx, t, len(t.Rows)); err != nil {
			return err
		}
	}
	if s.Replicas > 0 {
		time.Sleep(replicaDelay)
	}
	return nil
}

func (s *Server) register(ctx context.Context, registry string, object wire.Message) error {
	_, err := s.call(ctx, registry+"Create", wire.New().Sub(api.Only, object))
	if status.Code(err) == codes.AlreadyExists && registry == api.Groups {
		return nil
	}
	return err
}

func (s *Server) create(ctx context.Context, t *Table) error {
	if err := s.register(ctx, api.Groups, t.groupSpec(s.Replicas)); err != nil {
		return err
	}
	for _, index := range t.Indexes {
		if err := s.AddIndex(ctx, t, index); err != nil {
			return err
		}
	}
	return s.register(ctx, api.Kinds[t.Kind].Registry, t.spec())
}

// AddIndex creates an index rule, whose name must be new in the group, and binds it to t.
func (s *Server) AddIndex(ctx context.Context, t *Table, index schema.Index) error {
	if err := s.register(ctx, api.Rules, t.ruleSpec(index)); err != nil {
		return err
	}
	return s.register(ctx, api.Bindings, t.bindingSpec(index))
}

// lastID numbers written rows: a stream collapses rows that share an id.
var lastID atomic.Int64

// Write sends rows to t. A cluster shows them a few seconds later.
func (s *Server) Write(ctx context.Context, t *Table, rows [][]ql.Value) error {
	group, ctx := errgroup.WithContext(ctx)
	stream, err := s.conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, api.Kinds[t.Kind].Service+"Write")
	if err != nil {
		return err
	}
	group.Go(func() error {
		for _, row := range rows {
			id := lastID.Add(1)
			request := object(t.Group, t.Name).Sub(writeRow, t.encode(row, id)).Int(writeID, id)
			if err := stream.SendMsg(&request); err != nil {
				return err
			}
		}
		return stream.CloseSend()
	})
	group.Go(func() error {
		var p wire.Parser
		for {
			var reply wire.Message
			if err := stream.RecvMsg(&reply); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if outcome := p.Text(reply, writeStatus); outcome != "STATUS_SUCCEED" {
				return fmt.Errorf("writing to %s: %s", t.FullName(), outcome)
			}
		}
	})
	return group.Wait()
}

func (t *Table) encode(row []ql.Value, id int64) wire.Message {
	kind := &api.Kinds[t.Kind]
	m, tags := wire.New().Time(kind.RowTime, row[0].Int), wire.New()
	if t.Kind == schema.Stream {
		m = m.Text(kind.RowElementID, strconv.FormatInt(id, 10))
	}
	for i, c := range t.Columns {
		if value := api.Encode(c.Role, c.Type, row[i+1]); c.Role == schema.Tag {
			tags = tags.Sub(api.Only, value)
		} else {
			m = m.Sub(kind.RowFields, value)
		}
	}
	return m.Sub(kind.RowFamilies, tags)
}

// await waits until t shows the given number of rows.
func (s *Server) await(ctx context.Context, t *Table, want int) error {
	return eventually(ctx, func() error {
		rows, err := s.Fetch(ctx, t, Request{Columns: []schema.Column{t.Columns[t.Find(t.Entity[0], schema.Tag)]}})
		if err == nil && len(rows) != want {
			err = fmt.Errorf("%s shows %d of %d rows", t.FullName(), len(rows), want)
		}
		return err
	})
}

// Request is what a plain client asks for: all rows of a table in one reply.
type Request struct {
	Columns []schema.Column
	// Function, if not empty, is SUM, COUNT, MIN or MAX of the one field among
	// Columns, grouped by the tags among them.
	Function string
}

// Fetch sends one request, as a plain client would, and decodes its rows into
// the time and then the tags and the fields.
func (s *Server) Fetch(ctx context.Context, t *Table, r Request) (rows [][]ql.Value, err error) {
	kind := &api.Kinds[t.Kind]
	reply, err := s.call(ctx, kind.Service+"Query", t.query(r))
	var d api.Decoder
	for row := range d.Each(reply, api.ReplyRows) {
		values := append(make([]ql.Value, 0, 1+len(r.Columns)), ql.Value{Int: d.Time(d.Sub(row, kind.RowTime))})
		for cell := range d.Each(d.Sub(row, kind.RowFamilies), api.FamilyTags) {
			values = append(values, d.Value(schema.Tag, d.Sub(cell, api.CellValue)).Owned())
		}
		for cell := range d.Each(row, kind.RowFields) {
			values = append(values, d.Value(schema.Field, d.Sub(cell, api.CellValue)).Owned())
		}
		rows = append(rows, values)
	}
	return rows, err
}

func (t *Table) query(r Request) wire.Message {
	var names [schema.Field + 1][]string
	for _, c := range r.Columns {
		names[c.Role] = append(names[c.Role], c.Name)
	}
	kind := &api.Kinds[t.Kind]
	always := wire.New().Time(api.RangeBegin, 0).Time(api.RangeEnd, time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC).UnixNano())
	tags := wire.New().Sub(api.Only, wire.New().Text(api.FamilyName, family).Text(api.FamilyTags, names[schema.Tag]...))
	m := wire.New().Text(api.QueryGroups, t.Group).Text(api.QueryName, t.Name).Sub(api.QueryRange, always).
		Sub(kind.QueryTags, tags).Int(kind.QueryLimit, int64(len(t.Rows))+1)
	if fields := names[schema.Field]; len(fields) > 0 {
		m = m.Sub(api.QueryFields, wire.New().Text(api.Only, fields...))
	}
	for _, f := range []api.Function{api.Sum, api.Count, api.Min, api.Max} {
		if f.String() == r.Function {
			m = m.Sub(api.QueryGroupBy, wire.New().Sub(api.Only, tags)).
				Sub(api.QueryAggregate, wire.New().Int(api.AggregateFunction, int64(f)).Text(api.AggregateField, names[schema.Field][0]))
		}
	}
	return m
}
