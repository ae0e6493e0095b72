package syntax_test

import (
	"fmt"

	"github.com/qlc/qlc/compiler/syntax"
)

func ExampleParse() {
	file, mistakes := syntax.Parse("hosts.ql", []byte("SELECT host FROM calls;\nSELECT code::int FROM calls;"))
	fmt.Println(file.Queries[0].From.Name.Text)
	fmt.Print(mistakes[0].Render())
	// Output:
	// calls
	// hosts.ql:2:12: the operator :: does not cast; it only chooses between a TAG and a FIELD
	//   2 | SELECT code::int FROM calls;
	//     |            ^~
	//   hint: write CAST(code AS INT)
}
