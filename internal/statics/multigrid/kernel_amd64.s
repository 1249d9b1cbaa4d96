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

// SWAP sets X3-X5 to X0-X2 with the lanes exchanged.
#define SWAP VPERMILPD $1, X0, X3; VPERMILPD $1, X1, X4; VPERMILPD $1, X2, X5

// OFF_DIAGONAL adds a block times xj to yi, and its transpose times xi to yj.
#define OFF_DIAGONAL(at, m, xi, swappedI, yi, xj, swappedJ, yj) \
	VMOVUPD at(m), X12; VMOVUPD (at+16)(m), X13; VPERMILPD $1, X13, X14; \
	VFMADD231PD xj, X12, yi; VFMADD231PD xi, X12, yj; \
	VFMADD231PD swappedJ, X13, yi; VFMADD231PD swappedI, X14, yj

// PRODUCT sets X6-X8 to the matrix at m times the vector in X0-X5.
#define PRODUCT(m) \
	VMULPD (m), X0, X6; VMULPD 96(m), X1, X7; VMULPD 160(m), X2, X8; \
	VFMADD231PD 16(m), X3, X6; VFMADD231PD 112(m), X4, X7; VFMADD231PD 176(m), X5, X8; \
	OFF_DIAGONAL(32, m, X0, X3, X6, X1, X4, X7); \
	OFF_DIAGONAL(64, m, X0, X3, X6, X2, X5, X8); \
	OFF_DIAGONAL(128, m, X1, X4, X7, X2, X5, X8)

// GATHER adds the product to the sum in X9-X11.
#define GATHER VADDPD X6, X9, X9; VADDPD X7, X10, X10; VADDPD X8, X11, X11

#define BLOCK(at, scaled, x, swapped) \
	VMOVUPD at(DI), X12; VFMADD231PD scaled, x, X12; VMOVUPD X12, at(DI); \
	VMOVUPD (at+16)(DI), X13; VFMADD231PD scaled, swapped, X13; VMOVUPD X13, (at+16)(DI)

// func addSpringFMA(m *Matrix, w *Vector, k float64)
TEXT ·addSpringFMA(SB), NOSPLIT, $0-24
	MOVQ m+0(FP), DI
	MOVQ w+8(FP), SI
	VMOVDDUP k+16(FP), X9

	// The caller has just stored w a number at a time, and wider loads would wait for those stores.
	VMOVSD (SI), X0; VMOVHPD 8(SI), X0, X0
	VMOVSD 16(SI), X1; VMOVHPD 24(SI), X1, X1
	VMOVSD 32(SI), X2; VMOVHPD 40(SI), X2, X2
	SWAP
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

// func addMatrixFMA(m, n *Matrix)
TEXT ·addMatrixFMA(SB), NOSPLIT, $0-16
	MOVQ m+0(FP), DI
	MOVQ n+8(FP), SI
	ADD_PAIRS(0); ADD_PAIRS(32); ADD_PAIRS(64); ADD_PAIRS(96); ADD_PAIRS(128); ADD_PAIRS(160)
	RET

// func dotFMA(a, b []Vector) float64
TEXT ·dotFMA(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), SI
	ZERO(X9, X10, X11)
	JMP  test

next:
	LOAD(DI, X0, X1, X2)
	VFMADD231PD (SI), X0, X9; VFMADD231PD 16(SI), X1, X10; VFMADD231PD 32(SI), X2, X11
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

// func combineFMA(a []Vector, s float64, b []Vector, t float64)
TEXT ·combineFMA(SB), NOSPLIT, $0-64
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+32(FP), SI
	VMOVDDUP s+24(FP), X9
	VMOVDDUP t+56(FP), X10
	JMP  test

next:
	VMULPD (DI), X9, X0; VMULPD 16(DI), X9, X1; VMULPD 32(DI), X9, X2
	VFMADD231PD (SI), X10, X0; VFMADD231PD 16(SI), X10, X1; VFMADD231PD 32(SI), X10, X2
	STORE(X0, X1, X2, DI)
	ADDQ $48, DI
	ADDQ $48, SI

test:
	DECQ CX
	JGE  next
	RET

// func restrictFMA(cluster []int32, fine, coarse *Vector)
TEXT ·restrictFMA(SB), NOSPLIT, $0-40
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

// func prolongFMA(cluster []int32, fine, coarse *Vector)
TEXT ·prolongFMA(SB), NOSPLIT, $0-40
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

// func applyFMA(ends []int32, others *int32, springs *Matrix, motion, load *Vector)
TEXT ·applyFMA(SB), NOSPLIT, $0-56
	MOVQ ends_base+0(FP), R8
	MOVQ others+24(FP), R9
	MOVQ springs+32(FP), SI
	MOVQ motion+40(FP), R10
	MOVQ load+48(FP), R11
	XORQ AX, AX // the node
	XORQ BX, BX // the edge

node:
	MOVLQSX (R8)(AX*4), CX
	VECTOR(R10, AX, R12)
	ZERO(X9, X10, X11)
	JMP     test

edge:
	MOVLQSX (R9)(BX*4), DX
	VECTOR(R10, DX, DI)
	LOAD(R12, X0, X1, X2)
	VSUBPD (DI), X0, X0; VSUBPD 16(DI), X1, X1; VSUBPD 32(DI), X2, X2
	SWAP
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
	RET

// func relaxFMA(ends []int32, others *int32, springs, compliance *Matrix, load, motion, pull *Vector, first, step int)
TEXT ·relaxFMA(SB), NOSPLIT, $0-88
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
	LOAD(DI, X0, X1, X2)
	SWAP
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
	SWAP
	MATRIX(compliance+40(FP), AX, SI)
	PREFETCHT0 (SI)(R13*1); PREFETCHT0 64(SI)(R13*1); PREFETCHT0 128(SI)(R13*1)
	PRODUCT(SI)
	VECTOR(R10, AX, DI)
	STORE(X6, X7, X8, DI)
	VMOVAPD X6, X0; VMOVAPD X7, X1; VMOVAPD X8, X2
	SWAP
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
	RET
