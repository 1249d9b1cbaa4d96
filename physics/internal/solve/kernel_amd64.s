//go:build !purego

// The passes of kernel.go, eight lanes at a time, with AVX2. No product is fused with a sum, so that they round alike.
//
// Throughout, DI is the batch and SI the motions. Y0–Y2 hold A's spin and Y3–Y5 B's.

#include "go_asm.h"
#include "textflag.h"

#define X 0
#define Y 32
#define Z 64

// The frame holds what doesn't fit in registers, each as three vectors.
#define VELOCITY_A 0
#define VELOCITY_B 96
#define SPARE 192

#define LANE(indices, lane, to) MOVL (indices+4*lane)(DI), to; SHLQ $6, to; ADDQ SI, to

// LANES points eight registers at one side's motions.
#define LANES(indices) \
	LANE(indices, 0, AX); LANE(indices, 1, BX); LANE(indices, 2, R8); LANE(indices, 3, R9); \
	LANE(indices, 4, R10); LANE(indices, 5, R11); LANE(indices, 6, R12); LANE(indices, 7, R13)

// GATHER transposes one field of those motions into three vectors.
#define GATHER(field, x, y, z) \
	VMOVUPS field(AX), X12; VINSERTF128 $1, field(R10), Y12, Y12; \
	VMOVUPS field(BX), X13; VINSERTF128 $1, field(R11), Y13, Y13; \
	VMOVUPS field(R8), X14; VINSERTF128 $1, field(R12), Y14, Y14; \
	VMOVUPS field(R9), X15; VINSERTF128 $1, field(R13), Y15, Y15; \
	VUNPCKLPS Y13, Y12, x; VUNPCKHPS Y13, Y12, Y12; \
	VUNPCKLPS Y15, Y14, Y13; VUNPCKHPS Y15, Y14, Y14; \
	VUNPCKHPD Y13, x, y; VUNPCKLPD Y13, x, x; VUNPCKLPD Y14, Y12, z

#define SPILL(at, x, y, z) VMOVUPS x, (at+X)(SP); VMOVUPS y, (at+Y)(SP); VMOVUPS z, (at+Z)(SP)
#define FILL(at, x, y, z) VMOVUPS (at+X)(SP), x; VMOVUPS (at+Y)(SP), y; VMOVUPS (at+Z)(SP), z

// LESS takes three vectors in the frame from three in registers.
#define LESS(at, x, y, z) VSUBPS (at+X)(SP), x, x; VSUBPS (at+Y)(SP), y, y; VSUBPS (at+Z)(SP), z, z

// TERM adds a times b to sum, or with VSUBPS takes it away, by way of Y15.
#define TERM(op, a, b, sum) VMULPS a, b, Y15; op Y15, sum, sum

// DOT sets sum to the product of three vectors in memory with three in registers.
#define DOT(at, base, x, y, z, sum) VMULPS (at+X)(base), x, sum; TERM(VADDPS, (at+Y)(base), y, sum); TERM(VADDPS, (at+Z)(base), z, sum)

// SCALED adds or takes three vectors in memory, times scale.
#define SCALED(op, at, base, scale, x, y, z) TERM(op, (at+X)(base), scale, x); TERM(op, (at+Y)(base), scale, y); TERM(op, (at+Z)(base), scale, z)

// SPINS ends the gathering as spinOf does.
#define SPINS \
	VXORPS Y15, Y15, Y15; \
	VADDPS Y15, Y0, Y0; VADDPS Y15, Y1, Y1; VADDPS Y15, Y2, Y2; VADDPS Y15, Y3, Y3; VADDPS Y15, Y4, Y4; VADDPS Y15, Y5, Y5

// ROWS transposes three vectors back. The results hold lanes 0 and 4, 1 and 5, 2 and 6, and 3 and 7.
#define ROWS(x, y, z, r0, r1, r2, r3) \
	VUNPCKLPS y, x, r1; VUNPCKHPS y, x, r3; VUNPCKLPS z, z, x; VUNPCKHPS z, z, y; \
	VUNPCKLPD x, r1, r0; VUNPCKHPD x, r1, r1; VUNPCKLPD y, r3, r2; VUNPCKHPD y, r3, r3

