package lex

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestStatementsAreTheSameWhateverEndsALine(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := ""
		for number, line := range Statements([]byte("a 1" + end + end + "b \\" + end + "2" + end + " c")) {
			got += fmt.Sprintf("%d:%s%s ", number, line.Next(), line.Next())
		}
		if want := "1:a1 3:b2 5:c "; got != want {
			t.Errorf("%q gave %q, want %q", end, got, want)
		}
	}
}

func TestWrittenNumbersReadBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		value := float32(math.Ldexp(0.5+random.Float64(), -random.IntN(24))) // far smaller ones are lost in 1 − v
		line := Words(FlippedV.AppendNumber(AppendNumber(nil, value), value))
		plain, _ := ParseNumber(line.Next(), 32)
		flipped, _ := ParseNumber(line.Next(), 64)
		if float32(plain) != value || FlippedV.Read(flipped) != value {
			t.Fatalf("%g came back as %g and %g", value, plain, FlippedV.Read(flipped))
		}
	}
}
