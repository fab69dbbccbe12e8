//go:build !purego

#include "textflag.h"

// func addSSE(out []stereo, in *stereo, place, step uint64, gains *[4]stereo)
// Each register holds left and right of one frame, then of the next.
TEXT ·addSSE(SB), NOSPLIT, $0-56
	MOVQ   out_base+0(FP), DI
	MOVQ   out_len+8(FP), CX
	MOVQ   in+24(FP), SI
	MOVQ   place+32(FP), AX
	MOVQ   step+40(FP), BX
	MOVQ   gains+48(FP), DX
	MOVUPS (DX), X4             // the gains
	MOVUPS 16(DX), X5
	ADDPS  X5, X5               // their change in two frames

	LEAQ       (AX)(BX*1), DX
	MOVL       AX, X6
	MOVL       DX, X7
	PUNPCKLLQ  X7, X6
	PUNPCKLLQ  X6, X6           // the fractions of the places, which wrap by themselves
	LEAQ       (BX)(BX*1), DX
	MOVL       DX, X7
	PSHUFD     $0, X7, X7       // their change in two frames
	MOVL       $0x33800000, DX
	MOVL       DX, X8
	PSHUFD     $0, X8, X8       // 2 to the -24

loop:
	MOVQ   AX, DX
	SHRQ   $32, DX
	ADDQ   BX, AX
	MOVUPS (SI)(DX*8), X0       // the frames on both sides of the first place
	MOVQ   AX, DX
	SHRQ   $32, DX
	ADDQ   BX, AX
	MOVUPS (SI)(DX*8), X1       // and of the second

	MOVAPS  X0, X2
	MOVLHPS X1, X2              // the frames before
	MOVHLPS X0, X1              // the frames after
	MOVAPS  X6, X3
	PSRLL   $8, X3
	CVTPL2PS X3, X3
	MULPS   X8, X3
	SUBPS   X2, X1
	MULPS   X3, X1
	ADDPS   X2, X1
	MULPS   X4, X1
	MOVUPS  (DI), X0
	ADDPS   X1, X0
	MOVUPS  X0, (DI)

	ADDPS X5, X4
	PADDL X7, X6
	ADDQ  $16, DI
	SUBQ  $2, CX
	JG    loop
	RET
