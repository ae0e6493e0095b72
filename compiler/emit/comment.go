package emit

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
)

// These bound how much of a query its comment quotes.
const maxCommentLines, maxCommentRunes = 60, 200

// comment prints lines as line comments that cannot become code or directives.
func comment(lines ...string) *jen.Statement {
	code := jen.Null()
	for i, line := range lines {
		if i > 0 {
			code.Line()
		}
		// Go's tools take this for a build constraint even after a space.
		line = strings.ReplaceAll(printable(line), "+build", "+ build")
		if !strings.HasPrefix(line, "\t") {
			line = " " + line
		}
		code.Comment(strings.TrimRight("//"+line, " \t"))
	}
	return code
}

func printable(line string) string {
	var text strings.Builder
	for _, r := range line {
		if r == '\t' || unicode.IsGraphic(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return text.String()
}

func clip(line string) string {
	if runes := []rune(line); len(runes) > maxCommentRunes {
		return string(runes[:maxCommentRunes]) + "..."
	}
	return line
}

func oneLine(text string) string { return clip(strings.Join(strings.Fields(text), " ")) }

// quoted returns text as the lines of a code block in a doc comment.
func quoted(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if len(lines) == maxCommentLines {
			return append(lines, "\t...")
		}
		lines = append(lines, "\t"+clip(strings.TrimRight(line, "\r\n")))
	}
	return lines
}
