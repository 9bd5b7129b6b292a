#include "go_asm.h"
#include "funcdata.h"

// func enter(address uintptr, c *context) int
//
// It is not NOSPLIT, because the stack check is where a long kernel is preempted.
// The registers are named in operand.go.
TEXT ·enter(SB), 0, $8-24
	NO_LOCAL_POINTERS
	MOVQ c+8(FP), CX
	MOVQ context_scratch(CX), DI
	MOVQ context_pool(CX), DX
	MOVQ context_params(CX), BX
	MOVQ context_in(CX), R8
	MOVQ context_out(CX), R9
	MOVQ context_arrays(CX), R10
	MOVQ context_totals(CX), R11
	MOVQ context_first(CX), R15
	MOVQ context_lanes(CX), R13
	MOVQ context_lane(CX), SI
	MOVQ context_fuel(CX), R12
	MOVQ address+0(FP), AX
	CALL AX
	VZEROUPPER
	PXOR X15, X15
	MOVQ c+8(FP), CX
	MOVQ SI, context_lane(CX)
	MOVQ R12, context_fuel(CX)
	MOVQ AX, ret+16(FP)
	RET