// PUT stores one lane's velocity and spin, unless it is a body that workers share and none may write.
#define PUT(indices, lane, half, velocity, spin, skip) \
	MOVL (indices+4*lane)(DI), AX; SHLQ $6, AX; JZ skip; \
	VPERM2F128 $(0x20+0x11*half), spin, velocity, Y6; VMOVUPS Y6, (SI)(AX*1); \
skip:

// SCATTER adds the linear impulse in Y9–Y11 to a side's velocities with add, and leaves both in rows.
#define SCATTER(at, invMass, add, x, y, z) \
	VMOVUPS invMass(DI), Y12; \
	FILL(at, Y6, Y7, Y8); SCALED(add, SPARE, SP, Y12, Y6, Y7, Y8); \
	ROWS(Y6, Y7, Y8, Y12, Y13, Y14, Y15); \
	ROWS(x, y, z, Y8, Y9, Y10, Y11)

#define STORE_MOTIONS \
	SPILL(SPARE, Y9, Y10, Y11); \
	SCATTER(VELOCITY_A, batch_invMassA, VSUBPS, Y0, Y1, Y2); \
	PUT(batch_outA, 0, 0, Y12, Y8, a0); PUT(batch_outA, 1, 0, Y13, Y9, a1); \
	PUT(batch_outA, 2, 0, Y14, Y10, a2); PUT(batch_outA, 3, 0, Y15, Y11, a3); \
	PUT(batch_outA, 4, 1, Y12, Y8, a4); PUT(batch_outA, 5, 1, Y13, Y9, a5); \
	PUT(batch_outA, 6, 1, Y14, Y10, a6); PUT(batch_outA, 7, 1, Y15, Y11, a7); \
	SCATTER(VELOCITY_B, batch_invMassB, VADDPS, Y3, Y4, Y5); \
	PUT(batch_outB, 0, 0, Y12, Y8, b0); PUT(batch_outB, 1, 0, Y13, Y9, b1); \
	PUT(batch_outB, 2, 0, Y14, Y10, b2); PUT(batch_outB, 3, 0, Y15, Y11, b3); \
	PUT(batch_outB, 4, 1, Y12, Y8, b4); PUT(batch_outB, 5, 1, Y13, Y9, b5); \
	PUT(batch_outB, 6, 1, Y14, Y10, b6); PUT(batch_outB, 7, 1, Y15, Y11, b7)

// RATE sets sum to the speed that the spins make along a row, by way of Y14.
#define RATE(at, base, sum) DOT(at+row_armB, base, Y3, Y4, Y5, sum); DOT(at+row_armA, base, Y0, Y1, Y2, Y14); VSUBPS Y14, sum, sum

// TWIST gives the spins an impulse along a row.
#define TWIST(at, base, impulse) \
	SCALED(VSUBPS, at+row_turnA, base, impulse, Y0, Y1, Y2); SCALED(VADDPS, at+row_turnB, base, impulse, Y3, Y4, Y5)

// SETTLE makes impulse a row's total, and leaves the change in its place.
#define SETTLE(at, impulse) \
	VMOVUPS (at+row_impulse)(DI), Y15; VMOVUPS impulse, (at+row_impulse)(DI); VSUBPS Y15, impulse, impulse; TWIST(at, DI, impulse)

// STILL gives the total impulse that would stop the turning along a row.
#define STILL(at, impulse) \
	RATE(at, DI, impulse); VMULPS (at+row_mass)(DI), impulse, Y15; \
	VMOVUPS (at+row_impulse)(DI), impulse; VSUBPS Y15, impulse, impulse

