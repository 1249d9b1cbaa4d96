//go:build !purego

#include "go_asm.h"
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

// func permuteCells(out *uint32, cases []uint8, next *counters, table *[256]recipe)
TEXT ·permuteCells(SB), NOSPLIT, $0-48
	MOVQ    out+0(FP), DI
	MOVQ    cases_base+8(FP), SI
	MOVQ    cases_len+16(FP), CX
	MOVQ    next+32(FP), AX
	MOVQ    table+40(FP), BX
	VMOVDQU (AX), Y0

cell:
	MOVBQZX   (SI), AX
	IMUL3Q    $recipe__size, AX, AX
	ADDQ      BX, AX
	VPMOVZXBD recipe_counter(AX), Y1
	VPMOVZXBD recipe_counter+8(AX), Y2
	VPMOVZXBD recipe_skip(AX), Y3
	VPMOVZXBD recipe_skip+8(AX), Y4
	VPMOVZXBD recipe_passed(AX), Y5
	VPERMD    Y0, Y1, Y1
	VPERMD    Y0, Y2, Y2
	VPADDD    Y3, Y1, Y1
	VPADDD    Y4, Y2, Y2
	VPADDD    Y5, Y0, Y0
	VMOVDQU   Y1, (DI)
	VMOVDQU   Y2, 32(DI)
	MOVBQZX   recipe_count(AX), AX
	LEAQ      (DI)(AX*4), DI
	INCQ      SI
	DECQ      CX
	JNZ       cell

	VZEROUPPER
	RET
