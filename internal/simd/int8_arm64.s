#include "textflag.h"

// The assembler lacks these three. Their arguments are the numbers of vector
// registers, with the destination last.
#define SDOT(m, n, d) WORD $(0x4e809400 | (m)<<16 | (n)<<5 | (d))
#define FMUL4S(m, n, d) WORD $(0x6e20dc00 | (m)<<16 | (n)<<5 | (d))
#define SCVTF4S(n, d) WORD $(0x4e21d800 | (n)<<5 | (d))

// The tile keeps its totals in V0 to V15, four for each row. When its loop ends,
// its pointers have reached the trailers, and a value of the product is
// (total·step + offset·sum)·column's step + bias.

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

#define ROW(from, first) \
	VLD1R.P 4(from), [V20.S4]; \
	SDOT(16, 20, first); \
	SDOT(17, 20, first+1); \
	SDOT(18, 20, first+2); \
	SDOT(19, 20, first+3)

#define QUARTER(number, total, steps, sums, out) \
	SCVTF4S(number, number); \
	FMUL4S(28, number, number); \
	VFMLA sums.S4, V29.S4, total.S4; \
	VFMLA steps.S4, total.S4, out.S4

#define FINISH(from, first, a, b, c, d) \
	VLD2R (from), [V28.S4, V29.S4]; \
	VLD1 (R6), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	QUARTER(first, a, V16, V20, V24); \
	QUARTER(first+1, b, V17, V21, V25); \
	QUARTER(first+2, c, V18, V22, V26); \
	QUARTER(first+3, d, V19, V23, V27); \
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], (R5)(R9)

// func int8Tile4x16(t tileArgs)
TEXT ·int8Tile4x16(SB), NOSPLIT, $0-80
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
	CLEAR(V0, V1, V2, V3)
	CLEAR(V4, V5, V6, V7)
	CLEAR(V8, V9, V10, V11)
	CLEAR(V12, V13, V14, V15)

loop:
	VLD1.P (R4)(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	ROW(R0, 0)
	ROW(R1, 4)
	ROW(R2, 8)
	ROW(R3, 12)
	SUBS   $1, R10
	BNE    loop

	VLD1.P (R4)(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1   (R4), [V20.S4, V21.S4, V22.S4, V23.S4]
	FINISH(R0, 0, V0, V1, V2, V3)
	FINISH(R1, 4, V4, V5, V6, V7)
	FINISH(R2, 8, V8, V9, V10, V11)
	FINISH(R3, 12, V12, V13, V14, V15)
	RET
