package scan

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func randomText(random *rand.Rand) string {
	pieces := []string{"a", "bcdefghijklmnop", "é", ",", `"`, "\n", "\r\n", "\r", " ", "\t", `\`, "}\n{", "]", "😀", "\x00"}
	text := "x"
	for range random.IntN(6) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

// split reads text in chunks of the given size.
func split(t *testing.T, text string, size int, cut func([]byte) int, splitter Splitter) (rows [][]string) {
	chunker, block := Chunker{Reader: strings.NewReader(text), Cut: cut}, new(Block)
	for last := false; !last; {
		chunk, err := chunker.Next(nil, size)
		require.NoError(t, err)
		block.Reset(chunk)
		for last = chunk.Last; ; {
			require.NoError(t, splitter.Split(block))
			if block.Rows() == 0 {
				break
			}
			for row := range block.Rows() {
				var cells []string
				for _, column := range block.Columns {
					cells = append(cells, string(block.Text(column[row])))
				}
				rows = append(rows, cells)
			}
		}
	}
	return rows
}

func TestRowsSurviveAnyCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var want [][]string
	var csv, lines, commas strings.Builder
	for range 2 * BlockRows {
		row := []string{randomText(random), randomText(random), randomText(random)}
		want = append(want, row)
		for i, text := range row {
			if strings.ContainsAny(text, ",\r\n") || text != strings.TrimSpace(text) || random.IntN(4) == 0 {
				text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			space := strings.Repeat(" ", random.IntN(5)/4)
			csv.WriteString(space + text + space + []string{",", ",", []string{"\n", "\r\n", "\r", "\n\n"}[random.IntN(4)]}[i])
		}
		object, err := json.Marshal(map[string]string{"a": row[0], "b": row[1], "c": row[2]})
		require.NoError(t, err)
		lines.WriteString(string(object) + "\n")
		commas.WriteString(string(object) + ",")
	}
	for _, size := range []int{1, 7, 64, 1000, 1 << 20} {
		c := &CSV{Delimiter: ',', Names: []string{"a", "b", "c"}, Required: 3}
		require.Equal(t, want, split(t, csv.String(), size, c.Cut, c))
		for _, text := range []string{lines.String(), commas.String()} {
			require.Equal(t, want, split(t, text, size, CutJSON, &JSON{Whole: func(string) bool { return false }}))
		}
	}
}

func TestSplittingDoesNotAllocate(t *testing.T) {
	for text, splitter := range map[string]Splitter{
		"1,\"a\"\"\"\n":                 &CSV{Delimiter: ',', Names: []string{"a", "b"}},
		`{"a":1,"b":"\n\u00e9"}` + "\n": &JSON{Whole: func(string) bool { return false }},
	} {
		var block Block
		data := append(make([]byte, 0, 1<<16), strings.Repeat(text, 100)...)
		assert.Zero(t, testing.AllocsPerRun(3, func() {
			block.Reset(Chunk{Data: data})
			_ = splitter.Split(&block)
		}), text)
		assert.Equal(t, 100, block.Rows())
	}
}

func TestLimits(t *testing.T) {
	c := &CSV{Delimiter: ','}
	open := io.MultiReader(strings.NewReader(`"`), bytes.NewReader(make([]byte, MaxRecord)), strings.NewReader("more"))
	_, err := (&Chunker{Reader: open, Cut: c.Cut, Line: 7}).Next(nil, MaxRecord+1)
	require.ErrorContains(t, err, "line 7: a row is longer than")

	for cells, fits := range map[int]bool{MaxColumns: true, MaxColumns + 1: false} {
		var block Block
		block.Reset(Chunk{Data: bytes.Repeat([]byte(","), cells-1)})
		_, err := c.Record(&block)
		assert.Equal(t, fits, err == nil)
	}
}
