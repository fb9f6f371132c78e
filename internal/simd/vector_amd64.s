#include "textflag.h"

// SPLAT fills y with the constant v.
#define SPLAT(v, y) VMOVSS v, X14; VBROADCASTSS X14, y

// ACROSS combines the lanes of Y0 with op, and leaves the result in every lane.
#define ACROSS(op) \
	VPERM2F128 $1, Y0, Y0, Y14; op Y14, Y0, Y0; \
	VPERMILPS $0x4e, Y0, Y14; op Y14, Y0, Y0; \
	VPERMILPS $0xb1, Y0, Y14; op Y14, Y0, Y0

// NEXT moves the index AX on by one register, and repeats while it is under CX.
#define NEXT(label) ADDQ $8, AX; CMPQ AX, CX; JLT label

#define DOT8(at, sum) VMOVUPS at(SI), Y4; VFMADD231PS at(DI), Y4, sum

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), DI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

blocks:
	CMPQ CX, $32
	JLT  fold
	DOT8(0, Y0)
	DOT8(32, Y1)
	DOT8(64, Y2)
	DOT8(96, Y3)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $32, CX
	JMP  blocks

fold:
	VADDPS Y1, Y0, Y0
	VADDPS Y3, Y2, Y2
	VADDPS Y2, Y0, Y0
	ACROSS(VADDPS)

tail:
	DECQ        CX
	JLT         done
	VMOVSS      (SI)(CX*4), X4
	VFMADD231SS (DI)(CX*4), X4, X0
	JMP         tail

done:
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

#define DOT8BYTES(at, sum) VPMOVSXBD at(DI), Y4; VCVTDQ2PS Y4, Y4; VFMADD231PS (4*at)(SI), Y4, sum

// func dotInt8AVX2(a []float32, b []int8) float32
TEXT ·dotInt8AVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), DI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

blocks:
	CMPQ       CX, $32
	JLT        tail
	PREFETCHT0 1024(DI)
	DOT8BYTES(0, Y0)
	DOT8BYTES(8, Y1)
	DOT8BYTES(16, Y2)
	DOT8BYTES(24, Y3)
	ADDQ       $128, SI
	ADDQ       $32, DI
	SUBQ       $32, CX
	JMP        blocks

tail:
	SUBQ $8, CX
	JLT  fold
	DOT8BYTES(0, Y0)
	ADDQ $32, SI
	ADDQ $8, DI
	JMP  tail

fold:
	VADDPS Y1, Y0, Y0
	VADDPS Y3, Y2, Y2
	VADDPS Y2, Y0, Y0
	ACROSS(VADDPS)
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

// GELU(x) = max(x, 0) - z·erfc(z)/√2 with z = |x|/√2. erfc(z) is 1/p(z)^16 to
// within 3e-7, for a polynomial p of degree six (Abramowitz and Stegun, 7.1.28).
//
// func geluAVX2(x []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	SPLAT($(0.0000430638), Y3)
	SPLAT($(0.0002765672), Y4)
	SPLAT($(0.0001520143), Y5)
	SPLAT($(0.0092705272), Y6)
	SPLAT($(0.0422820123), Y7)
	SPLAT($(0.0705230784), Y8)
	SPLAT($(1.0), Y9)
	SPLAT($(0.70710678119), Y10)
	SPLAT($(6.0), Y11) // a cap on z keeps p(z)^16 finite
	VXORPS Y12, Y12, Y12
	XORQ   AX, AX

