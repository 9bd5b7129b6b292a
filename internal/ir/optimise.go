package ir

// countUses returns how often each value is read on the way to the roots. A
// value with no uses is dead, and so is a loop variable that only feeds itself.
func countUses(values []value, roots []Ref) []int32 {
	uses := make([]int32, len(values))
	pending := append([]Ref(nil), roots...)
	for len(pending) > 0 {
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if uses[r]++; uses[r] > 1 {
			continue
		}
		v := &values[r]
		pending = append(append(pending, v.Args...), v.needs...)
		switch {
		case v.Op == OpLoop:
			pending = append(pending, v.Loop.Vars[0])
		case v.Op == OpVar && len(v.Args) > 0:
			loop := values[v.Args[0]].Loop
			pending = append(pending, loop.First[v.Slot], loop.Next[v.Slot])
		}
	}
	return uses
}

// fuse merges a product into the sum or difference that is its only use. A
// product that is also read elsewhere stays rounded, and so does a difference of
// two products, so that x*y - x*y is zero however it is reached.
func fuse(values []value, uses []int32) {
	for r := range values {
		v := &values[r]
		if uses[r] == 0 || v.exact || v.Op != OpAdd && v.Op != OpSub {
			continue
		}
		if v.Op == OpSub && values[v.Args[0]].Op == OpMul && values[v.Args[1]].Op == OpMul {
			continue
		}
		for side, arg := range v.Args {
			product := &values[arg]
			hoisted := product.in != v.in || product.Uniform != v.Uniform
			if product.Op != OpMul || product.exact || uses[arg] != 1 || hoisted {
				continue
			}
			op := OpFMA
			if v.Op == OpSub {
				op = [2]Op{OpFMS, OpFNMA}[side]
			}
			v.Op, v.Args = op, []Ref{product.Args[0], product.Args[1], v.Args[1-side]}
			uses[arg] = 0
			break
		}
	}
}
