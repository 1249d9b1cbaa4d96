//go:build !purego

#include "textflag.h"

// A Vector is three pairs, and a Matrix six blocks of two pairs each.

#define LOAD(p, a, b, c) VMOVUPD (p), a; VMOVUPD 16(p), b; VMOVUPD 32(p), c
#define STORE(a, b, c, p) VMOVUPD a, (p); VMOVUPD b, 16(p); VMOVUPD c, 32(p)
#define ADD(p, a, b, c) VADDPD (p), a, a; VADDPD 16(p), b, b; VADDPD 32(p), c, c
#define ZERO(a, b, c) VXORPD a, a, a; VXORPD b, b, b; VXORPD c, c, c

// VECTOR sets p to the address of base[index].
#define VECTOR(base, index, p) LEAQ (index)(index*2), p; SHLQ $4, p; ADDQ base, p
#define MATRIX(base, index, p) LEAQ (index)(index*2), p; SHLQ $6, p; ADDQ base, p

// MULADD adds a times b to sum, rounding twice as the portable code does.
#define MULADD(a, b, sum, spare) VMULPD a, b, spare; VADDPD spare, sum, sum

// DOUBLED loads a vector with each pair (x, y) as (x, y, x, y).
#define DOUBLED(p, a, b, c) VBROADCASTF128 (p), a; VBROADCASTF128 16(p), b; VBROADCASTF128 32(p), c

// MIRROR sets Y3-Y5 to Y0-Y2 with their high pairs exchanged.
#define MIRROR VPERMILPD $6, Y0, Y3; VPERMILPD $6, Y1, Y4; VPERMILPD $6, Y2, Y5

// SPREAD doubles and mirrors the vector in X0-X2.
#define SPREAD VINSERTF128 $1, X0, Y0, Y0; VINSERTF128 $1, X1, Y1, Y1; VINSERTF128 $1, X2, Y2, Y2; MIRROR

#define FOLD(wide, low) VEXTRACTF128 $1, wide, X12; VADDPD X12, low, low

// PRODUCT sets X6-X8 to the matrix at m times the vector in Y0-Y5. A block times a mirrored pair is the four
// terms of its product, and a block times a doubled pair is those of its transpose's product, mirrored.
#define PRODUCT(m) \
	VMULPD (m), Y3, Y6; MULADD(32(m), Y4, Y6, Y12); MULADD(64(m), Y5, Y6, Y12); \
	VMULPD 32(m), Y0, Y7; VPERMILPD $6, Y7, Y7; MULADD(96(m), Y4, Y7, Y12); MULADD(128(m), Y5, Y7, Y12); \
	VMULPD 64(m), Y0, Y8; MULADD(128(m), Y1, Y8, Y12); VPERMILPD $6, Y8, Y8; MULADD(160(m), Y5, Y8, Y12); \
	FOLD(Y6, X6); FOLD(Y7, X7); FOLD(Y8, X8)

// GATHER adds the product to the sum in X9-X11.
#define GATHER VADDPD X6, X9, X9; VADDPD X7, X10, X10; VADDPD X8, X11, X11

#define BLOCK(at, scaled, x, swapped) \
	VMULPD scaled, x, X12; VADDPD at(DI), X12, X12; VMOVUPD X12, at(DI); \
	VMULPD scaled, swapped, X13; VADDPD (at+16)(DI), X13, X13; VMOVUPD X13, (at+16)(DI)

// func addSpringWide(m *Matrix, w *Vector, k float64)
TEXT ·addSpringWide(SB), NOSPLIT, $0-24
	MOVQ m+0(FP), DI
	MOVQ w+8(FP), SI
	VMOVDDUP k+16(FP), X9

	// The caller has just stored w a number at a time, and wider loads would wait for those stores.
	VMOVSD (SI), X0; VMOVHPD 8(SI), X0, X0
	VMOVSD 16(SI), X1; VMOVHPD 24(SI), X1, X1
	VMOVSD 32(SI), X2; VMOVHPD 40(SI), X2, X2
	VPERMILPD $1, X0, X3; VPERMILPD $1, X1, X4; VPERMILPD $1, X2, X5
	VMULPD X9, X0, X6; VMULPD X9, X1, X7; VMULPD X9, X2, X8
	BLOCK(0, X6, X0, X3)
	BLOCK(32, X6, X1, X4)
	BLOCK(64, X6, X2, X5)
	BLOCK(96, X7, X1, X4)
	BLOCK(128, X7, X2, X5)
	BLOCK(160, X8, X2, X5)
	RET

