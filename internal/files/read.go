package files

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Read returns the content of a file or of Stdin, and the name that messages give it.
func Read(ctx context.Context, path string) (name string, text []byte, err error) {
	if path == Stdin {
		stdin, err := OpenStdin(ctx)
		if err == nil {
			text, err = io.ReadAll(stdin)
		}
		return "stdin", text, err
	}
	text, err = os.ReadFile(path)
	return path, text, err
}

var stdinOpened atomic.Bool

// OpenStdin returns standard input as a reader that stops waiting when ctx ends.
// It refuses a second caller, who would find the input empty.
func OpenStdin(ctx context.Context) (io.Reader, error) {
	if stdinOpened.Swap(true) {
		return nil, errors.New(`"-" is given twice, but standard input can be read only once`)
	}
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, os.Stdin)
		writer.CloseWithError(err)
	}()
	return reader, nil
}
