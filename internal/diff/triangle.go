package diff

import "slices"

// blockTriangle splits a square matrix into the smallest blocks of which each reads
// only its own columns and those of earlier blocks. It reports false if the matrix is
// singular whatever its entries. The blocks are the strong components, by Tarjan's
// algorithm, of the graph in which a column needs those that its matched row reads.
func blockTriangle(a [][]term) (blocks []block, regular bool) {
	rowOf, regular := match(a)
	if !regular {
		return nil, false
	}
	var open []int
	low := make([]int, len(a)) // 0 until seen; beyond every place in open once in a block
	var visit func(column int)
	visit = func(column int) {
		open = append(open, column)
		place := len(open)
		low[column] = place
		for j, entry := range a[rowOf[column]] {
			if entry.isZero() {
				continue
			}
			if low[j] == 0 {
				visit(j)
			}
			low[column] = min(low[column], low[j])
		}
		if low[column] < place {
			return
		}
		// The given order within a block keeps a band narrow.
		columns := slices.Sorted(slices.Values(open[place-1:]))
		blocks = append(blocks, block{rows: slices.Sorted(slices.Values(pick(rowOf, columns))), columns: columns})
		open = open[:place-1]
		for _, j := range columns {
			low[j] = len(a) + 1
		}
	}
	for column := range a {
		if low[column] == 0 {
			visit(column)
		}
	}
	return blocks, true
}

// match gives each column a row of its own with an entry there, by augmenting paths.
func match(a [][]term) (rowOf []int, ok bool) {
	rowOf = slices.Repeat([]int{-1}, len(a))
	tried := make([]bool, len(a))
	var place func(row int) bool
	place = func(row int) bool {
		for j, entry := range a[row] {
			if entry.isZero() || tried[j] {
				continue
			}
			if tried[j] = true; rowOf[j] < 0 || place(rowOf[j]) {
				rowOf[j] = row
				return true
			}
		}
		return false
	}
	for row := range a {
		if clear(tried); !place(row) {
			return nil, false
		}
	}
	return rowOf, true
}
