#include "textflag.h"

// The tile keeps its block of the product in V0 to V15, four for each row, and
// adds one row of b, scaled by one column of a, on each turn of its loop.

#define ROW(from, scale, a, b, c, d) \
	VLD1R.P 4(from), [scale.S4]; \
	VFMLA V16.S4, scale.S4, a.S4; \
	VFMLA V17.S4, scale.S4, b.S4; \
	VFMLA V18.S4, scale.S4, c.S4; \
	VFMLA V19.S4, scale.S4, d.S4

// func tile4x16(t tileArgs)
TEXT ·tile4x16(SB), NOSPLIT, $0-80
	MOVD t_a+0(FP), R0
	MOVD t_b+8(FP), R4
	MOVD t_c+16(FP), R5
	MOVD t_bias+24(FP), R6
	MOVD t_lda+32(FP), R7
	MOVD t_ldb+40(FP), R8
	MOVD t_ldc+48(FP), R9
	MOVD t_k+56(FP), R10
	ADD  R7<<2, R0, R1
	ADD  R7<<2, R1, R2
	ADD  R7<<2, R2, R3
	LSL  $2, R8
	LSL  $2, R9
	VLD1 (R6), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R6), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R6), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R6), [V12.S4, V13.S4, V14.S4, V15.S4]

loop:
	VLD1.P (R4)(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	ROW(R0, V20, V0, V1, V2, V3)
	ROW(R1, V21, V4, V5, V6, V7)
	ROW(R2, V22, V8, V9, V10, V11)
	ROW(R3, V23, V12, V13, V14, V15)
	SUBS   $1, R10
	BNE    loop

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R5)(R9)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R5)(R9)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R5)(R9)
	VST1   [V12.S4, V13.S4, V14.S4, V15.S4], (R5)
	RET
