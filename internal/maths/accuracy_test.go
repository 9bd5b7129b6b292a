package maths_test

import (
	"flag"
	"math"
	"testing"
)

var points = flag.Int("points", 300, "arguments to draw from each range in TestAccuracy")

const tolerance = 2 // ulp

// ulps returns the error of got as f(x, y), in units of the last place of the true value.
func (f function) ulps(got, x, y float64) float64 {
	want := f.oracle(exact(x), exact(y))
	nearest := float(want)
	if same(got, nearest) && (got == 0 || math.IsInf(got, 0)) {
		return 0
	}
	if math.IsNaN(got) || math.IsInf(nearest, 0) || want.Sign() == 0 && got != 0 {
		return math.Inf(1)
	}
	unit := max(want.MantExp(nil)-53, -1074)
	if f.name == "Lgamma" && x < -2 {
		unit = max(unit, -56) // the documented absolute error
	}
	return float(ldexp(abs(sub(exact(got), want)), -unit))
}

func checkAccuracy(t *testing.T, f function, xs, ys []float64) {
	t.Helper()
	worst, at := 0.0, 0
	results := f.compiled(t)(xs, ys)
	for i, got := range results {
		if e := f.ulps(got, xs[i], ys[i]); e > worst {
			worst, at = e, i
		}
	}
	report := t.Logf
	if worst > tolerance {
		report = t.Errorf
	}
	report("%s(%v, %v) = %v is off by %.2f ulp", f.name, xs[at], ys[at], results[at], worst)
}

func TestAccuracy(t *testing.T) {
	for _, f := range functions {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			xs, ys := sample(f.ranges, *points)
			checkAccuracy(t, f, xs, ys)
		})
	}
}

// Random arguments never land where a method changes, or on the hardest cases.
func TestAccuracyAtEdges(t *testing.T) {
	// The first is the float nearest to a multiple of π/2.
	angles := []float64{0x1.6ac5b262ca1ffp+849, 29 * math.Pi / 2, math.Pi / 4, math.Pi / 2, math.Pi, 69735.50292805943, 0x1p30, 1e22}
	for exponent := 54; exponent < 1024; exponent += 48 {
		angles = append(angles, math.Ldexp(1, exponent))
	}
	gammas := []float64{
		0x1p-1022, 0x1p-1024, -0x1p-70, 0.5, 1, 1.5, 2, 2.5, 3.5, 4.5, 5.5, 6.5, -0.5, -1.5, -6.5, 171.6243769563027, 0x1p52, 0x1p53,
		2.5599833278516383e305, -0x1p50 + 1.5, -2.4570247382208006, -2.7476826467274127, -3.14358088834998, -3.955294284858598,
	}
	logs := []float64{0x1p-1022, 0x1p-1021 / math.Sqrt2, math.Sqrt2 / 2, 1, math.Sqrt2, 0x1p1021 * math.Sqrt2, 0x1p1023 * math.Sqrt2}
	hyperbolics := []float64{0x1p-28, math.Ln2 / 4, math.Ln2 / 2, 20, 710.4758600739439, 0x1p30}
	for name, edges := range map[string][]float64{
		"Sin": angles, "Cos": angles, "Tan": angles, "Lgamma": gammas, "Gamma": gammas,
		"Log": logs, "Log2": logs, "Log10": logs, "Cbrt": logs,
		"Sinh": hyperbolics, "Cosh": hyperbolics, "Tanh": hyperbolics, "Asinh": hyperbolics,
		"Exp":            {-1075 * math.Ln2, -1022 * math.Ln2, 969.5 * math.Ln2, 1024 * math.Ln2},
		"Exp2":           {-1077, -1075, -1022, 0.5, 969.5, 1024},
		"Expm1":          {-40, -math.Ln2 / 2, math.Ln2 / 2, 1024 * math.Ln2},
		"Log1p":          {-0x1p-54, 0x1p-53, math.Sqrt2 - 1, math.Sqrt2/2 - 1, 0x1p53},
		"Atan":           {math.Sqrt2 - 1, 1, math.Sqrt2 + 1},
		"Asin":           {math.Sqrt2 / 2, 1 - 0x1p-52},
		"Acos":           {math.Sqrt2 / 2, 1 - 0x1p-52, 0x1p-52 - 1},
		"Erf":            {1, 4},
		"Erfc":           {0, 0.5, 4, 27.226017111108366, 28},
		"NormalQuantile": {0x3p-1074, 0.25, 0.5, 0.75, 1 - 0x3p-53},
	} {
		var xs []float64
		for _, x := range edges {
			below, above := math.Nextafter(x, math.Inf(-1)), math.Nextafter(x, math.Inf(1))
			xs = append(xs, math.Nextafter(below, math.Inf(-1)), below, x, above, math.Nextafter(above, math.Inf(1)))
		}
		checkAccuracy(t, named(name), xs, make([]float64, len(xs)))
	}
}

func TestExactResults(t *testing.T) {
	check := func(name string, x, y, want float64) {
		t.Helper()
		if got := named(name).folded(t, x, y); !same(got, want) {
			t.Errorf("%s(%v, %v) = %v, want exactly %v", name, x, y, got, want)
		}
	}
	for k := -1074; k < 1024; k++ {
		check("Exp2", float64(k), 0, math.Ldexp(1, k))
		check("Log2", math.Ldexp(1, k), 0, float64(k))
		check("Pow", 2, float64(k), math.Ldexp(1, k))
	}
	factorial := 1.0
	for n := 1.0; n <= 22; n++ {
		check("Log10", math.Pow10(int(n)), 0, n)
		check("Pow", 10, n, math.Pow10(int(n)))
		check("Pow", -n, 3, -n*n*n)
		check("Pow", n*n, 0.5, n)
		check("Cbrt", n*n*n, 0, n)
		check("Hypot", 3*n, 4*n, 5*n)
		check("Gamma", n, 0, factorial)
		factorial *= n
	}
	for _, name := range []string{"Exp", "Cos", "Cosh", "Erfc"} {
		check(name, 0, 0, 1)
	}
	check("Sin", math.Pi/2, 0, 1)
	check("Cos", math.Pi, 0, -1)
}

func TestModIsExact(t *testing.T) {
	ranges := append([]sampler{both(binades(45, 60), binades(-2, 2)), both(positive, subnormal), both(positive, towards(2, -1))}, planeRanges...)
	xs, ys := sample(ranges, 10**points)
	for i, got := range mod.compiled(t)(xs, ys) {
		if want := math.Mod(xs[i], ys[i]); !same(got, want) {
			t.Fatalf("Mod(%v, %v) = %v, want %v", xs[i], ys[i], got, want)
		}
	}
}
