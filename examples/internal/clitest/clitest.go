// Package clitest runs examples as their users do, for tests.
package clitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mote/mote/examples/internal/cli"
)

const name = "example"

// Run returns what an example prints. It must succeed, with nothing on standard error.
func Run(t *testing.T, example cli.Example, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := cli.Execute(t.Context(), name, example, args, &stdout, &stderr); code != 0 || stderr.Len() > 0 {
		t.Fatalf("%q: exit code %d, and %q", args, code, &stderr)
	}
	return stdout.String()
}

// Fails checks that an example exits with 1, and prints only one line, which holds want.
func Fails(t *testing.T, example cli.Example, want string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	code := cli.Execute(t.Context(), name, example, args, &stdout, &stderr)
	if line := stderr.String(); code != 1 || stdout.Len() > 0 || strings.Count(line, "\n") != 1 || !strings.Contains(line, want) {
		t.Errorf("%q: exit code %d, output %q and error %q; want only a line with %q", args, code, &stdout, line, want)
	}
}

// JSON returns the numbers that -json prints, by paths such as "regression.mean.0".
func JSON(t *testing.T, example cli.Example, args ...string) map[string]float64 {
	t.Helper()
	var root map[string]any
	if err := json.Unmarshal([]byte(Run(t, example, append(args, "-json")...)), &root); err != nil {
		t.Fatal(err)
	}
	leaves := map[string]float64{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case float64:
			leaves[path[1:]] = node
		case map[string]any:
			for key, child := range node {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprint(path, ".", i), child)
			}
		default:
			t.Errorf("%s is %v, not a number", path, node)
		}
	}
	walk("", root)
	return leaves
}

// Answer is an exact value, and the standard error of a run's estimate of it.
type Answer struct{ Value, SE float64 }

// Check requires just the paths of want, each within four standard errors.
func Check(t *testing.T, got map[string]float64, want map[string]Answer) {
	t.Helper()
	if g, w := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)); !slices.Equal(g, w) {
		t.Fatalf("the paths are %q, want %q", g, w)
	}
	for path, w := range want {
		if !(math.Abs(got[path]-w.Value) <= 4*w.SE) {
			t.Errorf("%s is %v, want %v with a standard error of %.2g", path, got[path], w.Value, w.SE)
		}
	}
}

// Figures checks that -out makes its folder and writes just the named figures there. It
// returns the report.
func Figures(t *testing.T, example cli.Example, figures []string, args ...string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "new", "folder")
	report := Run(t, example, append(args, "-out", folder)...)
	if files, err := os.ReadDir(folder); err != nil || len(files) != len(figures) {
		t.Errorf("the folder holds %v, %v; want %q", files, err, figures)
	}
	for _, figure := range figures {
		file, err := os.ReadFile(filepath.Join(folder, name+"-"+figure+".png"))
		if err != nil {
			t.Fatal(err)
		}
		if colouredPixels(t, file) < 1000 {
			t.Errorf("%s has hardly anything on its axes", figure)
		}
	}
	return report
}

func colouredPixels(t *testing.T, file []byte) (count int) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, _, b, _ := picture.At(x, y).RGBA(); r != b {
				count++
			}
		}
	}
	return count
}

// Contains checks that a report holds each of some phrases.
func Contains(t *testing.T, report string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(report, phrase) {
			t.Errorf("the report lacks %q:\n%s", phrase, report)
		}
	}
}

// File writes text to a temporary file, and returns its path.
func File(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
