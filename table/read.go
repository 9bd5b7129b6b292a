package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest input, 64 MiB.
const MaxBytes = 64 << 20

// maxHeaderRow bounds the search for the header.
const maxHeaderRow = 100

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadFile is [Read] for a file.
func ReadFile(path string, names ...string) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t, err := Read(f, names...)
	return t, errors.Join(err, f.Close())
}

// Read reads a table that has the named columns, and any others. Its header is the
// first row that holds all the names, and must be among the first 100. So with no
// names there can be no title.
func Read(r io.Reader, names ...string) (*Table, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxBytes {
		return nil, fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, MaxBytes>>20)
	}
	decoded, err := io.ReadAll(transform.NewReader(bytes.NewReader(raw), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	t, rest := findHeader(lineEnds.Replace(string(decoded)), names)
	if t == nil {
		return nil, formatError("there is no header row")
	}
	for _, name := range names {
		if _, err := t.index(name); err != nil {
			return nil, err
		}
	}
	if err := t.readRows(rest); err != nil {
		return nil, err
	}
	return t, nil
}

// findHeader tries each separator, and returns a table with the row that holds most of
// the names, and a reader of the rows below it. Ties go to the earliest row, and then
// to the separator that gives it most cells.
func findHeader(text string, names []string) (best *Table, rest *csv.Reader) {
	var bestRank []int
	for _, separator := range ",;\t" {
		r := newReader(text, separator)
		for range maxHeaderRow {
			header, err := readRow(r)
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil { // A title need not be valid CSV.
				continue
			}
			found := header.count(names)
			if rank := []int{found, -header.line, len(header.cells)}; slices.Compare(rank, bestRank) > 0 {
				best, rest, bestRank = &Table{separator: separator, header: header}, r, rank
			}
			if found == len(names) {
				break
			}
		}
	}
	return best, rest
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord = separator, -1
	r.TrimLeadingSpace = separator != '\t' // It would take empty cells for space.
	return r
}

// readRow returns the next row that is not blank.
func readRow(r *csv.Reader) (row, error) {
	for {
		cells, err := r.Read()
		if err != nil {
			return row{}, err
		}
		for j, cell := range cells {
			cells[j] = strings.TrimSpace(cell)
		}
		if used(cells) > 0 {
			line, _ := r.FieldPos(0)
			return row{line, cells}, nil
		}
	}
}

func (t *Table) readRows(r *csv.Reader) error {
	width := used(t.header.cells)
	for {
		next, err := readRow(r)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return formatError("%w", err)
		case len(next.cells) < width:
			return formatError("line %d, column %d: the row ends, but the header has %d columns: complete the row or remove it",
				next.line, len(next.cells)+1, width)
		case used(next.cells) > len(t.header.cells):
			return formatError("line %d, column %d: the row is longer than the header: put quotes round any cell that holds %q",
				next.line, used(next.cells), t.separator)
		}
		t.rows = append(t.rows, next)
	}
}

// used returns the number of cells without the empty ones at the end.
func used(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func (r row) count(names []string) (found int) {
	for _, name := range names {
		if r.find(name) >= 0 {
			found++
		}
	}
	return found
}
