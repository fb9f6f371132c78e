// A tile keeps its block of the product in registers, two for each row, and
// adds one row of b, scaled by one column of a, on each turn of its loop.
//
//	R8, R9, R10  rows 0, 4 and 8 of a    AX, BX  one and three rows of a, in bytes
//	SI           the row of b            DX      one row of b, in bytes
//	R11          where to prefetch       R12     how far that moves
//	DI           the bias, then c        CX      turns left, then one row of c

#define BEGIN \
	MOVQ t_a+0(FP), R8; \
	MOVQ t_b+8(FP), SI; \
	MOVQ t_bias+24(FP), DI; \
	MOVQ t_lda+32(FP), AX; \
	MOVQ t_ldb+40(FP), DX; \
	MOVQ t_k+56(FP), CX; \
	MOVQ t_ahead+64(FP), R11; \
	MOVQ t_aheadStep+72(FP), R12; \
	SHLQ $2, AX; \
	SHLQ $2, DX; \
	ADDQ SI, R11; \
	LEAQ (AX)(AX*2), BX; \
	LEAQ (R8)(AX*4), R9; \
	LEAQ (R9)(AX*4), R10

#define OUTPUT \
	MOVQ t_c+16(FP), DI; \
	MOVQ t_ldc+48(FP), CX; \
	SHLQ $2, CX

#define ADVANCE \
	PREFETCHT1 (R11); \
	ADDQ R12, R11; \
	ADDQ DX, SI; \
	ADDQ $4, R8; \
	ADDQ $4, R9; \
	ADDQ $4, R10; \
	DECQ CX
