package mote

import (
	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/internal/result"
)

// Marginal is the weighted sample of one number. Only a [Result] makes one.
type Marginal struct {
	name    string
	row     *result.Row
	weights *result.Weights
}

// Marginal returns the posterior of a scalar.
func (r *Result) Marginal(name string) (Marginal, error) {
	r.data().Lent.Store(true)
	return r.marginal(name)
}

// Mean returns the posterior mean of a scalar.
func (r *Result) Mean(name string) (float64, error) {
	m, err := r.marginal(name)
	if err != nil {
		return 0, err
	}
	return m.Mean(), nil
}

func (r *Result) marginal(name string) (Marginal, error) {
	v, element, err := r.lookUp(name)
	if err != nil {
		return Marginal{}, err
	}
	row, err := pick(name, v.Final, element)
	return Marginal{name, row, r.data().Weights}, err
}

// Filtered returns, for each iteration of a scan, the distribution of a scalar given
// what had been observed by the end of that iteration. It needs [KeepMarginals].
func (r *Result) Filtered(name string) ([]Marginal, error) {
	v, element, err := r.lookUp(name)
	if err != nil {
		return nil, err
	}
	if !v.HasMarginals {
		return nil, badArgument("the marginals of %q were not kept: run with KeepMarginals(%q)", name, v.Name)
	}
	r.data().Lent.Store(true)
	steps := make([]Marginal, len(v.Marginals))
	for t, step := range v.Marginals {
		row, err := pick(name, step.Rows, element)
		if err != nil {
			return nil, err
		}
		steps[t] = Marginal{name, row, step.Weights}
	}
	return steps, nil
}

// Name returns the name that the marginal was asked for by.
func (m Marginal) Name() string { return m.name }

// Values returns the number in each particle.
func (m Marginal) Values() *mat.VecDense { return vector(m.row.Values(m.weights)) }

// Weights returns the weights of the particles, which add up to one.
func (m Marginal) Weights() *mat.VecDense { return vector(m.weights.Normalised()) }

// Mean returns the weighted mean.
func (m Marginal) Mean() float64 { return m.weights.Mean(m.row.Raw()) }

// SD returns the weighted standard deviation.
func (m Marginal) SD() float64 { return m.weights.SD(m.row.Raw(), m.Mean()) }

// Quantiles returns, for each p from 0 to 1, the least value at which the cumulative
// weight reaches p.
func (m Marginal) Quantiles(ps ...float64) ([]float64, error) {
	for _, p := range ps {
		if !(p >= 0 && p <= 1) {
			return nil, badArgument("there is no quantile at %v: it must be from 0 to 1", p)
		}
	}
	return result.Quantiles(m.row.Raw(), m.weights.Normalised(), ps), nil
}
