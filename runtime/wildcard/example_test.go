package wildcard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/wildcard"
)

func ExamplePattern_Search() {
	names := column.NewDictionary([]string{"API-v1", "api-v10", "api-v2", "web-v1"})
	glob, err := wildcard.CompileGlob("api-v?", wildcard.GlobOptions{Fold: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(glob.Search(context.Background(), names, ql.Limits{}))
	_, err = glob.Search(context.Background(), names, ql.Limits{Terms: 1})
	fmt.Println(ql.CodeOf(err))
	// Output:
	// [API-v1 api-v2] <nil>
	// ResourceExhausted
}

func ExampleSession() {
	var session wildcard.Session
	session.Reset(context.Background(), ql.Limits{}.OrDefault(), &ql.Budget{Limit: ql.DefaultMemory})
	defer session.Close()

	like, err := session.Like("%"+ql.EscapeLike("100%")+"%", `\`, false)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, term := range []string{"at 100% load", "at 1000 rpm"} {
		fmt.Println(like.Match(term))
	}
	// Output:
	// true <nil>
	// false <nil>
}
