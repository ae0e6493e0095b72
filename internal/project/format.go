package project

import (
	"bytes"
	"context"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/format"
	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/runtime/ql"
)

// Format returns the files that the formatter changes, among paths and the .ql
// files under those that are folders, and with write set replaces them. A file
// that does not parse is reported, and does not stop the others.
func Format(ctx context.Context, paths []string, write bool) (names []string, err error) {
	var changed []files.File
	var mistakes diag.List
	for _, root := range paths {
		if root == files.Stdin && write {
			return nil, ql.Errorf(ql.InvalidArgument, "standard input cannot be formatted along with files")
		}
		found, err := filesUnder(root, templateExt)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			name, text, err := files.Read(ctx, path)
			if err != nil {
				return nil, err
			}
			formatted, wrong := format.Source(name, text)
			if mistakes = append(mistakes, wrong...); len(wrong) == 0 && !bytes.Equal(formatted, text) {
				changed, names = append(changed, files.File{Path: path, Text: formatted}), append(names, name)
			}
		}
	}
	if write {
		if err := files.Replace(changed...); err != nil {
			return nil, err
		}
	}
	return names, mistakes.Err()
}

// FormatStdin returns standard input, formatted.
func FormatStdin(ctx context.Context) ([]byte, error) {
	name, text, err := files.Read(ctx, files.Stdin)
	if err != nil {
		return nil, err
	}
	formatted, mistakes := format.Source(name, text)
	return formatted, diag.List(mistakes).Err()
}
