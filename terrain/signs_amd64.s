//go:build !purego

#include "textflag.h"

// func markEights(signs *uint32, values *float32, eights int, level float32) bool
TEXT ·markEights(SB), NOSPLIT, $0-33
	MOVQ         signs+0(FP), DI
	MOVQ         values+8(FP), SI
	MOVQ         eights+16(FP), CX
	VBROADCASTSS level+24(FP), Y0
	VXORPS       Y1, Y1, Y1

next:
	VMOVUPS   (SI), Y2
	VCMPPS    $1, Y0, Y2, Y3 // below the level
	VMOVMSKPS Y3, AX
	MOVB      AX, (DI)
	VSUBPS    Y2, Y2, Y2     // zero only if finite
	VORPS     Y2, Y1, Y1
	ADDQ      $32, SI
	INCQ      DI
	DECQ      CX
	JNZ       next

	VPTEST Y1, Y1
	SETEQ  ret+32(FP)
	VZEROUPPER
	RET
