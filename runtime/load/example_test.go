package load_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/table"
)

func Example() {
	ctx := context.Background()
	csv := "Datum;Stadt;Regen\n01.03.2024;Köln;1,5\n02.03.2024;Bonn;NA\n"
	files, err := load.Open(ctx, []string{"-"}, load.Options{Stdin: strings.NewReader(csv)})
	if err != nil {
		panic(err)
	}
	defer files.Close()

	inferred, err := files.Infer(ctx, "weather", "rain")
	if err != nil {
		panic(err)
	}
	rain, err := table.New().Table(inferred)
	if err != nil {
		panic(err)
	}
	rows, err := files.Load(ctx, inferred, rain.AppendBatch)
	for _, c := range inferred.Columns {
		fmt.Println(c.Role, c.Name, c.Type)
	}
	fmt.Println(rows, err)
	// Output:
	// TAG Stadt STRING
	// FIELD Regen FLOAT
	// 2 <nil>
}
