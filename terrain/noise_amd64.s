//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(bits, x, y) \
	MOVL $bits, AX; \
	VMOVD AX, x; \
	VPBROADCASTD x, y

// SLOPE stores the slopes that the low ten bits of Y0 give, and shifts those out.
#define SLOPE(to) \
	VPAND Y12, Y0, Y1; \
	VCVTDQ2PS Y1, Y1; \
	VDIVPS Y13, Y1, Y1; \
	VSUBPS Y14, Y1, Y1; \
	VMOVUPS Y1, to; \
	VPSRLD $10, Y0, Y0

#define FOLD(by) \
	VPSRLD $by, Y0, Y1; \
	VPXOR Y1, Y0, Y0

// func hashColumns(s *stretch, keys *[4]uint32)
TEXT ·hashColumns(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), DI
	MOVQ keys+8(FP), SI
	VMOVDQU stretch_along(DI), Y9
	ADDQ $stretch_gradients, DI
	SPLAT(0x85ebca6b, X10, Y10)
	SPLAT(0xc2b2ae35, X11, Y11)
	SPLAT(1023, X12, Y12)
	SPLAT(0x43ffc000, X13, Y13) // 511.5
	SPLAT(0x3f800000, X14, Y14) // 1
	XORQ CX, CX

point:
	VPBROADCASTD (SI)(CX*4), Y0
	VPADDD Y9, Y0, Y0
	FOLD(16)
	VPMULLD Y10, Y0, Y0
	FOLD(13)
	VPMULLD Y11, Y0, Y0
	FOLD(16)
	SLOPE(0(DI))
	SLOPE(32(DI))
	SLOPE(64(DI))
	ADDQ $96, DI
	INCQ CX
	CMPQ CX, $4
	JLT point
	VZEROUPPER
	RET

// POINT adds one point of each column to their rises in Y0 and their bases in Y1.
#define POINT(i) \
	VBROADCASTSS (row_weights+4*i)(DX), Y2; \
	VBROADCASTSS (row_dy+4*i)(DX), Y3; \
	VBROADCASTSS (row_dz+4*i)(DX), Y4; \
	VMULPS (stretch_gradients+96*i)(SI), Y2, Y5; \
	VMULPS (stretch_gradients+96*i+32)(SI), Y3, Y3; \
	VMULPS (stretch_gradients+96*i+64)(SI), Y4, Y4; \
	VADDPS Y5, Y0, Y0; \
	VADDPS Y4, Y3, Y3; \
	VMULPS Y3, Y2, Y3; \
	VADDPS Y3, Y1, Y1

// func blendColumns(values []float32, s *stretch, r *row)
TEXT ·blendColumns(SB), NOSPLIT, $32-40
	MOVQ values_base+0(FP), DI
	MOVQ values_len+8(FP), CX
	MOVQ s+24(FP), SI
	MOVQ r+32(FP), DX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	POINT(0)
	POINT(1)
	POINT(2)
	POINT(3)
	VPCMPEQD Y10, Y10, Y10       // -1
	SPLAT(0x3f800000, X11, Y11) // 1
	SPLAT(0x40c00000, X12, Y12) // 6
	SPLAT(0x41700000, X13, Y13) // 15
	SPLAT(0x41200000, X14, Y14) // 10

eight:
	VMOVUPS stretch_within(SI), Y2
	VMOVDQU stretch_before(SI), Y3

	// The line from the column before, in Y4, and how far the next one's is from it, in Y5.
	VPERMPS Y0, Y3, Y4
	VPERMPS Y1, Y3, Y5
	VMULPS Y2, Y4, Y4
	VADDPS Y5, Y4, Y4
	VPSUBD Y10, Y3, Y3
	VPERMPS Y0, Y3, Y5
	VPERMPS Y1, Y3, Y6
	VSUBPS Y11, Y2, Y7
	VMULPS Y7, Y5, Y5
	VADDPS Y6, Y5, Y5
	VSUBPS Y4, Y5, Y5

	// The fade, in Y6.
	VMULPS Y2, Y2, Y6
	VMULPS Y2, Y6, Y6
	VMULPS Y12, Y2, Y7
	VSUBPS Y13, Y7, Y7
	VMULPS Y7, Y2, Y7
	VADDPS Y14, Y7, Y7
	VMULPS Y7, Y6, Y6

	VMULPS Y6, Y5, Y5
	VADDPS Y5, Y4, Y4
	CMPQ CX, $8
	JLT tail
	VADDPS (DI), Y4, Y4
	VMOVUPS Y4, (DI)
	ADDQ $32, DI
	ADDQ $32, SI
	SUBQ $8, CX
	JNZ eight
	VZEROUPPER
	RET

	// A masked store would stall the next row's first load, which overlaps it.
tail:
	MOVQ SP, SI
	VMOVUPS Y4, (SI)
	VZEROUPPER

one:
	MOVSS -4(SI)(CX*4), X0
	ADDSS -4(DI)(CX*4), X0
	MOVSS X0, -4(DI)(CX*4)
	DECQ CX
	JNZ one
	RET
