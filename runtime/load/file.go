package load

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"

	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/ql"
)

const (
	stdinName = "stdin"
	globMarks = "*?["
)

// file is one input, and what is known of it.
type file struct {
	// name is for messages, and path is where the bytes are.
	name, path string
	size       int64
	gzipped    bool
	// bareUTF8 is set if decoding would only copy the bytes.
	bareUTF8 bool
	format   Format
	// names holds the columns, or for JSON those of the first rows.
	names []string

	// The rows of a text file begin after so many bytes of UTF-8, on this line.
	preamble, firstLine int64
	csv                 scan.CSV
	jsonArray           bool

	// The survey fills these.
	rows    int64
	columns []*profile
	byName  map[string]*profile
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func expand(patterns []string) (paths []string, err error) {
	for _, pattern := range patterns {
		if pattern == "-" && slices.Contains(paths, "-") {
			return nil, ql.Errorf(ql.InvalidArgument, "standard input can be read only once")
		}
		if !strings.ContainsAny(pattern, globMarks) || exists(pattern) {
			paths = append(paths, pattern)
			continue
		}
		matches, err := filepath.Glob(pattern)
		if err != nil || len(matches) == 0 {
			return nil, ql.Errorf(ql.InvalidArgument, "no file matches %q", pattern)
		}
		paths = append(paths, matches...)
	}
	if len(paths) == 0 {
		return nil, ql.Errorf(ql.InvalidArgument, "there is no file to load")
	}
	return paths, nil
}

// splitExtension returns "edits" and "jsonl" for "edits.JSONL.gz".
func splitExtension(name string) (stem, extension string) {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	extension = filepath.Ext(name)
	return strings.TrimSuffix(name, extension), strings.ToLower(strings.TrimPrefix(extension, "."))
}

// open returns the file even with an error, so that the error can name it.
func (f *Files) open(ctx context.Context, path string) (*file, error) {
	in := &file{name: path, path: path, firstLine: 1}
	if err := f.locate(ctx, in); err != nil {
		return in, err
	}
	magic, err := in.magic()
	if in.gzipped = bytes.HasPrefix(magic, []byte("\x1f\x8b")); in.gzipped {
		magic, err = in.magic()
	}
	if err != nil {
		return in, err
	}
	_, extension := splitExtension(path)
	if in.format = f.settings.format; in.format == "" && string(magic) == "PAR1" {
		in.format = Parquet
	}
	if kind, ok := foreignFormats[string(magic)]; ok {
		return in, errors.New("this is " + kind)
	}
	if cmp.Or(in.format, formats[extension]) != Parquet {
		in.bareUTF8 = f.settings.Encoding == "" && len(magic) > 0 && magic[0] < utf8.RuneSelf
		return in, f.openText(in, formats[extension])
	}
	if in.format = Parquet; in.gzipped {
		r, err := in.bytes()
		if err != nil {
			return in, err
		}
		defer r.Close()
		if err := f.spool(ctx, in, r); err != nil {
			return in, err
		}
	}
	return in, f.openParquet(in)
}

var foreignFormats = map[string]string{
	"PK\x03\x04":       "a ZIP archive or a spreadsheet; unpack it, or save it as CSV",
	"\xd0\xcf\x11\xe0": "a spreadsheet; save it as CSV",
	"\x28\xb5\x2f\xfd": "compressed with zstd; pipe it through zstd -dc",
	"\xfd7zX":          "compressed with xz; pipe it through xz -dc",
}

// locate makes in.path a regular file, which can be read twice.
func (f *Files) locate(ctx context.Context, in *file) error {
	if in.path == "-" {
		in.name = stdinName
		if f.settings.Stdin != nil {
			return f.spool(ctx, in, f.settings.Stdin)
		}
		return f.spool(ctx, in, os.Stdin)
	}
	source, err := os.Open(in.path)
	if err != nil {
		return err
	}
	defer source.Close()
	switch info, err := source.Stat(); {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("this is a folder; name its files with a glob, such as " + filepath.Join(in.path, "*.csv"))
	case info.Mode().IsRegular():
		in.size = info.Size()
		return nil
	}
	return f.spool(ctx, in, source)
}

func (f *Files) spool(ctx context.Context, in *file, source io.Reader) error {
	temporary, err := os.CreateTemp("", "qlc-input-")
	if err != nil {
		return ql.Errorf(ql.Unavailable, "cannot keep a copy of %s: %w", in.name, err)
	}
	f.temporaries = append(f.temporaries, temporary.Name())
	var size int64
	// A read of a pipe cannot be interrupted, so cancellation leaves it behind.
	copied := make(chan error, 1)
	go func() {
		var err error
		size, err = io.Copy(struct{ io.Writer }{temporary}, source)
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-ctx.Done():
		_ = temporary.Close()
		return canceled(ctx)
	}
	if err = cmp.Or(err, temporary.Close()); err != nil {
		return ql.Errorf(ql.Unavailable, "cannot keep a copy of %s: %w", in.name, err)
	}
	in.path, in.size, in.gzipped = temporary.Name(), size, false
	return nil
}

func canceled(ctx context.Context) error {
	return ql.Errorf(ql.Canceled, "loading stopped: %w", context.Cause(ctx))
}

// content reads a file's bytes, gunzipped. It stops at the size that the file had
// when it was opened, so that every pass over a growing log sees the same rows.
type content struct {
	io.Reader
	io.Closer
	onDisk *io.SectionReader
}

func (in *file) bytes() (*content, error) {
	source, err := os.Open(in.path)
	if err != nil {
		return nil, err
	}
	c := &content{Closer: source, onDisk: io.NewSectionReader(source, 0, in.size)}
	buffered := bufio.NewReaderSize(c.onDisk, 64<<10)
	if c.Reader = buffered; in.gzipped {
		if c.Reader, err = gzip.NewReader(buffered); err != nil {
			return nil, errors.Join(err, source.Close())
		}
	}
	return c, nil
}

func (in *file) magic() ([]byte, error) {
	r, err := in.bytes()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, 4))
}

// wrap gives err a code and the file's name, unless it has them.
func (in *file) wrap(err error) error {
	if err == nil || ql.CodeOf(err) != "" {
		return err
	}
	if mistake, ok := errors.AsType[*scan.Error](err); ok {
		return ql.Errorf(ql.InvalidArgument, "%s:%d: %s", in.name, mistake.Line, mistake.Message)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return ql.Errorf(ql.InvalidArgument, "%s: the file is cut short (%w)", in.name, err)
	}
	return ql.Errorf(ql.InvalidArgument, "%s: %w", in.name, err)
}
