package mote

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/mote/mote/internal/result"
)

// Summary describes each recorded number. It prints as a table.
type Summary struct {
	Particles        int
	ESS, LogEvidence float64
	Rows             []SummaryRow
}

// SummaryRow describes one scalar, or one element of a vector.
type SummaryRow struct {
	Name     string
	Mean, SD float64
	// Lower, Median and Upper are the quantiles at 5%, 50% and 95%.
	Lower, Median, Upper float64
	// Distinct counts the different values that have any weight to speak of: above 2^-500
	// of the largest.
	Distinct int
	// ESS is the effective sample size when the copies of one draw count as one.
	ESS float64
	// Histogram holds the weight in equal bins from From to To, which leave out at
	// most 0.05% of it on each side.
	Histogram []float64
	From, To  float64
}

// Summary returns the summary of every recorded site.
func (r *Result) Summary() Summary {
	d := r.data()
	return Summary{d.N, d.ESS, d.LogEvidence, describe(r, r.summarise)}
}

func (r *Result) summarise(name string, element *result.Row) SummaryRow {
	const bins = 16
	d := r.data()
	x, w := element.Raw(), d.Weights.Normalised()
	// Whole numbers can be equal without being copies, so only descent tells.
	whole, families := result.Whole(x, w), d.FamiliesOf(element)
	if whole {
		families = element.Lineage
	}
	sorted := result.Sort(x, w, families)
	q := sorted.Quantiles(0.05, 0.5, 0.95)
	row := SummaryRow{Name: name, Mean: d.Weights.Mean(x), Lower: q[0], Median: q[1], Upper: q[2]}
	row.SD = d.Weights.SD(x, row.Mean)
	row.Distinct, row.ESS = sorted.Diversity()
	row.Histogram, row.From, row.To = sorted.Histogram(bins, whole)
	return row
}

// String returns the table.
func (s Summary) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d particles, ESS %.0f, log evidence %.3f\n", s.Particles, s.ESS, s.LogEvidence)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "name\tmean\tsd\t5%\t95%\tdistinct\tESS\thistogram") // a Builder cannot fail
	for _, row := range s.Rows {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d\t%.0f\t%s\n", printable(row.Name), row.format(row.Mean), row.format(row.SD),
			row.format(row.Lower), row.format(row.Upper), row.Distinct, row.ESS, row.Sparkline())
	}
	_ = table.Flush()
	return strings.TrimSuffix(b.String(), "\n")
}

// printable quotes a name that would break the table or drive a terminal.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// format shows x down to the third digit of the sd, however large x is beside that.
func (row SummaryRow) format(x float64) string {
	if row.SD == 0 || math.IsInf(row.SD, 0) || x == 0 {
		return strconv.FormatFloat(x, 'g', 10, 64)
	}
	place := int(math.Floor(math.Log10(row.SD))) - 2
	if place >= -6 && math.Abs(x) < 1e15 {
		if math.Abs(x) < 0.5*math.Pow10(min(place, 0)) {
			x = 0 // and not -0.00
		}
		return strconv.FormatFloat(x, 'f', max(-place, 0), 64)
	}
	return strconv.FormatFloat(x, 'g', min(max(int(math.Floor(math.Log10(math.Abs(x))))-place+1, 1), 17), 64)
}

// Sparkline draws the histogram in one line. A bin with under 0.01% of the weight is blank.
func (row SummaryRow) Sparkline() string {
	bars := []rune("▁▂▃▄▅▆▇█")
	line := slices.Repeat([]rune{' '}, len(row.Histogram))
	for i, mass := range row.Histogram {
		if mass >= 1e-4 {
			line[i] = bars[int(math.Round(mass/slices.Max(row.Histogram)*float64(len(bars)-1)))]
		}
	}
	return string(line)
}