#define ADD_PAIRS(at) \
	VMOVUPD at(DI), X0; VADDPD at(SI), X0, X0; VMOVUPD X0, at(DI); \
	VMOVUPD (at+16)(DI), X1; VADDPD (at+16)(SI), X1, X1; VMOVUPD X1, (at+16)(DI)

// func addMatrixWide(m, n *Matrix)
TEXT ·addMatrixWide(SB), NOSPLIT, $0-16
	MOVQ m+0(FP), DI
	MOVQ n+8(FP), SI
	ADD_PAIRS(0); ADD_PAIRS(32); ADD_PAIRS(64); ADD_PAIRS(96); ADD_PAIRS(128); ADD_PAIRS(160)
	RET

// func dotWide(a, b []Vector) float64
TEXT ·dotWide(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), SI
	ZERO(X9, X10, X11)
	JMP  test

next:
	LOAD(DI, X0, X1, X2)
	MULADD((SI), X0, X9, X0); MULADD(16(SI), X1, X10, X1); MULADD(32(SI), X2, X11, X2)
	ADDQ $48, DI
	ADDQ $48, SI

test:
	DECQ CX
	JGE  next
	VADDPD  X10, X9, X9
	VADDPD  X11, X9, X9
	VHADDPD X9, X9, X9
	VMOVSD  X9, ret+48(FP)
	RET

// func combineWide(a []Vector, s float64, b []Vector, t float64)
TEXT ·combineWide(SB), NOSPLIT, $0-64
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+32(FP), SI
	VMOVDDUP s+24(FP), X9
	VMOVDDUP t+56(FP), X10
	JMP  test

next:
	VMULPD (DI), X9, X0; VMULPD 16(DI), X9, X1; VMULPD 32(DI), X9, X2
	MULADD((SI), X10, X0, X3); MULADD(16(SI), X10, X1, X3); MULADD(32(SI), X10, X2, X3)
	STORE(X0, X1, X2, DI)
	ADDQ $48, DI
	ADDQ $48, SI

test:
	DECQ CX
	JGE  next
	RET

// func restrictWide(cluster []int32, fine, coarse *Vector)
TEXT ·restrictWide(SB), NOSPLIT, $0-40
	MOVQ cluster_base+0(FP), R8
	MOVQ cluster_len+8(FP), CX
	MOVQ fine+24(FP), SI
	MOVQ coarse+32(FP), R10
	ZERO(X9, X10, X11)

next:
	MOVLQSX (R8), DX
	VECTOR(R10, DX, DI)
	LOAD(SI, X0, X1, X2)
	ADD(DI, X0, X1, X2)
	STORE(X0, X1, X2, DI)
	STORE(X9, X10, X11, SI)
	ADDQ $4, R8
	ADDQ $48, SI
	DECQ CX
	JNZ  next
	RET

// func prolongWide(cluster []int32, fine, coarse *Vector)
TEXT ·prolongWide(SB), NOSPLIT, $0-40
	MOVQ cluster_base+0(FP), R8
	MOVQ cluster_len+8(FP), CX
	MOVQ fine+24(FP), SI
	MOVQ coarse+32(FP), R10

next:
	MOVLQSX (R8), DX
	VECTOR(R10, DX, DI)
	LOAD(SI, X0, X1, X2)
	ADD(DI, X0, X1, X2)
	STORE(X0, X1, X2, SI)
	ADDQ $4, R8
	ADDQ $48, SI
	DECQ CX
	JNZ  next
	RET

// func applyWide(ends []int32, others *int32, springs *Matrix, motion, load *Vector)
TEXT ·applyWide(SB), NOSPLIT, $0-56
	MOVQ ends_base+0(FP), R8
	MOVQ others+24(FP), R9
	MOVQ springs+32(FP), SI
	MOVQ motion+40(FP), R10
	MOVQ load+48(FP), R11
	XORQ AX, AX // the node
	XORQ BX, BX // the edge

