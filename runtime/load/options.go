package load

import "io"

// Format is a file format.
type Format string

// The formats that can be loaded. Each may be gzipped.
const (
	CSV Format = "csv"
	TSV Format = "tsv"
	// JSON is objects one after another, as in JSON Lines, or one array of objects.
	JSON    Format = "json"
	Parquet Format = "parquet"
)

// None as Options.Time loads files without a time, and as Options.HeaderRow without a header.
const None = "none"

// Options settles what the files leave open. The zero Options suits most files.
// Errors quote the flag of qlc that is named with each field.
type Options struct {
	// Format (--input-format) is csv, tsv, json, jsonl or parquet. By default a
	// file's first bytes and its name decide.
	Format Format
	// Encoding (--encoding) names the character set of a text file without a byte
	// order mark, such as windows-1252. The default is UTF-8.
	Encoding string
	// Delimiter (--delimiter) is the ASCII character between cells, or "tab".
	Delimiter string
	// HeaderRow (--header-row) is the number of the line that names the columns,
	// from 1, or None. Lines above it are not read.
	HeaderRow string
	// Decimal (--decimal) is the decimal mark, "." or ",".
	Decimal string
	// Time (--time) names the column that becomes the table's time, or is None.
	Time string
	// DateOrder (--date-order) is dmy, mdy or ymd, for dates such as 01/02/2024.
	DateOrder string
	// Timezone (--timezone) is the zone of times that name none, such as
	// Europe/Paris or +02:00. The default is UTC.
	Timezone string
	// EpochUnit (--epoch-unit) is s, ms, us or ns for times written as numbers, or
	// excel for a spreadsheet's count of days. By default a number's size decides.
	EpochUnit string
	// SkipColumns (--skip-columns) names columns to leave out.
	SkipColumns []string
	// TextColumns (--text-columns) names columns that Infer makes
	// STRING whatever they hold.
	TextColumns []string

	// Threads (--threads) caps the goroutines that parse. The default is GOMAXPROCS.
	Threads int
	// Stdin is what the path "-" reads. The default is os.Stdin.
	Stdin io.Reader `json:"-"`
	// Progress, if not nil, is called as the files are read, one call at a time.
	Progress func(Progress) `json:"-"`
	// Notice, if not nil, is told once of each choice that a person should know
	// of, such as a title that was passed over or a column that was renamed.
	Notice func(message string) `json:"-"`
}

// Progress says how far one pass over the files has come.
type Progress struct {
	// Loading is false while the files are being surveyed for their types.
	Loading bool
	// Done and Total count bytes of the files as they are on disk.
	Done, Total int64
}
