package table_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote/table"
)

func columnY(text string) ([]float64, error) {
	t, err := table.Read(strings.NewReader(text), "x", "y")
	if err != nil {
		return nil, err
	}
	return t.Column("y")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "x,y\n1,1234.5\n2,\n3,-0.25\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":      "x;y\n1;1234,5\n2;NA\n3;-0,25",
		"tabs":            "x\tnote\ty\n1\t\t1234.5\n2\t\t\n3\ta, b\t-0.25\n",
		"case and spaces": " X , Y \n1, \"1234.5\"\n2, n/a \n3,\u00a0-.25\n",
		"blank rows":      "\nx,y\n\n1,1234.5\n,\n2,#N/A\n  \n3,-0.25\n,,\n",
		"title":           "The 5\" gauge, x, 1970\n\nx;y\n1;1234.5\n2;\n3;-0.25\n",
		"other columns":   ",y,note,x,\n0,1234.5,\"two\nlines\",1,\n1,,caf\xe9,2\n2,-2.5E-1,,3,,\n",
		"grouped":         "x,y\n1,\"1,234.5\"\n2,\n3,\u22120.25\n",
		"grouped, commas": "x;y\n1;1.234,5\n2;\n3;-0,25\n",
		"grouped, spaces": "x;y\n1;1\u202f234,5\n2;\n3;-0,25\n",
	} {
		got, err := columnY(text)
		if want := []float64{1234.5, math.NaN(), -0.25}; err != nil || !floats.Same(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestOtherCellsSettleAMark(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1,1.234\n":                      1.234,
		"x;y\n1;1,234\n2;0,5\n":               1.234,
		"x;y\n0,5;1,234\n":                    1.234,
		"x\ty\n1\t1.234\n2\t0.125\n":          1.234,
		"x;y\n1;1.234\n2;2.000,5\n":           1234,
		"x,y\n1,\"1,234\"\n2,\"1,000,000\"\n": 1234,
	} {
		if got, err := columnY(text); err != nil || got[0] != want {
			t.Errorf("%q: got %v, %v; want %v first", text, got, err, want)
		}
	}
}

func TestMessagesSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "no header",
		"Title\nx;z\n1;2\n":            `line 2: there is no column "y", only ["x" "z"]`,
		"x,y,Y\n1,2,3\n":               "line 1: columns 2 and 3 are both named",
		"x,y\n\n1,two\n":               `line 3, column 2 (y): "two" is not a finite number`,
		"x,y\n1,Inf\n":                 `"Inf" is not a finite number`,
		"x,y\n1,1e999\n":               `"1e999" is not a finite number`,
		"x,y\n1,0x10\n":                `"0x10" is not a finite number`,
		"x,y\n1,1 2\n":                 `"1 2" is not a finite number`,
		"x,y\n1,2\n3\n":                "line 3, column 2: the row ends",
		"x,y\n1,2,5\n":                 "line 2, column 3: the row is longer",
		"x,y,z\n1,2,\"open\n3,4,5\n":   "line 2",
		"x,y\n1,\"1,234\"\n":           `line 2, column 2 (y): "1,234" may be 1234`,
		"x;y\n1;1.234\n":               `"1.234" may be 1234`,
		"x;y\n1;1,234\n":               `"1,234" may be 1234`,
		"x;y\n1;0,5\n2;1.234\n":        `line 3, column 2 (y): "1.234" may be`,
		"x;y\n1;0,5\n2;0.5\n3;1,234\n": `line 4, column 2 (y): "1,234" may be`,
	} {
		if _, err := columnY(text); !errors.Is(err, table.ErrFormat) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestReadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data.csv")
	if _, err := table.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that is not there gave %v", err)
	}
	if err := os.WriteFile(path, []byte(";Z;a\n0;1;2\n\n1;3;\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := table.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Names(), []string{"Z", "a"}) || got.Len() != 2 || got.Line(1) != 4 || got.Line(2) != 0 {
		t.Errorf("names %q, %d rows, the last on line %d", got.Names(), got.Len(), got.Line(1))
	}
	if z, err := got.Complete("z"); err != nil || !slices.Equal(z, []float64{1, 3}) {
		t.Errorf("z is %v, %v", z, err)
	}
	if _, err := got.Complete("a"); err == nil || !strings.Contains(err.Error(), "line 4, column 3 (a): the value is missing") {
		t.Errorf("a missing cell gave %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestSizeLimit(t *testing.T) {
	if _, err := table.Read(endless{}); !errors.Is(err, table.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