node:
	MOVLQSX (R8)(AX*4), CX
	VECTOR(R10, AX, DI)
	DOUBLED(DI, Y13, Y14, Y15)
	ZERO(X9, X10, X11)
	JMP     test

edge:
	MOVLQSX (R9)(BX*4), DX
	VECTOR(R10, DX, DI)
	DOUBLED(DI, Y0, Y1, Y2)
	VSUBPD Y0, Y13, Y0; VSUBPD Y1, Y14, Y1; VSUBPD Y2, Y15, Y2
	MIRROR
	PREFETCHT0 1536(SI); PREFETCHT0 1600(SI); PREFETCHT0 1664(SI)
	PRODUCT(SI)
	GATHER
	VECTOR(R11, DX, DI)
	LOAD(DI, X0, X1, X2)
	VSUBPD X6, X0, X0; VSUBPD X7, X1, X1; VSUBPD X8, X2, X2
	STORE(X0, X1, X2, DI)
	ADDQ $192, SI
	INCQ BX

test:
	CMPQ BX, CX
	JLT  edge
	VECTOR(R11, AX, DI)
	ADD(DI, X9, X10, X11)
	STORE(X9, X10, X11, DI)
	INCQ AX
	CMPQ AX, ends_len+8(FP)
	JLT  node
	VZEROUPPER
	RET

// func relaxWide(ends []int32, others *int32, springs, compliance *Matrix, load, motion, pull *Vector, first, step int)
TEXT ·relaxWide(SB), NOSPLIT, $0-88
	MOVQ  ends_base+0(FP), R8
	MOVQ  others+24(FP), R9
	MOVQ  motion+56(FP), R10
	MOVQ  pull+64(FP), R11
	MOVQ  first+72(FP), AX  // the node
	MOVQ  step+80(FP), R13
	IMULQ $1536, R13        // how far ahead to prefetch

node:
	MOVLQSX (R8)(AX*4), CX // the end of its edges
	XORQ    R12, R12       // and their start
	TESTQ   AX, AX
	JZ      start
	MOVLQSX -4(R8)(AX*4), R12

start:
	VECTOR(load+48(FP), AX, DI)
	LOAD(DI, X9, X10, X11)
	MATRIX(springs+32(FP), R12, SI)
	MOVQ R12, BX
	JMP  gathered

gather:
	MOVLQSX (R9)(BX*4), DX
	VECTOR(R10, DX, DI)
	DOUBLED(DI, Y0, Y1, Y2)
	MIRROR
	PREFETCHT0 (SI)(R13*1); PREFETCHT0 64(SI)(R13*1); PREFETCHT0 128(SI)(R13*1)
	PRODUCT(SI)
	GATHER
	ADDQ $192, SI
	INCQ BX

gathered:
	CMPQ BX, CX
	JLT  gather
	VECTOR(R11, AX, DI)
	VADDPD (DI), X9, X0; VADDPD 16(DI), X10, X1; VADDPD 32(DI), X11, X2
	ZERO(X9, X10, X11)
	STORE(X9, X10, X11, DI)
	SPREAD
	MATRIX(compliance+40(FP), AX, SI)
	PREFETCHT0 (SI)(R13*1); PREFETCHT0 64(SI)(R13*1); PREFETCHT0 128(SI)(R13*1)
	PRODUCT(SI)
	GATHER
	VECTOR(R10, AX, DI)
	STORE(X9, X10, X11, DI)
	VMOVAPD X9, X0; VMOVAPD X10, X1; VMOVAPD X11, X2
	SPREAD
	MATRIX(springs+32(FP), R12, SI)
	JMP  scattered

scatter:
	MOVLQSX (R9)(R12*4), DX
	PRODUCT(SI)
	VECTOR(R11, DX, DI)
	ADD(DI, X6, X7, X8)
	STORE(X6, X7, X8, DI)
	ADDQ $192, SI
	INCQ R12

scattered:
	CMPQ R12, CX
	JLT  scatter
	ADDQ step+80(FP), AX
	CMPQ AX, ends_len+8(FP)
	JCS  node // unsigned, so that −1 ends it too
	VZEROUPPER
	RET
