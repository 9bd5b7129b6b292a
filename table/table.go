// Package table reads columns of numbers from CSV files, as spreadsheets and people
// save them.
//
// Cells are separated by commas, semicolons or tabs. The text is UTF-8, or UTF-16 with
// a byte-order mark. Titles above the header, blank rows and columns with no name are
// passed over. Names match in any letter case, and spaces round a cell do not count.
//
// A cell that is empty, NA, N/A, #N/A, NaN or null is missing, and reads as NaN, which
// a model skips when it observes it. As blank rows are passed over, a table of one
// column must spell its missing cells out.
//
// Numbers may have a decimal point or a decimal comma. One such as 1,234 is read only
// if other cells show what its mark means; otherwise it is an error. The exception is
// a point in a comma-separated file, which is a decimal point unless shown not to be.
package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The kinds of error, for [errors.Is].
var (
	// ErrFormat is a table that cannot be read as it stands. The text says where.
	ErrFormat = errors.New("bad table")
	// ErrTooLarge is input of more than [MaxBytes].
	ErrTooLarge = errors.New("table too large")
)

// Table holds the cells of a file. A cell becomes a number only when its column is
// asked for, so other columns may hold any text. It is safe for concurrent use.
type Table struct {
	separator rune
	header    row
	rows      []row
}

type row struct {
	line  int
	cells []string
}

// Len returns the number of rows below the header, without the blank ones.
func (t *Table) Len() int { return len(t.rows) }

// Line returns the line of the file, from 1, on which row i, from 0, starts. It is for
// the caller's own messages about a value, and is 0 if there is no such row.
func (t *Table) Line(i int) int {
	if i < 0 || i >= len(t.rows) {
		return 0
	}
	return t.rows[i].line
}

// Names returns the names of the columns, in the file's order and spelling.
func (t *Table) Names() []string {
	return slices.DeleteFunc(slices.Clone(t.header.cells), func(name string) bool { return name == "" })
}

// Column returns the numbers of the named column, with NaN for each missing cell.
func (t *Table) Column(name string) ([]float64, error) {
	j, err := t.index(name)
	if err != nil {
		return nil, err
	}
	style := t.notation(j)
	values := make([]float64, len(t.rows))
	for i, r := range t.rows {
		if values[i], err = style.parse(r.cells[j]); err != nil {
			return nil, t.cellError(i, j, err)
		}
	}
	return values, nil
}

// Complete is [Table.Column] for a column in which a missing cell is an error.
func (t *Table) Complete(name string) ([]float64, error) {
	values, err := t.Column(name)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(values, math.IsNaN); i >= 0 {
		return nil, t.cellError(i, t.header.find(name), errors.New("the value is missing: fill it in, or remove the row"))
	}
	return values, nil
}

func (t *Table) index(name string) (int, error) {
	j := t.header.find(name)
	if j < 0 {
		return 0, formatError("line %d: there is no column %q, only %.40q", t.header.line, name, t.Names())
	}
	if k := (row{cells: t.header.cells[j+1:]}).find(name); k >= 0 {
		return 0, formatError("line %d: columns %d and %d are both named %q", t.header.line, j+1, j+k+2, name)
	}
	return j, nil
}

func (t *Table) cellError(i, j int, cause error) error {
	return formatError("line %d, column %d (%s): %w", t.rows[i].line, j+1, t.header.cells[j], cause)
}

// find returns the place of the first cell that holds name, or -1.
func (r row) find(name string) int {
	name = strings.TrimSpace(name)
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" && strings.EqualFold(cell, name) })
}

func formatError(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrFormat, fmt.Errorf(format, args...))
}