// CONFINE shortens (Y12, Y13) to at most limit. A rigid pass's mass scale serves as the number one.
#define CONFINE(limit) \
	VMAXPS pass_leastLimit(DX), limit, limit; VMOVUPS (pass_rigid+softness_massScale)(DX), Y14; VDIVPS limit, Y14, limit; \
	VMULPS Y12, limit, Y15; VMULPS Y13, limit, limit; VMULPS Y15, Y15, Y15; VMULPS limit, limit, limit; VADDPS limit, Y15, Y15; \
	VSQRTPS Y15, Y15; VMAXPS Y14, Y15, Y15; VDIVPS Y15, Y12, Y12; VDIVPS Y15, Y13, Y13

#define SLIDE_U batch_slides
#define SLIDE_V (batch_slides+row__size)
#define ROLL_U batch_rolls
#define ROLL_V (batch_rolls+row__size)
#define TANGENT_U batch_tangents
#define TANGENT_V (batch_tangents+96)

// func warmStartWide(batches []batch, motions *kernelMotion)
TEXT ·warmStartWide(SB), NOSPLIT, $288-32
	MOVQ batches_base+0(FP), DI
	MOVQ batches_len+8(FP), CX
	MOVQ motions+24(FP), SI

batch:
	LANES(batch_a)
	GATHER(kernelMotion_Velocity, Y6, Y7, Y8)
	SPILL(VELOCITY_A, Y6, Y7, Y8)
	GATHER(kernelMotion_Spin, Y0, Y1, Y2)
	LANES(batch_b)
	GATHER(kernelMotion_Velocity, Y6, Y7, Y8)
	SPILL(VELOCITY_B, Y6, Y7, Y8)
	GATHER(kernelMotion_Spin, Y3, Y4, Y5)
	SPINS

	VXORPS Y6, Y6, Y6
	LEAQ   batch_points(DI), BX
	MOVQ   batch_mostPoints(DI), R8

point:
	VMOVUPS row_impulse(BX), Y7
	VADDPS  Y7, Y6, Y6
	TWIST(0, BX, Y7)
	ADDQ    $pointRow__size, BX
	DECQ    R8
	JNZ     point

	VMULPS  (batch_normal+X)(DI), Y6, Y9
	VMULPS  (batch_normal+Y)(DI), Y6, Y10
	VMULPS  (batch_normal+Z)(DI), Y6, Y11
	VMOVUPS (SLIDE_U+row_impulse)(DI), Y7
	TWIST(SLIDE_U, DI, Y7)
	SCALED(VADDPS, TANGENT_U, DI, Y7, Y9, Y10, Y11)
	VMOVUPS (SLIDE_V+row_impulse)(DI), Y7
	TWIST(SLIDE_V, DI, Y7)
	SCALED(VADDPS, TANGENT_V, DI, Y7, Y9, Y10, Y11)
	CMPB    batch_twists(DI), $0
	JE      store
	VMOVUPS (batch_twist+row_impulse)(DI), Y7
	TWIST(batch_twist, DI, Y7)
	CMPB    batch_rolled(DI), $0
	JE      store
	VMOVUPS (ROLL_U+row_impulse)(DI), Y7
	TWIST(ROLL_U, DI, Y7)
	VMOVUPS (ROLL_V+row_impulse)(DI), Y7
	TWIST(ROLL_V, DI, Y7)

store:
	STORE_MOTIONS
	ADDQ $batch__size, DI
	DECQ CX
	JNZ  batch
	VZEROUPPER
	RET

// func solveWide(batches []batch, motions *kernelMotion, p *pass)
TEXT ·solveWide(SB), NOSPLIT, $288-40
	MOVQ batches_base+0(FP), DI
	MOVQ batches_len+8(FP), CX
	MOVQ motions+24(FP), SI
	MOVQ p+32(FP), DX

batch:
	LANES(batch_a)
	GATHER(kernelMotion_Velocity, Y6, Y7, Y8)
	SPILL(VELOCITY_A, Y6, Y7, Y8)
	GATHER(kernelMotion_Spin, Y0, Y1, Y2)
	CMPB pass_relaxing(DX), $0
	JNE  measure
	LANES(batch_b)
	LEAQ batch_softness(DI), R14
	JMP  gather

