package dist

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mote/mote/vec"
)

// Nested is a table of numbers or Values, with up to six axes.
type Nested interface {
	[]float64 | [][]float64 | [][][]float64 | [][][][]float64 | [][][][][]float64 | [][][][][][]float64 |
		[]vec.Value | [][]vec.Value | [][][]vec.Value | [][][][]vec.Value | [][][][][]vec.Value | [][][][][][]vec.Value
}

// Table returns the distribution of a node in a discrete network. Given parents i and
// j, it takes the value k with probability table[i][j][k]; and so on for any number
// of parents. All count from 0, and each innermost row must sum to one.
func Table[T Nested](table T, parents ...vec.Value) CategoricalDist {
	const name = "Table"
	t, problem := flatten(table, len(parents)+1)
	if problem != "" {
		return newCategorical(name, []vec.Value{vec.Invalid(name + ": the table must have an axis for each parent and one for the value, " + problem)})
	}
	width := t.shape[len(parents)]
	sums, columns := vec.True(), make([][]vec.Value, width)
	for row := range slices.Chunk(t.entries, width) {
		sums = sums.And(isNearOne(vec.Sum(row...)))
		for k, p := range row {
			columns[k] = append(columns[k], p)
		}
	}
	row, valid := t.locate(name, parents)
	l := categorical{weights: apply(columns, func(c []vec.Value) vec.Value { return pick(row, c) })}
	l.total = vec.Sum(l.weights...)
	return CategoricalDist{newFamily(l, valid, vec.Require(sums, 0, name+": the probabilities in each row must sum to 1"))}
}

// BernoulliTable is [Table] for a node that is 0 or 1. Given parents i and j, it is 1
// with probability table[i][j].
func BernoulliTable[T Nested](table T, parents ...vec.Value) BernoulliDist {
	const name = "BernoulliTable"
	t, problem := flatten(table, len(parents))
	if problem != "" {
		return Bernoulli(vec.Invalid(name + ": the table must have an axis for each parent, " + problem))
	}
	i, valid := t.locate(name, parents)
	return BernoulliDist{newFamily(bernoulli{splitAt(pick(i, t.entries))}, valid)}
}

// flatTable holds the entries of a table with the last axis changing fastest.
type flatTable struct {
	shape   []int
	entries []vec.Value
}

// flatten reads a table, or says why it is not a full one with so many axes.
func flatten[T Nested](table T, axes int) (t flatTable, problem string) {
	level := []reflect.Value{reflect.ValueOf(table)}
	for level[0].Kind() == reflect.Slice {
		n := level[0].Len()
		if n == 0 {
			return t, fmt.Sprintf("but axis %d is empty", len(t.shape)+1)
		}
		var next []reflect.Value
		for _, row := range level {
			if row.Len() != n {
				return t, fmt.Sprintf("but axis %d has lengths %d and %d", len(t.shape)+1, n, row.Len())
			}
			for i := range n {
				next = append(next, row.Index(i))
			}
		}
		t.shape, level = append(t.shape, n), next
	}
	if len(t.shape) != axes {
		return t, fmt.Sprintf("but it has %d where %d are needed", len(t.shape), axes)
	}
	t.entries = apply(level, func(entry reflect.Value) vec.Value {
		if entry.CanFloat() {
			return vec.Of(entry.Float())
		}
		return entry.Interface().(vec.Value)
	})
	return t, ""
}

// locate returns the position of the parents' values among all their combinations,
// and the checks on them and on the entries.
func (t flatTable) locate(name string, parents []vec.Value) (position, valid vec.Value) {
	valid = each(t.entries, probability, name+": the probabilities")
	for i, parent := range parents {
		last := t.shape[i] - 1
		cause := fmt.Sprintf("%s: the value of parent %d must be a whole number from 0 to %d", name, i+1, last)
		valid = vec.Require(Integers(0, last).contains(parent), 0, cause).After(valid)
		position = position.Scale(float64(t.shape[i])).Add(parent)
	}
	return position, valid
}
