//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A point fills three lanes of a register. The fourth holds whatever follows it in memory, and is never used.

#define LOAD_PLACEMENT \
	MOVQ    p+0(FP), AX;               \
	VMOVUPD (Placement_Axes+0)(AX), Y0;  \
	VMOVUPD (Placement_Axes+24)(AX), Y1; \
	VMOVUPD (Placement_Axes+48)(AX), Y2; \
	VMOVUPD Placement_Origin(AX), Y3

// TURN_NEXT leaves the axes times the point at SI in Y4, and moves on.
#define TURN_NEXT \
	VBROADCASTSD (SI), Y4;   \
	VBROADCASTSD 8(SI), Y5;  \
	VBROADCASTSD 16(SI), Y6; \
	VMULPD       Y0, Y4, Y4; \
	VMULPD       Y1, Y5, Y5; \
	VMULPD       Y2, Y6, Y6; \
	VADDPD       Y5, Y4, Y4; \
	VADDPD       Y6, Y4, Y4; \
	ADDQ         $24, SI

// func placeWide(p *Placement, room, points []geom.Vec)
TEXT ·placeWide(SB), NOSPLIT, $0-56
	LOAD_PLACEMENT
	MOVQ room_base+8(FP), DI
	MOVQ points_base+32(FP), SI
	MOVQ points_len+40(FP), CX

next:
	TURN_NEXT
	VADDPD  Y3, Y4, Y4
	VMOVUPD Y4, (DI)
	ADDQ    $24, DI
	DECQ    CX
	JNZ     next

	VZEROUPPER
	RET

// func boundWide(p *Placement, corners *[3]geom.Vec, points []geom.Vec)
TEXT ·boundWide(SB), NOSPLIT, $0-40
	LOAD_PLACEMENT
	MOVQ    corners+8(FP), DI
	MOVQ    points_base+16(FP), SI
	MOVQ    points_len+24(FP), CX
	TURN_NEXT
	VMOVAPD Y4, Y7
	VMOVAPD Y4, Y8
	JMP     count

next:
	TURN_NEXT
	VMINPD Y4, Y7, Y7
	VMAXPD Y4, Y8, Y8

count:
	DECQ CX
	JNZ  next

	VXORPD  Y4, Y4, Y4
	VADDPD  Y4, Y3, Y3
	VADDPD  Y3, Y7, Y7
	VADDPD  Y3, Y8, Y8
	VMOVUPD Y7, (DI)
	VMOVUPD Y8, 24(DI)
	VZEROUPPER
	RET

// func prefetchBytes(from unsafe.Pointer, size uintptr)
TEXT ·prefetchBytes(SB), NOSPLIT, $0-16
	MOVQ from+0(FP), AX
	MOVQ size+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JCS        line
	RET
