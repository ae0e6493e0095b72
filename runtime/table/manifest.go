package table

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// formatVersion is the version of the manifest and segment files, which docs/format.md describes.
const formatVersion = 1

// manifest lists the tables of a stored database, and their files.
type manifest struct {
	Format   int64
	NextFile uint64
	Tables   []tableEntry
}

func (m *manifest) json() jsonValue {
	return jsonObject{{"format", (*jsonInt)(&m.Format)}, {"next_file", (*jsonUint)(&m.NextFile)}, {"tables", arrayOf(&m.Tables, (*tableEntry).json)}}
}

type tableEntry struct {
	Kind    string
	Group   string
	Name    string
	Columns []columnEntry
	Indexes []indexEntry
	Entity  []string
	Files   []fileEntry

	schema *schema.Table
}

func (e *tableEntry) json() jsonValue {
	return jsonObject{
		{"kind", stringOf(&e.Kind)}, {"group", stringOf(&e.Group)}, {"name", stringOf(&e.Name)},
		{"columns", arrayOf(&e.Columns, (*columnEntry).json)}, {"indexes", arrayOf(&e.Indexes, (*indexEntry).json)},
		{"entity", arrayOf(&e.Entity, stringOf)}, {"files", arrayOf(&e.Files, (*fileEntry).json)},
	}
}

type columnEntry struct {
	Name    string
	Role    string
	Type    string
	NotNull bool
}

func (e *columnEntry) json() jsonValue {
	return jsonObject{{"name", stringOf(&e.Name)}, {"role", stringOf(&e.Role)}, {"type", stringOf(&e.Type)}, {"not_null", (*jsonBool)(&e.NotNull)}}
}

type indexEntry struct {
	Name     string
	Tags     []string
	Type     string
	Analyzer string
}

func (e *indexEntry) json() jsonValue {
	return jsonObject{{"name", stringOf(&e.Name)}, {"tags", arrayOf(&e.Tags, stringOf)}, {"type", stringOf(&e.Type)}, {"analyzer", stringOf(&e.Analyzer)}}
}

type fileEntry struct {
	ID    uint64
	Size  int64
	Rows  int64
	First int64
	Last  int64
	// Checksum covers the file's header, which holds the checksums of the rest.
	Checksum uint64
}

func (e *fileEntry) json() jsonValue {
	return jsonObject{
		{"id", (*jsonUint)(&e.ID)}, {"size", (*jsonInt)(&e.Size)}, {"rows", (*jsonInt)(&e.Rows)},
		{"first", (*jsonInt)(&e.First)}, {"last", (*jsonInt)(&e.Last)}, {"checksum", (*jsonUint)(&e.Checksum)},
	}
}

func newTableEntry(s state) tableEntry {
	entry := tableEntry{Kind: s.schema.Kind.String(), Group: s.schema.Group, Name: s.schema.Name, Entity: s.schema.Entity}
	for _, c := range s.schema.Columns {
		entry.Columns = append(entry.Columns, columnEntry{c.Name, c.Role.String(), c.Type.String(), c.NotNull})
	}
	for _, rule := range s.schema.Indexes {
		entry.Indexes = append(entry.Indexes, indexEntry{rule.Name, rule.Tags, rule.Type.String(), rule.Analyzer})
	}
	for _, segment := range s.segments {
		entry.Files = append(entry.Files, segment.file.entry)
	}
	return entry
}

// named returns the constant up to last with this name, or else the one after
// last, which checkSchema refuses.
func named[T interface {
	~uint8
	String() string
}](name string, last T) (constant T) {
	for constant <= last && constant.String() != name {
		constant++
	}
	return constant
}

func (e *tableEntry) parseSchema() *schema.Table {
	s := &schema.Table{Kind: named(e.Kind, schema.Stream), Group: e.Group, Name: e.Name, Entity: e.Entity}
	for _, c := range e.Columns {
		t, _ := schema.TypeNamed(c.Type)
		s.Columns = append(s.Columns, schema.Column{Name: c.Name, Role: named(c.Role, schema.Field), Type: t, NotNull: c.NotNull})
	}
	for _, rule := range e.Indexes {
		s.Indexes = append(s.Indexes, schema.Index{Name: rule.Name, Tags: rule.Tags, Type: named(rule.Type, schema.Unspecified), Analyzer: rule.Analyzer})
	}
	return s
}

func checksum(parts ...[]byte) (sum uint32) {
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), part)
	}
	return sum
}

func manifestHeading(body []byte) []byte {
	return fmt.Appendf(nil, "qlc manifest %08x\n", checksum(body))
}

func (m *manifest) encode() []byte {
	body := append(m.json().appendTo(nil), '\n')
	return append(manifestHeading(body), body...)
}

func parseManifest(text []byte, path string) (*manifest, error) {
	// bytes.Cut would add to the size of every program.
	body := text[bytes.IndexByte(text, '\n')+1:]
	if !bytes.HasPrefix(text, manifestHeading(body)) {
		return nil, corrupt(path, errChecksum)
	}
	var m manifest
	// The format comes first, so it is known even if a later one has changed the rest.
	err := readWhole(m.json(), body)
	if m.Format > formatVersion {
		return nil, ql.Errorf(ql.FailedPrecondition, "%s has format %d, and this version of qlc reads up to %d; upgrade qlc", path, m.Format, formatVersion)
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, corrupt(path, err)
	}
	return &m, nil
}

func (m *manifest) check() error {
	if m.Format < 1 {
		return errors.New("it has no format number")
	}
	names, files := map[tableName]bool{}, map[uint64]bool{}
	for i := range m.Tables {
		entry := &m.Tables[i]
		entry.schema = entry.parseSchema()
		if err := checkSchema(entry.schema); err != nil {
			return err
		}
		if names[nameOf(entry.schema)] {
			return fmt.Errorf("it lists table %s twice", entry.schema.FullName())
		}
		names[nameOf(entry.schema)] = true
		for _, f := range entry.Files {
			if files[f.ID] || f.ID >= m.NextFile || f.Rows < 1 || f.Rows > column.MaxRows || f.First > f.Last {
				return fmt.Errorf("its entry for %s is impossible", fileName(f.ID))
			}
			files[f.ID] = true
		}
	}
	return nil
}