measure:
	// The bodies have just advanced. Y9 becomes the distance that they have parted along the normal.
	GATHER(kernelMotion_Turn, Y6, Y7, Y8)
	SPILL(SPARE, Y6, Y7, Y8)
	GATHER(kernelMotion_Shift, Y9, Y10, Y11)
	LANES(batch_b)
	GATHER(kernelMotion_Shift, Y6, Y7, Y8)
	VSUBPS Y9, Y6, Y6; VSUBPS Y10, Y7, Y7; VSUBPS Y11, Y8, Y8
	DOT(batch_normal, DI, Y6, Y7, Y8, Y9)
	GATHER(kernelMotion_Turn, Y6, Y7, Y8)
	FILL(SPARE, Y3, Y4, Y5)
	LEAQ   batch_points(DI), R14
	MOVQ   batch_mostPoints(DI), R15

gap:
	DOT(row_armB, R14, Y6, Y7, Y8, Y10)
	DOT(row_armA, R14, Y3, Y4, Y5, Y11)
	VSUBPS  Y11, Y10, Y10
	VADDPS  pointRow_separation(R14), Y9, Y11
	VADDPS  Y10, Y11, Y11
	VMOVUPS Y11, pointRow_gap(R14)
	ADDQ    $pointRow__size, R14
	DECQ    R15
	JNZ     gap
	LEAQ    pass_rigid(DX), R14

gather:
	// R14 is the softness. Y9 becomes the speed of parting along the normal, and Y11 the impulse along it.
	GATHER(kernelMotion_Spin, Y3, Y4, Y5)
	GATHER(kernelMotion_Velocity, Y6, Y7, Y8)
	SPILL(VELOCITY_B, Y6, Y7, Y8)
	SPINS
	LESS(VELOCITY_A, Y6, Y7, Y8)
	DOT(batch_normal, DI, Y6, Y7, Y8, Y9)
	VXORPS Y11, Y11, Y11
	VXORPS Y10, Y10, Y10 // zero
	XORQ   R9, R9

repeat:
	LEAQ batch_points(DI), BX
	MOVQ batch_mostPoints(DI), R8

point:
	// Y13 is set where there is a gap. Y6 is the bias, Y7 the mass and Y12 the leak; none waits for the point before.
	VMOVUPS   pointRow_gap(BX), Y12
	VMOVUPS   row_impulse(BX), Y8
	VCMPPS    $1, Y12, Y10, Y13
	VMULPS    softness_biasRate(R14), Y12, Y6
	VMAXPS    pass_fastestPush(DX), Y6, Y6
	VMULPS    pass_perSecond(DX), Y12, Y12
	VBLENDVPS Y13, Y12, Y6, Y6
	VMOVUPS   row_mass(BX), Y12
	VMULPS    softness_massScale(R14), Y12, Y7
	VBLENDVPS Y13, Y12, Y7, Y7
	VMULPS    softness_impulseScale(R14), Y8, Y12
	VANDNPS   Y12, Y13, Y12

	// Lanes sit out if they are untouched at the step's end, or have had their repeats.
	VCMPPS       $0, Y10, Y8, Y14
	VANDPS       Y14, Y13, Y13
	VANDPS       pass_ending(DX), Y13, Y13
	VMOVD        R9, X14
	VPBROADCASTD X14, Y14
	VPCMPGTD     batch_repeats(DI), Y14, Y14
	VORPS        Y14, Y13, Y13

	// Y6 becomes the excess. The rate needs a register, so the old impulse is read again.
	VADDPS  Y9, Y6, Y6
	RATE(0, BX, Y8)
	VADDPS  Y8, Y6, Y6
	VMULPS  Y7, Y6, Y6
	VADDPS  Y12, Y6, Y6
	VMOVUPS row_impulse(BX), Y8
	VMINPS  Y8, Y6, Y6
	VANDNPS Y6, Y13, Y6

	SCALED(VADDPS, row_turnA, BX, Y6, Y0, Y1, Y2)
	SCALED(VSUBPS, row_turnB, BX, Y6, Y3, Y4, Y5)
	TERM(VSUBPS, batch_invMass(DI), Y6, Y9)
	VSUBPS  Y6, Y11, Y11
	VSUBPS  Y6, Y8, Y8
	VMOVUPS Y8, row_impulse(BX)
	ADDQ    $pointRow__size, BX
	DECQ    R8
	JNZ     point
	INCQ    R9
	CMPQ    R9, batch_mostRepeats(DI)
	JLE     repeat

	// From here Y9–Y11 are the linear impulse.
	VMULPS (batch_normal+X)(DI), Y11, Y9
	VMULPS (batch_normal+Y)(DI), Y11, Y10
	VMULPS (batch_normal+Z)(DI), Y11, Y11
	CMPB   pass_relaxing(DX), $0
	JE     store

	// Friction is limited by the load in Y6 and its leverage in Y7.
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7
	LEAQ   batch_points(DI), BX
	MOVQ   batch_mostPoints(DI), R8

