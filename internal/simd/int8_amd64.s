#include "textflag.h"
#include "tile_amd64.h"

// When a tile's loop ends, its pointers have reached the trailers: the step and
// offset of each row of a, and the steps and sums of the columns of b. A value
// of the product is (total·step + offset·sum)·column's step + bias.

// EACH4 applies op to four rows, whose words are at r and whose totals are in a to h.
#define EACH4(op, r, a, b, c, d, e, f, g, h) \
	op(0(r), 4(r), a, b); \
	op(0(r)(AX*1), 4(r)(AX*1), c, d); \
	op(0(r)(AX*2), 4(r)(AX*2), e, f); \
	op(0(r)(BX*1), 4(r)(BX*1), g, h)

#define ZCLEAR(at, next, lo, hi) VPXORD lo, lo, lo; VPXORD hi, hi, hi
#define ZDOT(at, next, lo, hi) VPBROADCASTD at, Z26; VPDPBUSD Z24, Z26, lo; VPDPBUSD Z25, Z26, hi

#define ZTRAILER \
	VMOVUPS (SI), Z24; VMOVUPS 64(SI), Z25; \
	VMOVUPS (SI)(DX*1), Z26; VMOVUPS 64(SI)(DX*1), Z27; \
	VMOVUPS (DI), Z28; VMOVUPS 64(DI), Z29

#define ZFINISH(step, offset, lo, hi) \
	VBROADCASTSS step, Z30; VBROADCASTSS offset, Z31; \
	VCVTDQ2PS lo, lo; VCVTDQ2PS hi, hi; \
	VMULPS Z30, lo, lo; VMULPS Z30, hi, hi; \
	VFMADD231PS Z26, Z31, lo; VFMADD231PS Z27, Z31, hi; \
	VFMADD213PS Z28, Z24, lo; VFMADD213PS Z29, Z25, hi; \
	VMOVUPS lo, (DI); VMOVUPS hi, 64(DI); \
	ADDQ CX, DI

#define ZROWS0(op) EACH4(op, R8, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
#define ZROWS4(op) EACH4(op, R9, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
#define ZROWS8(op) EACH4(op, R10, Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)

// func int8Tile12x32(t tileArgs)
TEXT ·int8Tile12x32(SB), NOSPLIT, $0-80
	BEGIN
	ZROWS0(ZCLEAR)
	ZROWS4(ZCLEAR)
	ZROWS8(ZCLEAR)
	PCALIGN $32

loop:
	VMOVDQU32 (SI), Z24
	VMOVDQU32 64(SI), Z25
	ZROWS0(ZDOT)
	ZROWS4(ZDOT)
	ZROWS8(ZDOT)
	ADVANCE
	JNZ loop
	ZTRAILER
	OUTPUT
	ZROWS0(ZFINISH)
	ZROWS4(ZFINISH)
	ZROWS8(ZFINISH)
	VZEROUPPER
	RET

// func int8Tile8x32(t tileArgs)
TEXT ·int8Tile8x32(SB), NOSPLIT, $0-80
	BEGIN
	ZROWS0(ZCLEAR)
	ZROWS4(ZCLEAR)
	PCALIGN $32

loop:
	VMOVDQU32 (SI), Z24
	VMOVDQU32 64(SI), Z25
	ZROWS0(ZDOT)
	ZROWS4(ZDOT)
	ADVANCE
	JNZ loop
	ZTRAILER
	OUTPUT
	ZROWS0(ZFINISH)
	ZROWS4(ZFINISH)
	VZEROUPPER
	RET

// func int8Tile4x32(t tileArgs)
TEXT ·int8Tile4x32(SB), NOSPLIT, $0-80
	BEGIN
	ZROWS0(ZCLEAR)
	PCALIGN $32

loop:
	VMOVDQU32 (SI), Z24
	VMOVDQU32 64(SI), Z25
	ZROWS0(ZDOT)
	ADVANCE
	JNZ loop
	ZTRAILER
	OUTPUT
	ZROWS0(ZFINISH)
	VZEROUPPER
	RET

// VPMADDUBSW adds two products of an unsigned and a signed byte, and saturates at
// 16 bits. So b gives its signs to a, and the sum is at most 2·128·127, which fits.
// Flipping the bits of a is cheaper than negating it, and gives one less. The third
// row of b's trailer has what that takes from a total.
#define YHALF(signs, sizes, total) \
	VPXOR signs, Y12, Y13; VPMADDUBSW Y13, sizes, Y13; VPMADDWD Y14, Y13, Y13; VPADDD Y13, total, total

