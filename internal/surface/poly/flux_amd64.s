//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA three<>+0(SB)/8, $3.0
GLOBL three<>(SB), RODATA|NOPTR, $8

DATA five<>+0(SB)/8, $5.0
GLOBL five<>(SB), RODATA|NOPTR, $8

DATA cornerWeight<>+0(SB)/8, $25.0
GLOBL cornerWeight<>(SB), RODATA|NOPTR, $8

DATA centroidWeight<>+0(SB)/8, $-27.0
GLOBL centroidWeight<>(SB), RODATA|NOPTR, $8

#define TRIANGLE 36

// COLUMNS reads four floats at the same offset in four triangles, and leaves the first of each in X9, and so on to X12.
#define COLUMNS(at) \
	VMOVUPS   (at)(SI), X9;                  \
	VMOVUPS   (at+2*TRIANGLE)(SI), X10;      \
	VUNPCKHPS (at+TRIANGLE)(SI), X9, X13;    \
	VUNPCKLPS (at+TRIANGLE)(SI), X9, X9;     \
	VUNPCKHPS (at+3*TRIANGLE)(SI), X10, X14; \
	VUNPCKLPS (at+3*TRIANGLE)(SI), X10, X11; \
	VUNPCKHPD X11, X9, X10;                  \
	VUNPCKLPD X11, X9, X9;                   \
	VUNPCKLPD X14, X13, X11;                 \
	VUNPCKHPD X14, X13, X12

// WIDEN makes a column relative to one of the origin's coordinates.
#define WIDEN(column, axis, to) \
	VCVTPS2PD    column, to;        \
	VBROADCASTSD (8*axis)(DX), Y15; \
	VSUBPD       Y15, to, to

// ADD adds a value to a sum, by way of Y12.
#define ADD(value, sum) \
	VADDPD  sum(DI), value, Y12; \
	VMOVUPD Y12, sum(DI)

#define ADD_PRODUCT(a, b, sum) \
	VMULPD a, b, Y12; \
	ADD(Y12, sum)

// ADD_POINT is addPoint, with the weight in Y15.
#define ADD_POINT(x, y, z) \
	VMULPD x, Y15, Y13;                \
	ADD(Y13, fluxSums_x);              \
	VMULPD x, Y13, Y14;                \
	ADD(Y14, fluxSums_xx);             \
	ADD_PRODUCT(x, Y14, fluxSums_xxx); \
	ADD_PRODUCT(y, Y14, fluxSums_xxy); \
	ADD_PRODUCT(z, Y14, fluxSums_xxz); \
	VMULPD y, Y13, Y14;                \
	ADD(Y14, fluxSums_xy);             \
	ADD_PRODUCT(y, Y14, fluxSums_xyy); \
	ADD_PRODUCT(z, Y14, fluxSums_xyz); \
	VMULPD z, Y13, Y14;                \
	ADD(Y14, fluxSums_xz);             \
	ADD_PRODUCT(z, Y14, fluxSums_xzz); \
	VMULPD y, Y15, Y13;                \
	ADD(Y13, fluxSums_y);              \
	ADD_PRODUCT(y, Y13, fluxSums_yy);  \
	ADD_PRODUCT(z, Y13, fluxSums_yz);  \
	VMULPD z, Y15, Y13;                \
	ADD(Y13, fluxSums_z);              \
	ADD_PRODUCT(z, Y13, fluxSums_zz)

// SPREAD takes one axis of the three corners. It moves them to the rule's points, and leaves the centroid. Y13 is 3, and Y14 is 5.
#define SPREAD(a, b, c, centroid) \
	VADDPD b, a, centroid;        \
	VADDPD c, centroid, centroid; \
	VADDPD a, a, a;               \
	VADDPD b, b, b;               \
	VADDPD c, c, c;               \
	VADDPD centroid, a, a;        \
	VADDPD centroid, b, b;        \
	VADDPD centroid, c, c;        \
	VMULPD Y13, a, a;             \
	VMULPD Y13, b, b;             \
	VMULPD Y13, c, c;             \
	VMULPD Y14, centroid, centroid

// func addFluxWide(sums *fluxSums, triangles *[3]Point, count int, origin *geom.Vec)
TEXT ·addFluxWide(SB), NOSPLIT, $32-32
	MOVQ sums+0(FP), DI
	MOVQ triangles+8(FP), SI
	MOVQ count+16(FP), CX
	MOVQ origin+24(FP), DX

next:
	// The corners go to Y0–Y2, Y3–Y5 and Y6–Y8.
	COLUMNS(0)
	WIDEN(X9, 0, Y0)
	WIDEN(X10, 1, Y1)
	WIDEN(X11, 2, Y2)
	WIDEN(X12, 0, Y3)
	COLUMNS(16)
	WIDEN(X9, 1, Y4)
	WIDEN(X10, 2, Y5)
	WIDEN(X11, 0, Y6)
	WIDEN(X12, 1, Y7)
	COLUMNS(20)
	WIDEN(X12, 2, Y8)

	// The normal goes to Y15, Y11 and Y9.
	VSUBPD Y0, Y3, Y9
	VSUBPD Y1, Y4, Y10
	VSUBPD Y2, Y5, Y11
	VSUBPD Y1, Y7, Y12
	VSUBPD Y2, Y8, Y13
	VMULPD Y13, Y10, Y15
	VMULPD Y12, Y11, Y14
	VSUBPD Y14, Y15, Y15
	VSUBPD Y0, Y6, Y14
	VMULPD Y14, Y11, Y11
	VMULPD Y13, Y9, Y13
	VSUBPD Y13, Y11, Y11
	VMULPD Y12, Y9, Y9
	VMULPD Y14, Y10, Y10
	VSUBPD Y10, Y9, Y9
	ADD(Y15, fluxSums_areaX)
	ADD(Y11, fluxSums_areaY)
	ADD(Y9, fluxSums_areaZ)

	VMULPD Y0, Y15, Y10
	VMULPD Y1, Y11, Y11
	VMULPD Y2, Y9, Y9
	VADDPD Y11, Y10, Y10
	VADDPD Y9, Y10, Y10
	ADD(Y10, fluxSums_cone)

	VBROADCASTSD three<>(SB), Y13
	VBROADCASTSD five<>(SB), Y14
	SPREAD(Y0, Y3, Y6, Y9)
	SPREAD(Y1, Y4, Y7, Y10)
	SPREAD(Y2, Y5, Y8, Y11)

	VMOVUPD      Y15, normalX-32(SP)
	VBROADCASTSD centroidWeight<>(SB), Y14
	VMULPD       Y14, Y15, Y15
	ADD_POINT(Y9, Y10, Y11)

	VBROADCASTSD cornerWeight<>(SB), Y15
	VMULPD       normalX-32(SP), Y15, Y15
	ADD_POINT(Y0, Y1, Y2)
	ADD_POINT(Y3, Y4, Y5)
	ADD_POINT(Y6, Y7, Y8)

	ADDQ $(4*TRIANGLE), SI
	SUBQ $4, CX
	JGT  next

	VZEROUPPER
	RET
