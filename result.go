package mote

import (
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/internal/result"
)

// Result is a weighted sample from a posterior. It is safe for concurrent use.
//
// A name is that of a site, or of one element of a vector, as in "z[0]". Vectors share
// the result's memory, so copy one before you change it. A particle of weight zero
// holds arbitrary finite values.
type Result result.Handle

func (r *Result) data() *result.Result { return (*result.Handle)(r).Result() }

// Len returns the number of particles.
func (r *Result) Len() int { return r.data().N }

// Names returns the names of the recorded sites, in the model's order.
func (r *Result) Names() []string {
	var names []string
	for _, v := range r.data().Variables {
		names = append(names, v.Name)
	}
	return names
}

// LogEvidence returns the log of the estimated probability of the observations, with
// every normalising constant.
func (r *Result) LogEvidence() float64 { return r.data().LogEvidence }

// ESS returns the effective sample size of the weights. It does not see copies that
// resampling has made; the rows of a [Summary] do.
func (r *Result) ESS() float64 { return r.data().ESS }

// Weights returns the weights, which add up to one.
func (r *Result) Weights() *mat.VecDense { return vector(r.data().Weights.Normalised()) }

// LogWeights returns the logs of the weights, even of those too small for a float64.
func (r *Result) LogWeights() *mat.VecDense { return vector(r.data().Weights.NormalisedLogs()) }

func vector(x []float64) *mat.VecDense { return mat.NewVecDense(len(x), x[:len(x):len(x)]) }

// Vector returns the value of a scalar in each particle.
func (r *Result) Vector(name string) (*mat.VecDense, error) {
	m, err := r.Marginal(name)
	if err != nil {
		return nil, err
	}
	return m.Values(), nil
}

// Matrix returns a row for each particle, and a column for each element of the names.
func (r *Result) Matrix(names ...string) (*mat.Dense, error) {
	rows, err := r.rows(names)
	if err != nil {
		return nil, err
	}
	return r.matrix(rows), nil
}

func (r *Result) matrix(columns []*result.Row) *mat.Dense {
	const tile = 256 // particles whose rows stay in the cache while they are filled
	d := r.data()
	data := make([]float64, d.N*len(columns))
	for first := 0; first < d.N; first += tile {
		for k, column := range columns {
			for i, x := range column.Values(d.Weights)[first:min(first+tile, d.N)] {
				data[(first+i)*len(columns)+k] = x
			}
		}
	}
	return mat.NewDense(d.N, len(columns), data)
}

// Paths returns the ancestral paths of a scalar in a scan, with a row for each
// particle and a column for each iteration. Under the final weights they sample the
// smoothing distribution, though early steps have few distinct values. It needs
// [KeepPaths].
func (r *Result) Paths(name string) (*mat.Dense, error) {
	v, element, err := r.lookUp(name)
	if err != nil {
		return nil, err
	}
	if !v.HasPath {
		return nil, badArgument("the paths of %q were not kept: run with KeepPaths(%q)", name, v.Name)
	}
	if len(v.Path) == 0 {
		return nil, neverRan(name)
	}
	steps := make([]*result.Row, len(v.Path))
	for t, rows := range v.Path {
		if steps[t], err = pick(name, rows, element); err != nil {
			return nil, err
		}
	}
	return r.matrix(steps), nil
}

// Resample returns n equally weighted draws. Copies of one particle lie together. It
// adds noise, so take figures from the weighted result.
func (r *Result) Resample(n int) (*Result, error) {
	if err := checkParticles(n); err != nil {
		return nil, err
	}
	if r.data().Released {
		return nil, errReleased
	}
	out, err := r.data().Resample(n)
	if err != nil {
		return nil, ours(err)
	}
	return (*Result)(result.NewHandle(out)), nil
}

// Release empties the result and hands its memory to later runs. It is never needed,
// but spares a service that runs small models at a high rate most of its page faults
// and garbage. It must not be called while another goroutine uses the result.
//
// Vectors, marginals and draws that were taken from the result stay valid: if there
// are any, the memory is left to the garbage collector.
func (r *Result) Release() { (*result.Handle)(r).Release() }

var errReleased = badArgument("the result has been released")

const wholeVariable = -1

// lookUp returns the variable of a name, and the element that it picks or wholeVariable.
func (r *Result) lookUp(name string) (*result.Variable, int, error) {
	if r.data().Released {
		return nil, 0, errReleased
	}
	if v := r.data().Variable(name); v != nil {
		return v, wholeVariable, nil
	}
	if open := strings.LastIndexByte(name, '['); open > 0 && strings.HasSuffix(name, "]") {
		element, err := strconv.Atoi(name[open+1 : len(name)-1])
		if v := r.data().Variable(name[:open]); v != nil && v.Vector && err == nil && element >= 0 {
			return v, element, nil
		}
	}
	const most = 12
	names := r.Names()
	if len(names) > most {
		names = append(names[:most], "...")
	}
	return nil, 0, badArgument("the result has no site named %q, only %q", name, names)
}

// pick returns the one row that a name stands for.
func pick(name string, rows []*result.Row, element int) (*result.Row, error) {
	switch {
	case len(rows) == 0:
		return nil, neverRan(name)
	case element == wholeVariable && len(rows) > 1:
		return nil, badArgument("%q has %d elements: name one, as in %q, or use Matrix", name, len(rows), name+"[0]")
	case element >= len(rows):
		return nil, badArgument("there is no %q: the site has %d elements", name, len(rows))
	}
	return rows[max(element, 0)], nil
}

func neverRan(name string) error {
	return badArgument("%q has no value: it is empty, or its scan or plate had no iterations", name)
}

// rows returns the elements of the names, in order.
func (r *Result) rows(names []string) (rows []*result.Row, err error) {
	if len(names) == 0 {
		return nil, badArgument("no site is named")
	}
	for _, name := range names {
		v, element, err := r.lookUp(name)
		if err != nil {
			return nil, err
		}
		if element == wholeVariable && len(v.Final) > 0 {
			rows = append(rows, v.Final...)
			continue
		}
		row, err := pick(name, v.Final, element)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// describe returns f of each recorded number, in order. It shares the work among the
// cores, but no more than keeps the scratch memory of f small.
func describe[T any](r *Result, f func(name string, row *result.Row) T) []T {
	const particlesAtOnce = 1 << 24
	var names []string
	var rows []*result.Row
	for _, v := range r.data().Variables {
		for i, row := range v.Final {
			name := v.Name
			if v.Vector {
				name += "[" + strconv.Itoa(i) + "]"
			}
			names, rows = append(names, name), append(rows, row)
		}
	}
	out := make([]T, len(rows))
	workers := min(r.data().Weights.Config.Workers, len(rows), max(particlesAtOnce/r.Len(), 1))
	var group sync.WaitGroup
	for first := range workers {
		group.Go(func() {
			for i := first; i < len(rows); i += workers {
				out[i] = f(names[i], rows[i])
			}
		})
	}
	group.Wait()
	return out
}