loop:
	VMOVUPS      (SI)(AX*4), Y0
	VSUBPS       Y0, Y12, Y1
	VMAXPS       Y0, Y1, Y1
	VMULPS       Y10, Y1, Y1
	VMINPS       Y11, Y1, Y1
	VMOVAPS      Y3, Y2
	VFMADD213PS  Y4, Y1, Y2
	VFMADD213PS  Y5, Y1, Y2
	VFMADD213PS  Y6, Y1, Y2
	VFMADD213PS  Y7, Y1, Y2
	VFMADD213PS  Y8, Y1, Y2
	VFMADD213PS  Y9, Y1, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMAXPS       Y0, Y12, Y0
	VFNMADD231PS Y10, Y1, Y0
	VMOVUPS      Y0, (SI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

// exp(x) = 2^n·2^f, with n the integer nearest to x·log2(e) and f the rest. 2^f
// is its Taylor series to degree six, and n is added to the exponent bits.
//
// func softmaxAVX2(x []float32)
TEXT ·softmaxAVX2(SB), NOSPLIT, $0-24
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS (SI), Y0
	XORQ    AX, AX

top:
	VMAXPS (SI)(AX*4), Y0, Y0
	NEXT(top)
	ACROSS(VMAXPS)
	VMOVAPS Y0, Y13
	SPLAT($(0.00015403530), Y4)
	SPLAT($(0.00133335581), Y5)
	SPLAT($(0.00961812911), Y6)
	SPLAT($(0.05550410866), Y7)
	SPLAT($(0.24022650696), Y8)
	SPLAT($(0.69314718056), Y9)
	SPLAT($(1.0), Y10)
	SPLAT($(1.44269504089), Y11)
	SPLAT($(-64.0), Y12) // a floor on n keeps slow subnormal numbers out
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

exp:
	VMOVUPS     (SI)(AX*4), Y1
	VSUBPS      Y13, Y1, Y1
	VMULPS      Y11, Y1, Y1
	VMAXPS      Y12, Y1, Y1
	VCVTPS2DQ   Y1, Y2
	VCVTDQ2PS   Y2, Y3
	VSUBPS      Y3, Y1, Y1
	VMOVAPS     Y4, Y3
	VFMADD213PS Y5, Y1, Y3
	VFMADD213PS Y6, Y1, Y3
	VFMADD213PS Y7, Y1, Y3
	VFMADD213PS Y8, Y1, Y3
	VFMADD213PS Y9, Y1, Y3
	VFMADD213PS Y10, Y1, Y3
	VPSLLD      $23, Y2, Y2
	VPADDD      Y2, Y3, Y3
	VADDPS      Y3, Y0, Y0
	VMOVUPS     Y3, (SI)(AX*4)
	NEXT(exp)
	ACROSS(VADDPS)
	VDIVPS Y0, Y10, Y0
	XORQ   AX, AX

scale:
	VMULPS  (SI)(AX*4), Y0, Y1
	VMOVUPS Y1, (SI)(AX*4)
	NEXT(scale)
	VZEROUPPER
	RET

// func addNormAVX2(x, add, gain, bias []float32, eps float32)
TEXT ·addNormAVX2(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         add_base+24(FP), DI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VMOVSS       eps+96(FP), X5
	VBROADCASTSS X5, Y5
	VCVTSI2SSQ   CX, X5, X4
	VBROADCASTSS X4, Y4
	VXORPS       Y0, Y0, Y0
	XORQ         AX, AX

mean:
	VMOVUPS (SI)(AX*4), Y1
	VADDPS  (DI)(AX*4), Y1, Y1
	VMOVUPS Y1, (SI)(AX*4)
	VADDPS  Y1, Y0, Y0
	NEXT(mean)
	ACROSS(VADDPS)
	VDIVPS Y4, Y0, Y2
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

variance:
	VSUBPS      (SI)(AX*4), Y2, Y1
	VFMADD231PS Y1, Y1, Y0
	NEXT(variance)
	ACROSS(VADDPS)
	VDIVPS  Y4, Y0, Y0
	VADDPS  Y5, Y0, Y0
	VSQRTPS Y0, Y0
	SPLAT($(1.0), Y3)
	VDIVPS  Y0, Y3, Y0
	XORQ    AX, AX

scale:
	VMOVUPS     (SI)(AX*4), Y1
	VSUBPS      Y2, Y1, Y1
	VMULPS      Y0, Y1, Y1
	VMOVUPS     (R9)(AX*4), Y3
	VFMADD231PS (R8)(AX*4), Y1, Y3
	VMOVUPS     Y3, (SI)(AX*4)
	NEXT(scale)
	VZEROUPPER
	RET
