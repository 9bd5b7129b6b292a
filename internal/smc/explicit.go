package smc

import (
	"errors"
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/trace"
)

// explicitMove makes one sweep of a move that the model asks for.
func (e *engine) explicitMove(move *plan.Move) error {
	v, r := e.moves(), e.runner
	identity := make([]int32, r.N)
	for i := range identity {
		identity[i] = int32(i)
	}
	if err := e.gather(identity); err != nil { // the move writes in place
		return err
	}

	t, places, moved, key := target{start: e.machine.clock}, v.placesOf(move.Sites), lanes.Flat, v.keys()
	defer func() { r.Release(moved) }()
	var proposed []*lanes.Column
	var logRatio *lanes.Column
	switch {
	case move.Plan != nil:
		var current []*lanes.Column
		for _, place := range places {
			current = append(current, e.machine.sites[place].column)
		}
		if proposed, _ = e.evaluate(move.Plan, key(), current, e.weight); r.Err() != nil {
			return r.Err()
		}
		proposed, logRatio = proposed[:len(places)], proposed[len(places)]
	case move.Scale > 0:
		point := v.space.Encode(r, v.chosen(places), key)
		point.Walk(move.Scale, key)
		proposed, logRatio = point.Decode()
	case len(places) > MaxMoved:
		return trace.SiteError(trace.ErrModel, move.Sites[0].Name, errors.New("an adaptive Move covers too many numbers: split it into several"))
	default:
		point := v.space.Encode(r, v.chosen(places), key)
		if err := r.Flush(); err != nil {
			return err
		}
		return v.adaptive(t, places, point, point.FitHalves(), span{0, r.N}, &moved, key)
	}
	accepted, err := v.step(t, places, proposed, logRatio, &moved, key)
	v.tally(accepted, r.N)
	return err
}

// placesOf returns where the latest draws of the variables are among the sites.
func (v *mover) placesOf(variables []*trace.Variable) (places []int) {
	for _, variable := range variables {
		for last, s := range slices.Backward(v.machine.sites) {
			if s.statement == variable.Sample {
				for i := last + 1 - len(s.statement.Values); i <= last; i++ {
					places = append(places, i)
				}
				break
			}
		}
	}
	return places
}
