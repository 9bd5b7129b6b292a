package execmem

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

// permissions returns what the kernel allows at an address, or "" if it is unmapped.
func permissions(t *testing.T, address uintptr) string {
	t.Helper()
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Skip(err)
	}
	for line := range strings.Lines(string(maps)) {
		var from, to uint64
		var allowed string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &allowed); err != nil {
			t.Fatal(err)
		}
		if from <= uint64(address) && uint64(address) < to {
			return allowed
		}
	}
	return ""
}

func TestCodeIsNotWritableAndThenNotThere(t *testing.T) {
	c, err := Map([]byte{7})
	if err != nil {
		t.Fatal(err)
	}
	address := c.Address()
	if got := permissions(t, address); got != "r-xp" {
		t.Errorf("got permissions %q, want r-xp", got)
	}
	runtime.KeepAlive(c)
	awaitMappings(t, 0)
	// The runtime may have put data there since.
	if got := permissions(t, address); strings.Contains(got, "x") {
		t.Errorf("got permissions %q after release", got)
	}
}
