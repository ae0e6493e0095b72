package column_test

import (
	"fmt"
	"log"
	"time"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

func ExampleBatch_Seal() {
	host := schema.Column{Name: "host", Role: schema.Tag, Type: schema.String}
	batch := column.NewBatch([]schema.Column{host})
	for i, name := range []string{"web", "db", "web"} {
		batch.Time().AppendTime(time.Unix(int64(i), 0))
		batch.Column(0).AppendString(name)
	}
	segments, err := batch.Seal(nil)
	if err != nil {
		log.Fatal(err)
	}
	hosts, _ := segments[0].Column(&host)
	fmt.Println(hosts.Dict.Term(0), hosts.Dict.Term(1), hosts.Ints.At(0), hosts.Ints.At(1))
	// Output: db web 1 0
}
