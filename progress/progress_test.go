package progress

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mote/mote"
)

// terminal stands in for a screen and a clock.
type terminal struct {
	strings.Builder
	clock time.Time
}

func (s *terminal) bar() *Bar {
	return &Bar{out: s, now: func() time.Time { return s.clock }, last: s.clock}
}

// line returns what is seen when each carriage return goes back to the start.
func (s *terminal) line() string {
	var line []rune
	for part := range strings.SplitSeq(s.String(), "\r") {
		over := []rune(part)
		line = append(over, line[min(len(over), len(line)):]...)
	}
	return strings.TrimSpace(string(line))
}

func TestBarGoesBackAndClears(t *testing.T) {
	var s terminal
	b, before := s.bar(), runtime.NumGoroutine()
	for _, step := range []struct {
		p          mote.Progress
		start, end string
	}{
		{mote.Progress{Done: 0.5, ESS: 900, Temperature: 1, Site: "y"}, "50%", "y: ESS 900"},
		{mote.Progress{Done: 1, ESS: 2, Temperature: 1, Site: "y"}, "99%", "y: ESS 2"},
		{mote.Progress{Done: 0.25, ESS: 500, Temperature: 0.03, Site: "y"}, "25%", "y: ESS 500, rescue at 0.03"},
		{mote.Progress{Done: 0, ESS: 7, Temperature: 1, Site: "z"}, "0%", "z: ESS 7"},
	} {
		s.clock = s.clock.Add(interval)
		b.Update(step.p)
		if line := s.line(); !strings.HasPrefix(line, step.start) || !strings.HasSuffix(line, step.end) {
			t.Errorf("%+v shows %q", step.p, line)
		}
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("%d goroutines became %d", before, after)
	}
	if b.Clear(); s.line() != "" {
		t.Errorf("clearing left %q", s.line())
	}
}

func TestUpdatesAreThrottled(t *testing.T) {
	var s terminal
	b, drawings := s.bar(), 0
	for i := range 1050 {
		written := s.Len()
		s.clock = s.clock.Add(time.Millisecond)
		if b.Update(mote.Progress{Done: float64(i) / 1050}); s.Len() > written {
			drawings++
		}
	}
	if drawings != 10 {
		t.Errorf("there were %d drawings in 1.05 s", drawings)
	}
}

func TestOnlyATerminalIsDrawnOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	f, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	b := New(f)
	b.last = time.Time{}
	b.Update(mote.Progress{Done: 0.5})
	b.Clear()
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	if written, err := os.ReadFile(path); err != nil || len(written) > 0 {
		t.Errorf("the file holds %q, %v", written, err)
	}
}
