package ir

// Rand is the underlying type of vec.Rand: it numbers the draws of one key.
type Rand struct {
	key    *Node
	counts [3]int
}

// Reset starts the draws of another key.
func (r *Rand) Reset(key *Node) { *r = Rand{key: key} }

// Next returns the key and the number of the next draw of a kind, from 0 to 2.
func (r *Rand) Next(kind int) (key *Node, n int) {
	if r.key == nil {
		r.key = Require(zero, False, Cause{Text: "a Rand must come from a model or from vec.Draw"})
	}
	r.counts[kind]++
	return r.key, r.counts[kind] - 1
}
