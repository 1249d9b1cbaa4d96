//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA highest<>+0(SB)/8, $0x7fefffffffffffff
GLOBL highest<>(SB), RODATA|NOPTR, $8

// Four faces' indices, as a depth has them.
DATA faces<>+0(SB)/8, $0x000
DATA faces<>+8(SB)/8, $0x100
DATA faces<>+16(SB)/8, $0x200
DATA faces<>+24(SB)/8, $0x300
GLOBL faces<>(SB), RODATA|NOPTR, $32

// func measureWide(s *faceDistances, planes []geom.Plane, points []geom.Vec, limit float64) depth
TEXT ·measureWide(SB), NOSPLIT, $0-72
	MOVQ         s+0(FP), DI
	MOVQ         planes_base+8(FP), SI
	MOVQ         planes_len+16(FP), CX
	VBROADCASTSD limit+56(FP), Y15
	VPCMPEQQ     Y14, Y14, Y14         // −1
	VPSLLQ       $16, Y14, Y13         // all but the last two bytes
	VBROADCASTSD highest<>(SB), Y12
	VPSLLQ       $63, Y14, Y11
	VORPD        Y11, Y12, Y12         // the best so far
	SUBQ         $4, CX
	XORQ         AX, AX

planes:
	// The last four may overlap the four before.
	CMPQ    AX, CX
	CMOVQGT CX, AX
	MOVQ    AX, DX
	SHLQ    $5, DX
	ADDQ    SI, DX

	VMOVUPD     (DX), X4
	VMOVUPD     32(DX), X5
	VMOVUPD     16(DX), X6
	VMOVUPD     48(DX), X7
	VINSERTF128 $1, 64(DX), Y4, Y4
	VINSERTF128 $1, 96(DX), Y5, Y5
	VINSERTF128 $1, 80(DX), Y6, Y6
	VINSERTF128 $1, 112(DX), Y7, Y7
	VUNPCKLPD   Y5, Y4, Y0          // the normals' x
	VUNPCKHPD   Y5, Y4, Y1          // y
	VUNPCKLPD   Y7, Y6, Y2          // z
	VUNPCKHPD   Y7, Y6, Y3          // the offsets

	VBROADCASTSD highest<>(SB), Y4      // lowest
	VPXOR        Y5, Y5, Y5             // below
	VMOVQ        AX, X6
	VPBROADCASTQ X6, Y6
	VPSLLQ       $8, Y6, Y6
	VPADDQ       faces<>(SB), Y6, Y6    // the indices
	MOVQ         points_base+32(FP), BX
	MOVQ         points_len+40(FP), R8

points:
	VBROADCASTSD (BX), Y7
	VBROADCASTSD 8(BX), Y8
	VBROADCASTSD 16(BX), Y9
	VMULPD       Y0, Y7, Y7
	VMULPD       Y1, Y8, Y8
	VMULPD       Y2, Y9, Y9
	VADDPD       Y8, Y7, Y7
	VADDPD       Y9, Y7, Y7
	VSUBPD       Y3, Y7, Y7
	VCMPPD       $0x11, Y15, Y7, Y8
	VPADDQ       Y5, Y5, Y5
	VPSUBQ       Y8, Y5, Y5
	VANDPD       Y13, Y7, Y7
	VORPD        Y6, Y7, Y7
	VMINPD       Y7, Y4, Y4
	VPSUBQ       Y14, Y6, Y6
	ADDQ         $24, BX
	DECQ         R8
	JNZ          points

	VMAXPD  Y4, Y12, Y12
	VMOVUPD Y4, faceDistances_lowest(DI)(AX*8)
	VMOVUPD Y5, faceDistances_below(DI)(AX*8)
	CMPQ    AX, CX
	LEAQ    4(AX), AX
	JLT     planes

	VEXTRACTF128 $1, Y12, X0
	VMAXPD       X0, X12, X0
	VPERMILPD    $1, X0, X1
	VMAXSD       X1, X0, X0
	VMOVSD       X0, ret+64(FP)
	VZEROUPPER
	RET
