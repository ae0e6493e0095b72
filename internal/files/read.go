package files

import (
	"context"
	"io"
	"os"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Read returns the content of a file or of Stdin, and the name that messages give it.
func Read(ctx context.Context, path string) (name string, text []byte, err error) {
	if path == Stdin {
		text, err = io.ReadAll(OpenStdin(ctx))
		return "stdin", text, err
	}
	text, err = os.ReadFile(path)
	return path, text, err
}

// OpenStdin returns standard input as a reader that stops waiting when ctx ends.
func OpenStdin(ctx context.Context) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, os.Stdin)
		writer.CloseWithError(err)
	}()
	return reader
}
