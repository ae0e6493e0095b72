package ql

import "strings"

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// EscapeLike returns the pattern that matches exactly text, for a LIKE or ILIKE
// with the default escape. Use it on what a person typed: "%" + EscapeLike(typed) + "%".
func EscapeLike(text string) string { return likeEscaper.Replace(text) }