load:
	VMOVUPS row_impulse(BX), Y8
	VADDPS  Y8, Y6, Y6
	TERM(VADDPS, pointRow_lever(BX), Y8, Y7)
	VADDPS  pointRow_total(BX), Y8, Y8
	VMOVUPS Y8, pointRow_total(BX)
	ADDQ    $pointRow__size, BX
	DECQ    R8
	JNZ     load

	CMPB   batch_twists(DI), $0
	JE     slide
	VMULPS batch_rolling(DI), Y6, Y8
	VMULPS batch_friction(DI), Y7, Y7
	VADDPS Y8, Y7, Y7
	STILL(batch_twist, Y12)
	VMINPS Y7, Y12, Y12
	VXORPS Y13, Y13, Y13
	VSUBPS Y7, Y13, Y7
	VMAXPS Y7, Y12, Y12
	SETTLE(batch_twist, Y12)

	CMPB    batch_rolled(DI), $0
	JE      slide
	STILL(ROLL_U, Y12)
	SETTLE(ROLL_U, Y12)
	VMOVUPS (ROLL_U+row_impulse)(DI), Y12
	STILL(ROLL_V, Y13)
	CONFINE(Y8)
	SETTLE(ROLL_U, Y12)
	SETTLE(ROLL_V, Y13)

slide:
	// Y7 and Y8 become the slip along the tangents.
	FILL(VELOCITY_B, Y12, Y13, Y14)
	LESS(VELOCITY_A, Y12, Y13, Y14)
	DOT(TANGENT_U, DI, Y12, Y13, Y14, Y7)
	DOT(TANGENT_V, DI, Y12, Y13, Y14, Y8)
	RATE(SLIDE_U, DI, Y12)
	RATE(SLIDE_V, DI, Y13)
	VADDPS Y12, Y7, Y7
	VADDPS Y13, Y8, Y8

	VMOVUPS (SLIDE_U+row_impulse)(DI), Y12
	TERM(VSUBPS, (SLIDE_U+row_mass)(DI), Y7, Y12)
	TERM(VSUBPS, batch_coupling(DI), Y8, Y12)
	VMOVUPS (SLIDE_V+row_impulse)(DI), Y13
	TERM(VSUBPS, (SLIDE_V+row_mass)(DI), Y8, Y13)
	TERM(VSUBPS, batch_coupling(DI), Y7, Y13)
	VMULPS  batch_friction(DI), Y6, Y6
	CONFINE(Y6)
	SETTLE(SLIDE_U, Y12)
	SETTLE(SLIDE_V, Y13)
	SCALED(VADDPS, TANGENT_U, DI, Y12, Y9, Y10, Y11)
	SCALED(VADDPS, TANGENT_V, DI, Y13, Y9, Y10, Y11)

store:
	STORE_MOTIONS
	ADDQ $batch__size, DI
	DECQ CX
	JNZ  batch
	VZEROUPPER
	RET
