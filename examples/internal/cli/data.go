package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mote/mote/table"
)

// Data declares the -data flag. It returns a function that reads that file, or else
// the embedded text, once the flags are parsed. The table must have the named columns.
func (c *Command) Data(embedded string, names ...string) func() (*table.Table, error) {
	c.flags.Func("data", "read this CSV `file`, with the columns: "+strings.Join(names, ", "), func(path string) error {
		if c.data = path; path == "" {
			return errors.New("it must name a file")
		}
		return nil
	})
	return func() (*table.Table, error) {
		if c.data == "" {
			return table.Read(strings.NewReader(embedded), names...)
		}
		t, err := table.ReadFile(c.data, names...)
		if err == nil && t.Len() == 0 {
			return nil, fmt.Errorf("%s has no rows below its header", c.data)
		}
		return t, err
	}
}

// Observations returns a column in which cells may be missing, but not all of them:
// the prior would then pass for a posterior.
func Observations(t *table.Table, name string) ([]float64, error) {
	values, err := t.Column(name)
	if err == nil && !slices.ContainsFunc(values, func(x float64) bool { return !math.IsNaN(x) }) {
		return nil, fmt.Errorf("%s is missing from every row", name)
	}
	return values, err
}
