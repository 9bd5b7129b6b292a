// Package progress shows a bar on a terminal while a model runs.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/mote/mote"
)

const (
	// interval is the least time before and between drawings, so a short run draws nothing.
	interval = 100 * time.Millisecond
	// steps is the length of the bar. It is never filled, since a full bar would not
	// go back, and a run can.
	steps = 1000
)

// Bar shows the progress of one run at a time. It draws on the goroutine of the run,
// and starts none of its own. It is not safe for concurrent use.
type Bar struct {
	out   io.Writer // It is nil if nothing is to be drawn.
	now   func() time.Time
	last  time.Time
	shown *progressbar.ProgressBar
}

// New returns a bar that draws on out, usually [os.Stderr], if that is a terminal.
// Otherwise it does nothing.
func New(out io.Writer) *Bar {
	if f, ok := out.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return &Bar{}
	}
	return &Bar{out: out, now: time.Now, last: time.Now()}
}

// Update is the function for [mote.OnProgress]. It draws at most ten times a second.
// The bar goes back when a rescue does.
func (b *Bar) Update(p mote.Progress) {
	if b.out == nil || b.now().Sub(b.last) < interval {
		return
	}
	b.last = b.now()
	if b.shown == nil {
		b.shown = progressbar.NewOptions(steps, progressbar.OptionSetWriter(b.out), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	// A terminal that cannot be written to is no reason to stop a run.
	_ = b.shown.Set(int(min(max(p.Done*steps, 0), steps-1)))
	b.shown.Describe(describe(p))
}

// Clear erases the bar. Call it when the run has ended, before printing anything else.
func (b *Bar) Clear() {
	if b.shown != nil {
		_ = b.shown.Clear()
		b.shown = nil
	}
}

// describe is brief enough for the line to fit in 80 columns.
func describe(p mote.Progress) string {
	text := fmt.Sprintf("%.16s: ESS %.0f", p.Site, p.ESS)
	if p.Temperature < 1 {
		text += fmt.Sprintf(", rescue at %.2g", p.Temperature)
	}
	return text
}
