package load

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that --timezone works on a host with no zone files
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// settings is Options, checked. A zero field is left to the files.
type settings struct {
	Options
	format             Format
	charset            encoding.Encoding
	delimiter, decimal byte
	headerLine         int64 // or noHeader
	order              cell.Order
	zone               *time.Location
	epochUnit          int64 // in nanoseconds
}

const (
	noHeader = -1
	// A spreadsheet's times count days, and reach 1970 at excelEpoch.
	excelDay   = 24 * 3600 * 1e9
	excelEpoch = 25569
)

var (
	formats    = map[string]Format{"": "", "csv": CSV, "tsv": TSV, "json": JSON, "jsonl": JSON, "ndjson": JSON, "parquet": Parquet}
	decimals   = map[string]byte{"": 0, ".": '.', ",": ',', "point": '.', "comma": ','}
	orders     = map[string]cell.Order{"": 0, "dmy": cell.DMY, "mdy": cell.MDY, "ymd": cell.YMD}
	epochUnits = map[string]int64{"": 0, "s": 1e9, "ms": 1e6, "us": 1e3, "µs": 1e3, "ns": 1, "excel": excelDay}
)

// Check returns an error for the first option that has no meaning. Open calls it too.
func (o Options) Check() error {
	_, err := o.settings()
	return err
}

func (o Options) settings() (*settings, error) {
	s := &settings{Options: o, charset: encoding.Nop}
	if s.Threads <= 0 {
		s.Threads = runtime.GOMAXPROCS(0)
	}
	return s, cmp.Or(
		choose(&s.format, formats, "--input-format", string(o.Format), "csv, tsv, json, jsonl or parquet"),
		choose(&s.decimal, decimals, "--decimal", o.Decimal, `"." or ","`),
		choose(&s.order, orders, "--date-order", o.DateOrder, "dmy, mdy or ymd"),
		choose(&s.epochUnit, epochUnits, "--epoch-unit", o.EpochUnit, "s, ms, us, ns or excel"),
		s.setDelimiter(), s.setHeaderLine(), s.setZone(), s.setCharset(),
	)
}

func choose[T any](setting *T, choices map[string]T, flag, value, wanted string) error {
	var ok bool
	if *setting, ok = choices[strings.ToLower(value)]; !ok {
		return badOption(flag, value, wanted)
	}
	return nil
}

func badOption(flag, value, wanted string) error {
	return ql.Errorf(ql.InvalidArgument, "%s is %q; it takes %s", flag, value, wanted)
}

func (s *settings) setDelimiter() error {
	switch d := s.Delimiter; {
	case d == "tab" || d == `\t`:
		s.delimiter = '\t'
	case len(d) == 1 && d[0] > 0 && d[0] < utf8.RuneSelf && !strings.ContainsAny(d, "\"\r\n"):
		s.delimiter = d[0]
	case d != "":
		return badOption("--delimiter", d, `one ASCII character, or "tab"`)
	}
	return nil
}

func (s *settings) setHeaderLine() error {
	switch line, err := strconv.ParseInt(s.HeaderRow, 10, 32); {
	case s.HeaderRow == None:
		s.headerLine = noHeader
	case err == nil && line > 0:
		s.headerLine = line
	case s.HeaderRow != "":
		return badOption("--header-row", s.HeaderRow, `a line number from 1, or "none"`)
	}
	return nil
}

func (s *settings) setZone() error {
	if s.Timezone == "" {
		return nil
	}
	if t, err := time.Parse("Z07:00", s.Timezone); err == nil {
		_, offset := t.Zone()
		s.zone = time.FixedZone(s.Timezone, offset)
	} else if s.zone, err = time.LoadLocation(s.Timezone); err != nil {
		return badOption("--timezone", s.Timezone, "a zone such as Europe/Paris, or an offset such as +02:00")
	}
	return nil
}

func (s *settings) setCharset() (err error) {
	if s.Encoding == "" {
		return nil
	}
	if s.charset, err = htmlindex.Get(s.Encoding); err != nil {
		return badOption("--encoding", s.Encoding, "a character set such as windows-1252, shift_jis or utf-16le")
	}
	// The UTF-8 decoder would replace bad bytes, which are better refused.
	if name, _ := htmlindex.Name(s.charset); name == "utf-8" {
		s.charset = encoding.Nop
	}
	return nil
}

func (s *settings) skips(column string) bool { return covers(s.SkipColumns, column) }

func (s *settings) keepsText(column string) bool { return covers(s.TextColumns, column) }

// covers reports whether names has the column, or an object or struct around it.
func covers(names []string, column string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return within(column, name) })
}

func within(column, name string) bool {
	rest, ok := strings.CutPrefix(column, name)
	return ok && (rest == "" || rest[0] == '.')
}
