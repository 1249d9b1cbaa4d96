//go:build !purego

#include "textflag.h"

DATA lanes<>+0(SB)/8, $0
DATA lanes<>+8(SB)/8, $1
DATA lanes<>+16(SB)/8, $2
DATA lanes<>+24(SB)/8, $3
GLOBL lanes<>(SB), RODATA|NOPTR, $32

DATA highest<>+0(SB)/8, $0x7fefffffffffffff
GLOBL highest<>(SB), RODATA|NOPTR, $8

// func lowestWide(points *geom.Vec, count int, x, y, z float64) (index int, height float64)
TEXT ·lowestWide(SB), NOSPLIT, $0-56
	MOVQ         points+0(FP), SI
	MOVQ         count+8(FP), CX
	VBROADCASTSD x+16(FP), Y0
	VBROADCASTSD y+24(FP), Y1
	VBROADCASTSD z+32(FP), Y2
	VBROADCASTSD highest<>(SB), Y3 // each lane's lowest height
	VPXOR        Y4, Y4, Y4        // and its index
	SUBQ         $4, CX
	XORQ         AX, AX

next:
	// The last four may overlap the four before.
	CMPQ    AX, CX
	CMOVQGT CX, AX
	LEAQ    (AX)(AX*2), DX
	LEAQ    (SI)(DX*8), DX

	VMOVUPD     (DX), X5
	VMOVUPD     16(DX), X6
	VMOVUPD     32(DX), X7
	VINSERTF128 $1, 48(DX), Y5, Y5 // x0 y0 x2 y2
	VINSERTF128 $1, 64(DX), Y6, Y6 // z0 x1 z2 x3
	VINSERTF128 $1, 80(DX), Y7, Y7 // y1 z1 y3 z3
	VBLENDPD    $10, Y6, Y5, Y8
	VSHUFPD     $5, Y7, Y5, Y9
	VBLENDPD    $10, Y7, Y6, Y10

	// Unfused, so that it rounds as the portable loop does.
	VMULPD Y0, Y8, Y8
	VMULPD Y1, Y9, Y9
	VMULPD Y2, Y10, Y10
	VADDPD Y9, Y8, Y8
	VADDPD Y10, Y8, Y8

	VMOVQ        AX, X5
	VPBROADCASTQ X5, Y5
	VPADDQ       lanes<>(SB), Y5, Y5
	VCMPPD       $0x11, Y3, Y8, Y6
	VMINPD       Y3, Y8, Y3
	VBLENDVPD    Y6, Y5, Y4, Y4

	ADDQ $4, AX
	LEAQ -4(AX), DX
	CMPQ DX, CX
	JLT  next

	VPERM2F128 $1, Y3, Y3, Y5
	VMINPD     Y5, Y3, Y5
	VPERMILPD  $5, Y5, Y6
	VMINPD     Y6, Y5, Y5
	VXORPD     X6, X6, X6
	VADDSD     X5, X6, X6
	VMOVSD     X6, height+48(FP)

	// Of the lanes that tie, the first point wins.
	VCMPPD       $4, Y5, Y3, Y6
	VPOR         Y6, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPMINUD      X5, X4, X4
	VPSHUFD      $0x4e, X4, X5
	VPMINUD      X5, X4, X4
	VMOVD        X4, AX
	MOVQ         AX, index+40(FP)
	VZEROUPPER
	RET

// func boxOfWide(points *geom.Vec, count int, box *geom.Box)
TEXT ·boxOfWide(SB), NOSPLIT, $0-24
	MOVQ   points+0(FP), SI
	MOVQ   count+8(FP), CX
	MOVQ   box+16(FP), DI
	MOVUPD (SI), X0  // the lowest x and y
	MOVUPD 8(SI), X1 // the lowest y and z
	MOVAPD X0, X2    // and the highest
	MOVAPD X1, X3

next:
	MOVUPD (SI), X4
	MOVUPD 8(SI), X5
	MINPD  X4, X0
	MINPD  X5, X1
	MAXPD  X4, X2
	MAXPD  X5, X3
	ADDQ   $24, SI
	DECQ   CX
	JGT    next

	XORPD  X4, X4
	ADDPD  X4, X0
	ADDPD  X4, X1
	ADDPD  X4, X2
	ADDPD  X4, X3
	MOVUPD X0, (DI)
	MOVUPD X1, 8(DI)
	MOVUPD X2, 24(DI)
	MOVUPD X3, 32(DI)
	RET
