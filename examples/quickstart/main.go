// Command quickstart fills a table in memory, and prints the answer to a generated query.
//
//	go run ./quickstart [TEXT]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"github.com/qlc/qlc/examples/activity"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func main() {
	search := "api"
	if len(os.Args) > 1 {
		search = os.Args[1]
	}
	if err := run(context.Background(), search); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, search string) error {
	db := table.New()
	events, err := activity.OpenActivity(db)
	if err != nil {
		return err
	}
	if err := events.Append(activity.Sample()...); err != nil {
		return err
	}

	rows, err := activity.BusiestNames(ctx, db, activity.BusiestNamesParams{
		From:    activity.SampleStart,
		To:      activity.SampleStart.Add(time.Hour),
		Pattern: "%" + ql.EscapeLike(search) + "%",
		Limit:   10,
	})
	if err != nil {
		return err
	}

	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "name\tmembers")
	for _, row := range rows {
		fmt.Fprintf(out, "%s\t%d\n", row.Name, row.Members)
	}
	return out.Flush()
}