#define YCLEAR(at, next, lo, hi) VPXOR lo, lo, lo; VPXOR hi, hi, hi
#define YDOT(at, next, lo, hi) VPBROADCASTD at, Y12; YHALF(Y8, Y10, lo); YHALF(Y9, Y11, hi)

#define YFINISH(step, offset, lo, hi) \
	VBROADCASTSS step, Y12; VBROADCASTSS offset, Y13; \
	VPADDD (SI)(DX*2), lo, lo; VPADDD 32(SI)(DX*2), hi, hi; \
	VCVTDQ2PS lo, lo; VCVTDQ2PS hi, hi; \
	VMULPS Y12, lo, lo; VMULPS Y12, hi, hi; \
	VFMADD231PS (SI)(DX*1), Y13, lo; VFMADD231PS 32(SI)(DX*1), Y13, hi; \
	VFMADD213PS Y10, Y8, lo; VFMADD213PS Y11, Y9, hi; \
	VMOVUPS lo, (DI); VMOVUPS hi, 32(DI); \
	ADDQ CX, DI

#define YROWS(op) EACH4(op, R8, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7)

// func int8Tile4x16(t tileArgs)
TEXT ·int8Tile4x16(SB), NOSPLIT, $0-80
	BEGIN
	YROWS(YCLEAR)
	VPCMPEQW Y14, Y14, Y14
	VPSRLW   $15, Y14, Y14 // ones
	VPXOR    Y15, Y15, Y15
	PCALIGN  $32

loop:
	VPCMPGTB (SI), Y15, Y8
	VPCMPGTB 32(SI), Y15, Y9
	VPABSB   (SI), Y10
	VPABSB   32(SI), Y11
	YROWS(YDOT)
	ADVANCE
	JNZ     loop
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	VMOVUPS (DI), Y10
	VMOVUPS 32(DI), Y11
	OUTPUT
	YROWS(YFINISH)
	VZEROUPPER
	RET

// FOLD combines the lanes of y with op, and leaves the result in the first.
#define FOLD(op, y, x) \
	VEXTRACTF128 $1, y, X4; op X4, x, x; \
	VPERMILPS $0x4e, x, X4; op X4, x, x; \
	VPERMILPS $0xb1, x, X4; op X4, x, x

// func boundsAVX2(x []float32) (low, high float32)
TEXT ·boundsAVX2(SB), NOSPLIT, $0-32
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS (SI), Y0
	VMOVAPS Y0, Y1

loop:
	VMOVUPS (SI), Y2
	VMOVUPS 64(SI), Y3
	VMINPS  32(SI), Y2, Y4
	VMINPS  96(SI), Y3, Y5
	VMAXPS  32(SI), Y2, Y2
	VMAXPS  96(SI), Y3, Y3
	VMINPS  Y4, Y5, Y4
	VMAXPS  Y2, Y3, Y2
	VMINPS  Y4, Y0, Y0
	VMAXPS  Y2, Y1, Y1
	ADDQ    $128, SI
	SUBQ    $32, CX
	JGT     loop
	FOLD(VMINPS, Y0, X0)
	FOLD(VMAXPS, Y1, X1)
	VMOVSS  X0, low+24(FP)
	VMOVSS  X1, high+28(FP)
	VZEROUPPER
	RET

#define LEVELS(at, y) VMOVUPS at(SI), y; VSUBPS Y4, y, y; VMULPS Y5, y, y; VCVTPS2DQ y, y

// func roundAVX2(dst []int8, x []float32, centre, scale float32, shift uint8)
TEXT ·roundAVX2(SB), NOSPLIT, $0-57
	MOVQ         dst_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS centre+48(FP), Y4
	VBROADCASTSS scale+52(FP), Y5
	MOVBLZX      shift+56(FP), AX
	VMOVD        AX, X6
	VPBROADCASTB X6, Y6
	MOVQ         $0x0703060205010400, AX // the order that undoes the packs' interleaving
	VMOVQ        AX, X7
	VPMOVZXBD    X7, Y7

loop:
	LEVELS(0, Y0)
	LEVELS(32, Y1)
	LEVELS(64, Y2)
	LEVELS(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y7, Y0
	VPADDB    Y6, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JGT       loop
	VZEROUPPER
	RET
