package table_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

var sampleSchema = &schema.Table{
	Group: "g", Name: "t",
	Columns: []schema.Column{
		{Name: "host", Role: schema.Tag, Type: schema.String, NotNull: true},
		{Name: "name", Role: schema.Tag, Type: schema.String, NotNull: true},
		{Name: "member", Role: schema.Tag, Type: schema.String},
		{Name: "status", Role: schema.Field, Type: schema.Int},
		{Name: "bytes", Role: schema.Field, Type: schema.Int},
		{Name: "load", Role: schema.Field, Type: schema.Float},
	},
	Indexes: []schema.Index{{Name: "host", Tags: []string{"host"}}, {Name: "name", Tags: []string{"name"}}},
}

type sample struct {
	host, name, member string
	status, bytes      int64
	load               float64
}

// sampler appends endless rows in time order.
type sampler struct {
	samples []sample
	rows    int
}

func newSampler() *sampler {
	random, s := rand.New(rand.NewPCG(1, 2)), &sampler{samples: make([]sample, 1<<19)}
	for i := range s.samples {
		s.samples[i] = sample{
			fmt.Sprint("host-", random.IntN(16)), fmt.Sprint("service-checkout-", random.IntN(10_000)), fmt.Sprint("member-", random.IntN(100_000)),
			200 + random.Int64N(400), random.Int64N(1 << 20), random.Float64(),
		}
	}
	return s
}

func (s *sampler) append(b *testing.B, h *table.Table, rows int) {
	err := h.Append(func(batch *column.Batch) {
		for range rows {
			r := &s.samples[s.rows&(len(s.samples)-1)]
			batch.Time().AppendTime(time.UnixMilli(int64(s.rows)))
			batch.Column(0).AppendString(r.host)
			batch.Column(1).AppendString(r.name)
			batch.Column(2).AppendString(r.member)
			batch.Column(3).AppendInt(r.status)
			batch.Column(4).AppendInt(r.bytes)
			batch.Column(5).AppendFloat(r.load)
			s.rows++
		}
	})
	if err != nil {
		b.Fatal(err)
	}
}

func sampleTable(b *testing.B, db *table.DB) *table.Table {
	h, err := db.Table(sampleSchema)
	require.NoError(b, err)
	return h
}

// BenchmarkAppend reports the time of one row, sealing included.
func BenchmarkAppend(b *testing.B) {
	s := newSampler()
	for _, rows := range []int{1, 1000} {
		b.Run(fmt.Sprint(rows, " at a time"), func(b *testing.B) {
			h := sampleTable(b, table.New())
			for done := 0; done < b.N; done += rows {
				s.append(b, h, rows)
			}
			require.NoError(b, h.Flush())
			b.ReportMetric(float64(h.Usage().MemoryBytes)/float64(h.Usage().Rows), "held-B/row")
		})
	}
}

func openAndClose(b *testing.B, db *table.DB) {
	scan, err := db.Open(context.Background(), benchRequest)
	if err != nil {
		b.Fatal(err)
	}
	_, _ = scan.Next(context.Background())
	scan.Close()
}

var benchRequest = request("t")

func BenchmarkOpenScan(b *testing.B) {
	db := table.New()
	mustTable(b, db, "t", sequence(0, 1024)...)
	for b.Loop() {
		openAndClose(b, db)
	}
}

func BenchmarkAlternateAppendAndScan(b *testing.B) {
	db, s := table.New(), newSampler()
	h := sampleTable(b, db)
	for b.Loop() {
		s.append(b, h, 1)
		openAndClose(b, db)
	}
}

// BenchmarkColdRead opens a stored million rows, and reads and checks one column.
func BenchmarkColdRead(b *testing.B) {
	dir := b.TempDir()
	writer := mustOpen(b, dir)
	newSampler().append(b, sampleTable(b, writer), 1_000_000)
	require.NoError(b, writer.Flush())
	for name, mode := range map[string][]table.Option{"read": {table.ReadOnly()}, "mapped": {table.ReadOnly(), table.WithMmap()}} {
		for _, c := range append(sampleSchema.Columns, schema.TimeColumn()) {
			b.Run(name+"/"+c.Name, func(b *testing.B) {
				for b.Loop() {
					db := mustOpen(b, dir, mode...)
					s := mustSnapshot(b, db)
					_, err := s.segments[0].Column(&c)
					require.NoError(b, err)
					s.Close()
					require.NoError(b, db.Close())
				}
				b.ReportMetric(float64(writer.Usage().DiskBytes)/1e6, "disk-B/row")
			})
		}
	}
}
