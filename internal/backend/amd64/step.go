//go:build amd64

package amd64

import "github.com/mote/mote/internal/kernel"

// listing is a program as a flat list of steps on virtual registers.
type listing struct {
	steps   []step
	values  []value // by vreg
	regions []*region
	calls   []call
	pool    []float64
	// callArea is the number of bytes of scratch memory that calls use.
	callArea int
	group    int // lanes
}

// vreg is a virtual register, which holds one vector and is set once.
type vreg int32

// none is the absent vreg.
const none vreg = 0

// step is about one instruction. Below, a, b and c are its arguments.
type step struct {
	kind stepKind
	op   opcode
	imm  uint8
	cold uint8 // the number of rare regions round it
	dst  vreg
	args [3]vreg
	mem  operand
	ref  int32 // index of its region or call
}

type stepKind uint8

const (
	stepUnary     stepKind = iota // op(a)
	stepBinary                    // op(a, b), or op(a, mem) if there is no b
	stepShiftL                    // a << imm
	stepShiftR                    // a >> imm
	stepCompare                   // mask of a imm b, left in k1 if there is no dst
	stepFused                     // op(a, b, c), a multiply-add
	stepLogic                     // the truth table imm of a, b and c
	stepBlend                     // b where the mask c is set, else a
	stepLoad                      // mem
	stepStore                     // mem = a
	stepGather                    // the numbers at rPointer + a
	stepFirstLane                 // OpLane of the group's first lane, in every lane
	stepPointer                   // rPointer = the address held in mem
	stepAdvance                   // rPointer moves on by the uniform a, or else by rLane
	stepStripe                    // rPointer = the group's first stripe of total 0
	stepTest                      // the zero flag tells whether a is all clear
	stepCall
	stepBegin // of a region; it follows a stepTest, except for the lanes
	stepEnd   // of a region; it follows a stepTest for a loop
)

// region is the steps between a stepBegin and its stepEnd.
type region struct {
	kind       regionKind
	begin, end int32
	carried    []carried
	// The vregs that it defines are those from firstLocal up to endLocal.
	firstLocal, endLocal vreg
	// outliving are the vregs from outside whose life this loop extends.
	outliving []vreg
}

type regionKind uint8

const (
	regionLanes regionKind = iota // runs for each group
	regionLoop                    // runs while the tests find a bit set
	regionRare                    // runs once if the test finds a bit set
)

// carried is one vector of a loop variable: what it starts as, its name in the
// body, what it becomes, and its name after the loop. A rare region reads first
// directly, and has no current.
type carried struct{ first, current, next, last vreg }

// alignedPool returns the constants, aligned so that no vector spans cache lines.
func (l *listing) alignedPool() []float64 {
	pool := new(kernel.Frame).Scratch(len(l.pool))
	copy(pool, l.pool)
	return pool
}
