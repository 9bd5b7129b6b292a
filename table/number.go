package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	missing = []string{"", "na", "n/a", "#n/a", "nan", "null"}
	// Spreadsheets write a true minus sign, and group digits in several ways.
	typography = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "\u2019", " ")
	withPoint  = regexp.MustCompile(`^[+-]?(\d*|[1-9]\d{0,2}((,\d{3})+|( \d{3})+))(\.\d*)?([eE][+-]?\d+)?$`)
	withComma  = regexp.MustCompile(`^[+-]?(\d*|[1-9]\d{0,2}((\.\d{3})+|( \d{3})+))(,\d*)?([eE][+-]?\d+)?$`)
	fromPoint  = strings.NewReplacer(",", "", " ", "")
	fromComma  = strings.NewReplacer(".", "", " ", "", ",", ".")
)

// notation is what some cells show about their use of points and commas.
type notation struct {
	// point and comma are the decimal marks that are shown or implied.
	point, comma bool
	// grouped reports that the other mark is shown to separate thousands.
	grouped bool
}

// notation returns that of column j. Where the column shows no decimal mark, the
// separator or the other columns may.
func (t *Table) notation(j int) notation {
	n := t.shown(j, j+1)
	ambiguous := func(r row) bool {
		_, err := n.parse(r.cells[j])
		return err != nil
	}
	switch {
	case n.point || n.comma:
	case t.separator == ',':
		n.point = true
	case slices.ContainsFunc(t.rows, ambiguous):
		n = t.shown(0, used(t.header.cells))
	}
	return n
}

// shown gathers the evidence of the cells that can be read in only one way.
func (t *Table) shown(from, to int) (n notation) {
	for _, r := range t.rows {
		for _, cell := range r.cells[from:to] {
			switch point, comma := readings(cell); {
			case !math.IsNaN(point) && math.IsNaN(comma):
				n.point, n.grouped = true, n.grouped || strings.Contains(cell, ",")
			case math.IsNaN(point) && !math.IsNaN(comma):
				n.comma, n.grouped = true, n.grouped || strings.Contains(cell, ".")
			}
		}
	}
	return n
}

func (n notation) parse(cell string) (float64, error) {
	if slices.Contains(missing, strings.ToLower(cell)) {
		return math.NaN(), nil
	}
	point, comma := readings(cell)
	switch {
	case math.IsNaN(point) && math.IsNaN(comma):
		return 0, fmt.Errorf("%.40q is not a finite number: write one, or NA if it is missing", cell)
	case math.IsNaN(point):
		return comma, nil
	case math.IsNaN(comma) || point == comma:
		return point, nil
	case n.point && !n.comma && (n.grouped || strings.Contains(cell, ".")):
		return point, nil
	case n.comma && !n.point && (n.grouped || strings.Contains(cell, ",")):
		return comma, nil
	}
	whole := strings.NewReplacer(".", "", ",", "").Replace(cell)
	return 0, fmt.Errorf("%q may be %s or a fraction: remove thousands separators, or write a fourth decimal", cell, whole)
}

// readings returns the value of a cell if its decimal mark is a point, and if it is a
// comma. A reading that is not a finite number is NaN.
func readings(cell string) (point, comma float64) {
	cell = typography.Replace(cell)
	return read(cell, withPoint, fromPoint), read(cell, withComma, fromComma)
}

func read(cell string, form *regexp.Regexp, plain *strings.Replacer) float64 {
	if !form.MatchString(cell) {
		return math.NaN()
	}
	x, err := strconv.ParseFloat(plain.Replace(cell), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}
