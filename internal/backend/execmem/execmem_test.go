//go:build linux || windows || (darwin && !ios)

package execmem

import (
	"bytes"
	"errors"
	"runtime"
	"testing"
	"time"
)

func TestMapCopies(t *testing.T) {
	text := bytes.Repeat([]byte{1, 2, 3}, 5000)
	c, err := Map(text)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(c.memory, text) {
		t.Error("the mapping differs from the text")
	}
	runtime.KeepAlive(c)
}

func TestRefusalIsErrUnavailable(t *testing.T) {
	if _, err := Map(nil); !errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v, want %v", err, ErrUnavailable)
	}
}

func TestOnlyUnreachableCodeIsReleased(t *testing.T) {
	var kept *Code
	for range 100 {
		var err error
		if kept, err = Map([]byte{7}); err != nil {
			t.Fatal(err)
		}
	}
	awaitMappings(t, 1)
	if kept.memory[0] != 7 {
		t.Error("the reachable mapping has changed")
	}
	runtime.KeepAlive(kept)
	awaitMappings(t, 0)
}

func awaitMappings(t *testing.T, want int) {
	t.Helper()
	for tries := 0; Mappings() != want; tries++ {
		if tries == 2000 {
			t.Fatalf("got %d mappings, want %d", Mappings(), want)
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
}
