package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mote/mote"
	"github.com/mote/mote/plot"
)

// Reporting reports whether the readable report is wanted.
func (c *Command) Reporting() bool { return !c.json }

// Drawing reports whether figures are wanted.
func (c *Command) Drawing() bool { return c.out != "" }

// Printf adds to the readable report.
func (c *Command) Printf(format string, args ...any) { fmt.Fprintf(&c.report, format, args...) }

// Report adds a result's summary, and the verdict of its diagnostics, to the report.
func (c *Command) Report(title string, r *mote.Result) {
	if !c.Reporting() {
		return
	}
	if c.report.Len() > 0 {
		c.Printf("\n")
	}
	c.Printf("== %s ==\n%s\nDiagnostics: %s\n", title, strings.TrimRight(r.Summary().String(), "\n"), r.Diagnostics().Verdict)
}

// Figures are figures by name.
type Figures map[string]*plot.Figure

// Add makes a figure, and keeps it under a name.
func (f Figures) Add(name, title, xLabel, yLabel string) *plot.Figure {
	f[name] = plot.New(title, xLabel, yLabel)
	return f[name]
}

// Save writes the figures to the folder of -out.
func (c *Command) Save(figures Figures) error {
	c.Printf("\n")
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		path := filepath.Join(c.out, c.flags.Name()+"-"+name+".png")
		if err := figures[name].Save(path); err != nil {
			return err
		}
		c.Printf("Wrote %s\n", path)
	}
	return nil
}
