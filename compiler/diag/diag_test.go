package diag_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/ql"
)

// at returns a mistake on the first occurrence of marked in text.
func at(text, marked string) diag.Diagnostic {
	start := strings.Index(text, marked)
	return (&diag.File{Name: "q.ql", Text: text}).Errorf(diag.Span{Start: start, End: start + len(marked)}, "wrong")
}

func ExampleDiagnostic_Render() {
	mistake := at("SELECT hots FROM t", "hots").WithHint(diag.DidYouMean("hots", []string{"host", "name"}))
	fmt.Print(mistake.Render())
	// Output:
	// q.ql:1:8: wrong
	//   1 | SELECT hots FROM t
	//     |        ^~~~
	//   hint: did you mean host?
}

func TestPositionCountsCharacters(t *testing.T) {
	text := strings.Repeat("é😀a\t", 200) + "\n\n" + strings.Repeat("服", 300) + "\n"
	file := &diag.File{Text: text}
	wantLine, wantColumn := 1, 1
	for offset, r := range text + " " {
		line, column := file.Position(offset)
		require.Equal(t, [2]int{wantLine, wantColumn}, [2]int{line, column}, "offset %d", offset)
		if wantColumn++; r == '\n' {
			wantLine, wantColumn = wantLine+1, 1
		}
	}
}

func TestRender(t *testing.T) {
	for name, c := range map[string]struct {
		mistake diag.Diagnostic
		want    string
	}{
		"wide and tab": {at("x\n\t服务 名字 y", "名字"), "q.ql:2:5: wrong\n  2 |     服务 名字 y\n    |          ^~~~\n"},
		"two lines":    {at("ab\ncd", "b\nc"), "q.ql:1:2: wrong\n  1 | ab\n    |  ^\n"},
		"empty file":   {at("", ""), "q.ql:1:1: wrong\n  1 | \n    | ^\n"},
		"controls":     {at("\x1b[2J\u202e\xff x", "x").WithHint("\a"), "q.ql:1:8: wrong\n  1 | \\x1b[2J\\u202e\\xff x\n    |                   ^\n  hint: \\a\n"},
		"no file":      {diag.Diagnostic{Message: "a\nb"}, "a\\nb\n"},
		"long line": {
			at(strings.Repeat("é", 500)+"X"+strings.Repeat("é", 500), "X"),
			"q.ql:1:501: wrong\n  1 | ..." + strings.Repeat("é", 30) + "X" + strings.Repeat("é", 49) + "...\n    | " + strings.Repeat(" ", 33) + "^\n",
		},
	} {
		assert.Equal(t, c.want, c.mistake.Render(), name)
	}
}

func TestListIsAnError(t *testing.T) {
	require.NoError(t, diag.List(nil).Err())
	list := diag.List{at("a b", "b").WithHint("mend it"), at("a b", "a"), {Message: "nowhere"}}
	diag.Sort(list)
	require.EqualError(t, list.Err(), "nowhere\nq.ql:1:1: wrong\nq.ql:1:3: wrong; mend it")
	assert.Equal(t, ql.InvalidArgument, ql.CodeOf(list))
	assert.ErrorIs(t, list[0], ql.InvalidArgument)
}

func TestNearest(t *testing.T) {
	names := []string{"id", "name", "Region", "latency", "latency_ms"}
	for typed, want := range map[string]string{
		"naame": "name", "region": "Region", "latncy": "latency", "latency_s": "latency_ms", "ID": "id", "x": "", "if": "", "status": "",
	} {
		got, ok := diag.Nearest(typed, names)
		assert.Equal(t, want, got, typed)
		assert.Equal(t, want != "", ok, typed)
	}
}

func TestShorten(t *testing.T) {
	assert.Equal(t, "a + b", diag.Shorten("a\n  + b"))
	assert.Equal(t, "x"+strings.Repeat("é", 29)+"...", diag.Shorten("x"+strings.Repeat("é", 100)))
}
