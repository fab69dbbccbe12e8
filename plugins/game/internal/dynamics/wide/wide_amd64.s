//go:build !purego

#include "textflag.h"

// LOAD puts four words of a row, and those of the row four below it, in the halves of a register.
#define LOAD(low, high, x, y) \
	VMOVUPS     low, x; \
	VINSERTF128 $1, high, y, y

// TURN transposes the four by four squares in both halves of four registers.
#define TURN(a, b, c, d) \
	VUNPCKLPS b, a, Y8; \
	VUNPCKHPS b, a, Y9; \
	VUNPCKLPS d, c, Y10; \
	VUNPCKHPS d, c, Y11; \
	VSHUFPS   $0x44, Y10, Y8, a; \
	VSHUFPS   $0xee, Y10, Y8, b; \
	VSHUFPS   $0x44, Y11, Y9, c; \
	VSHUFPS   $0xee, Y11, Y9, d

// func transpose(block unsafe.Pointer, rowSize uintptr)
TEXT ·transpose(SB), NOSPLIT, $0-16
	MOVQ block+0(FP), AX
	MOVQ rowSize+8(FP), CX
	LEAQ (CX)(CX*2), DX    // three rows
	LEAQ (AX)(CX*4), BX    // the lower four rows
	LEAQ (AX)(CX*1), SI    // the end of the first row

square:
	LOAD((AX), (BX), X0, Y0)
	LOAD((AX)(CX*1), (BX)(CX*1), X1, Y1)
	LOAD((AX)(CX*2), (BX)(CX*2), X2, Y2)
	LOAD((AX)(DX*1), (BX)(DX*1), X3, Y3)
	LOAD(16(AX), 16(BX), X4, Y4)
	LOAD(16(AX)(CX*1), 16(BX)(CX*1), X5, Y5)
	LOAD(16(AX)(CX*2), 16(BX)(CX*2), X6, Y6)
	LOAD(16(AX)(DX*1), 16(BX)(DX*1), X7, Y7)
	TURN(Y0, Y1, Y2, Y3)
	TURN(Y4, Y5, Y6, Y7)
	VMOVUPS Y0, (AX)
	VMOVUPS Y1, (AX)(CX*1)
	VMOVUPS Y2, (AX)(CX*2)
	VMOVUPS Y3, (AX)(DX*1)
	VMOVUPS Y4, (BX)
	VMOVUPS Y5, (BX)(CX*1)
	VMOVUPS Y6, (BX)(CX*2)
	VMOVUPS Y7, (BX)(DX*1)
	ADDQ    $32, AX
	ADDQ    $32, BX
	CMPQ    AX, SI
	JB      square
	VZEROUPPER
	RET
