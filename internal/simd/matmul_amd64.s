#include "textflag.h"
#include "tile_amd64.h"

#define ZLOAD(from, lo, hi) VMOVUPS (from), lo; VMOVUPS 64(from), hi
#define ZSTORE(lo, hi) VMOVUPS lo, (DI); VMOVUPS hi, 64(DI); ADDQ CX, DI
#define ZROW(at, lo, hi) VBROADCASTSS at, Z26; VFMADD231PS Z24, Z26, lo; VFMADD231PS Z25, Z26, hi

#define ZINIT4(a, b, c, d, e, f, g, h) ZLOAD(DI, a, b); ZLOAD(DI, c, d); ZLOAD(DI, e, f); ZLOAD(DI, g, h)
#define ZSTORE4(a, b, c, d, e, f, g, h) ZSTORE(a, b); ZSTORE(c, d); ZSTORE(e, f); ZSTORE(g, h)
#define ZROW4(r, a, b, c, d, e, f, g, h) \
	ZROW((r), a, b); ZROW((r)(AX*1), c, d); ZROW((r)(AX*2), e, f); ZROW((r)(BX*1), g, h)

#define YLOAD(from, lo, hi) VMOVUPS (from), lo; VMOVUPS 32(from), hi
#define YSTORE(lo, hi) VMOVUPS lo, (DI); VMOVUPS hi, 32(DI); ADDQ CX, DI
#define YROW(at, lo, hi) VBROADCASTSS at, Y14; VFMADD231PS Y12, Y14, lo; VFMADD231PS Y13, Y14, hi

#define YINIT4 YLOAD(DI, Y0, Y1); YLOAD(DI, Y2, Y3); YLOAD(DI, Y4, Y5); YLOAD(DI, Y6, Y7)
#define YSTORE4 YSTORE(Y0, Y1); YSTORE(Y2, Y3); YSTORE(Y4, Y5); YSTORE(Y6, Y7)
#define YROW4 YROW((R8), Y0, Y1); YROW((R8)(AX*1), Y2, Y3); YROW((R8)(AX*2), Y4, Y5); YROW((R8)(BX*1), Y6, Y7)

// func tile12x32(t tileArgs)
TEXT ·tile12x32(SB), NOSPLIT, $0-80
	BEGIN
	ZINIT4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZINIT4(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ZINIT4(Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)
	PCALIGN $32

loop:
	ZLOAD(SI, Z24, Z25)
	ZROW4(R8, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZROW4(R9, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ZROW4(R10, Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)
	ADVANCE
	JNZ loop
	OUTPUT
	ZSTORE4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZSTORE4(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ZSTORE4(Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)
	VZEROUPPER
	RET

// func tile8x32(t tileArgs)
TEXT ·tile8x32(SB), NOSPLIT, $0-80
	BEGIN
	ZINIT4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZINIT4(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	PCALIGN $32

loop:
	ZLOAD(SI, Z24, Z25)
	ZROW4(R8, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZROW4(R9, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ADVANCE
	JNZ loop
	OUTPUT
	ZSTORE4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ZSTORE4(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	VZEROUPPER
	RET

// func tile4x32(t tileArgs)
TEXT ·tile4x32(SB), NOSPLIT, $0-80
	BEGIN
	ZINIT4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	PCALIGN $32

loop:
	ZLOAD(SI, Z24, Z25)
	ZROW4(R8, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ADVANCE
	JNZ loop
	OUTPUT
	ZSTORE4(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	VZEROUPPER
	RET

// func tile6x16(t tileArgs)
TEXT ·tile6x16(SB), NOSPLIT, $0-80
	BEGIN
	YINIT4
	YLOAD(DI, Y8, Y9)
	YLOAD(DI, Y10, Y11)
	PCALIGN $32

loop:
	YLOAD(SI, Y12, Y13)
	YROW4
	YROW((R9), Y8, Y9)
	YROW((R9)(AX*1), Y10, Y11)
	ADVANCE
	JNZ loop
	OUTPUT
	YSTORE4
	YSTORE(Y8, Y9)
	YSTORE(Y10, Y11)
	VZEROUPPER
	RET

// func tile4x16(t tileArgs)
TEXT ·tile4x16(SB), NOSPLIT, $0-80
	BEGIN
	YINIT4
	PCALIGN $32

loop:
	YLOAD(SI, Y12, Y13)
	YROW4
	ADVANCE
	JNZ loop
	OUTPUT
	YSTORE4
	VZEROUPPER
	RET
