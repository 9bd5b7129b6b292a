package ir

import (
	"math"
	"unsafe"
)

// Apply sets dst[i] to op(a[i], b[i], c[i]) for an element-wise op. All three
// arguments must be as long as dst, even those that op does not read.
func Apply(op Op, imm uint64, dst, a, b, c []float64) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	switch op {
	case OpAdd:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case OpSub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case OpMul:
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	case OpDiv:
		for i := range dst {
			dst[i] = a[i] / b[i]
		}
	case OpSqrt:
		for i := range dst {
			dst[i] = math.Sqrt(a[i])
		}
	case OpFMA:
		for i := range dst {
			dst[i] = math.FMA(a[i], b[i], c[i])
		}
	case OpFMS:
		for i := range dst {
			dst[i] = math.FMA(a[i], b[i], -c[i])
		}
	case OpFNMA:
		for i := range dst {
			dst[i] = math.FMA(-a[i], b[i], c[i])
		}
	case OpMin:
		for i := range dst {
			dst[i] = choose(a[i] < b[i], a[i], b[i])
		}
	case OpMax:
		for i := range dst {
			dst[i] = choose(a[i] > b[i], a[i], b[i])
		}
	case OpRound:
		for i := range dst {
			dst[i] = math.RoundToEven(a[i])
		}
	case OpFloor:
		for i := range dst {
			dst[i] = math.Floor(a[i])
		}
	case OpCeil:
		for i := range dst {
			dst[i] = math.Ceil(a[i])
		}
	case OpTrunc:
		for i := range dst {
			dst[i] = math.Trunc(a[i])
		}
	case OpLt:
		for i := range dst {
			dst[i] = mask(a[i] < b[i])
		}
	case OpLe:
		for i := range dst {
			dst[i] = mask(a[i] <= b[i])
		}
	case OpEq:
		for i := range dst {
			dst[i] = mask(a[i] == b[i])
		}
	case OpNe:
		for i := range dst {
			dst[i] = mask(a[i] != b[i])
		}
	default:
		applyBits(op, imm, AsBits(dst), AsBits(a), AsBits(b), AsBits(c))
	}
}

func applyBits(op Op, imm uint64, dst, a, b, c []uint64) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	switch op {
	case OpSelect:
		for i := range dst {
			dst[i] = a[i]&b[i] | c[i]&^a[i]
		}
	case OpAnd:
		for i := range dst {
			dst[i] = a[i] & b[i]
		}
	case OpOr:
		for i := range dst {
			dst[i] = a[i] | b[i]
		}
	case OpXor:
		for i := range dst {
			dst[i] = a[i] ^ b[i]
		}
	case OpAndNot:
		for i := range dst {
			dst[i] = a[i] &^ b[i]
		}
	case OpIAdd:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case OpISub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case OpMul32:
		for i := range dst {
			dst[i] = uint64(uint32(a[i])) * uint64(uint32(b[i]))
		}
	case OpShl:
		for i := range dst {
			dst[i] = a[i] << (imm & 63)
		}
	case OpShr:
		for i := range dst {
			dst[i] = a[i] >> (imm & 63)
		}
	}
}

// AsBits returns the same memory as x, read as integers.
func AsBits(x []float64) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(x))), len(x))
}

// choose picks between integers, which compiles to no branch.
func choose(first bool, a, b float64) float64 {
	x, y := math.Float64bits(a), math.Float64bits(b)
	if first {
		y = x
	}
	return math.Float64frombits(y)
}

func mask(set bool) float64 {
	var bits uint64
	if set {
		bits = 1
	}
	return math.Float64frombits(-bits)
}
