package ir

// Op names an operation. Below, a, b and c are its arguments in order.
type Op uint8

// The element-wise primitives, defined by [Apply].
const (
	OpAdd    Op = iota // a + b
	OpSub              // a - b
	OpMul              // a * b
	OpDiv              // a / b
	OpSqrt             // square root of a
	OpFMA              // a*b + c, rounded once
	OpFMS              // a*b - c, rounded once
	OpFNMA             // c - a*b, rounded once
	OpMin              // a if a < b, else b
	OpMax              // a if a > b, else b
	OpRound            // nearest whole number, ties to even
	OpFloor            // round down
	OpCeil             // round up
	OpTrunc            // round towards zero
	OpLt               // mask of a < b
	OpLe               // mask of a <= b
	OpEq               // mask of a == b
	OpNe               // mask of a != b, which holds for NaN
	OpSelect           // b where the mask a is set, else c
	OpAnd              // a & b
	OpOr               // a | b
	OpXor              // a ^ b
	OpAndNot           // a &^ b
	OpIAdd             // integer a + b, wrapping
	OpISub             // integer a - b, wrapping
	OpMul32            // 64-bit product of the unsigned low halves of a and b
	OpShl              // a << Imm, with Imm below 64
	OpShr              // unsigned a >> Imm, with Imm below 64

	// The primitives that meet the world outside a lane. The row of an array is
	// the low 31 bits of its index, clamped to the last row.

	OpConst    // the bits Imm
	OpParam    // parameter Slot, the same in every lane
	OpLane     // the lane's index, an integer
	OpLoad     // input column Slot
	OpStore    // output column Slot = a
	OpSum      // add a to total Slot
	OpPeak     // total Slot = OpMax(a, total Slot)
	OpTableAt  // row a of array Slot, which all lanes share
	OpArrayAt  // this lane's element in row a of array Slot
	OpArraySet // this lane's element in row a of array Slot = b; a is uniform
	OpLoop     // see LoopInfo
	OpCall     // call host function Slot on the arguments; see Instr.Results
	OpVar      // a variable of a loop, or a result of a call

	// The operations that only graphs hold.

	OpFunc   // a Function of the arguments
	OpGuard  // a, with another Fault
	OpResult // result Imm of the loop or call a
	OpStack  // the array of the loop a's stacked output Imm, kept in array Slot
	OpArray  // array Slot
	OpExtern // a value or an array that the graph's owner supplies; see Extern
	OpRule   // a, with a derivative that a Rule takes from the other arguments
)

var opNames = [...]string{
	"add", "sub", "mul", "div", "sqrt", "fma", "fms", "fnma", "min", "max",
	"round", "floor", "ceil", "trunc", "lt", "le", "eq", "ne", "select",
	"and", "or", "xor", "andnot", "iadd", "isub", "mul32", "shl", "shr",
	"const", "param", "lane", "load", "store", "sum", "peak",
	"tableat", "arrayat", "arrayset", "loop", "call", "var",
	"func", "guard", "result", "stack", "array", "extern", "rule",
}

func (op Op) String() string { return opNames[op] }

// Elementwise reports whether [Apply] defines op.
func (op Op) Elementwise() bool { return op <= OpShr }

// Commutes reports whether swapping op's first two arguments keeps its result.
func (op Op) Commutes() bool {
	switch op {
	case OpAdd, OpMul, OpFMA, OpFMS, OpFNMA, OpEq, OpNe, OpAnd, OpOr, OpXor, OpIAdd, OpMul32:
		return true
	}
	return false
}
