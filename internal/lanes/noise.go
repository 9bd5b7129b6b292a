package lanes

import (
	"math"

	"github.com/mote/mote/internal/backend"
)

// Noise is a column of draws that a call makes for its kernel, which reads it after
// its other inputs. The generator gives draws in pairs, and a kernel that needs only
// one for each lane would waste half. So particles share a pair instead: those whose
// indices differ only in one bit, whatever the blocks and vectors are.
type Noise struct {
	// Kernel stores the two draws of a lane, given the key as its parameter.
	Kernel *backend.Kernel
	Key    uint64
}

// partner is the bit that tells the two particles of a pair apart.
const partner = MaxBlock / 4

// draw returns the block's part of the call's noise number i.
func (b *Block) draw(i int, noise Noise) ([]float64, error) {
	for len(b.noise) <= i {
		b.noise = append(b.noise, Allocate(MaxBlock+partner))
	}
	f, column, unused := &b.frame, b.noise[i][:b.Lanes], b.noise[i][MaxBlock:]
	f.Params = append(f.Params[:0], math.Float64frombits(noise.Key))
	for at := 0; at < b.Lanes; at += f.Lanes {
		first := b.First + at
		f.First, f.Lanes = first&^partner, min(b.Lanes-at, partner-first%partner)
		switch {
		case first&partner != 0:
			f.Out = append(f.Out[:0], unused, column[at:])
		case f.Lanes == partner && at+2*partner <= b.Lanes:
			f.Out = append(f.Out[:0], column[at:], column[at+partner:])
			at += partner
		default:
			f.Out = append(f.Out[:0], column[at:], unused)
		}
		if err := noise.Kernel.Run(f); err != nil {
			return nil, err
		}
	}
	return column, nil
}
