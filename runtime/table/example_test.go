package table_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

var readings = &schema.Table{Group: "plant", Name: "readings", Columns: []schema.Column{
	{Name: "pressure", Role: schema.Field, Type: schema.Int, NotNull: true},
}}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleOpen() {
	dir, err := os.MkdirTemp("", "readings")
	check(err)
	defer os.RemoveAll(dir)

	db, err := table.Open(dir)
	check(err)
	// Generated code has a typed form of these two calls.
	t, err := db.Table(readings)
	check(err)
	check(t.Append(func(b *column.Batch) {
		for day := 1; day <= 10; day++ {
			b.Time().AppendTime(time.Date(2026, time.March, day, 0, 0, 0, 0, time.UTC))
			b.Column(0).AppendInt(1013)
		}
	}))
	check(t.DropBefore(time.Date(2026, time.March, 8, 0, 0, 0, 0, time.UTC)))
	check(db.Close())

	reader, err := table.Open(dir, table.ReadOnly())
	check(err)
	defer reader.Close()
	fmt.Println(reader.Usage().Rows)
	// Output: 3
}

func ExampleDB_Load() {
	db := table.New()
	err := db.Load(func(staging *table.DB) error {
		if _, err := staging.Table(readings); err != nil {
			return err
		}
		return errors.New("the input is damaged")
	})
	fmt.Println(err, len(db.Schemas()))
	// Output: the input is damaged 0
}

// A host can query slices that it already has, without copying them.
func ExampleFixed() {
	times := &column.Column{Min: 100, Max: 300, Ints: column.Packed{I64: []int64{100, 200, 300}}}
	pressures := &column.Column{Min: 990, Max: 1020, Ints: column.Packed{I64: []int64{1013, 990, 1020}}}
	segment, err := column.NewSegment(3, times, readings.Columns, []*column.Column{pressures})
	check(err)
	source := table.Fixed(readings, segment)

	// Pass source to any generated query. This is how one reads it.
	ctx := context.Background()
	scan, err := source.Open(ctx, &ql.Request{Table: "readings", Groups: []string{"plant"}})
	check(err)
	defer scan.Close()
	batch, err := scan.Next(ctx)
	check(err)
	data, err := batch.Segments[0].Column(&readings.Columns[0])
	check(err)
	fmt.Println(data.Ints.At(1))
	// Output: 990
}
