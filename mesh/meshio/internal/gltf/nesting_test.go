package gltf

import (
	"strings"
	"testing"
)

func TestOnlyDeepNestingIsRefused(t *testing.T) {
	open := strings.Repeat(`{"a":[`, maxNesting/2)
	for text, refused := range map[string]bool{
		open: false, open + "[": true, strings.Repeat("[]", 1000): false, open + `"[\"[\\"`: false, open + `"]\\",[`: true,
	} {
		if err := checkNesting([]byte(text)); (err != nil) != refused {
			t.Errorf("%q gives %v", text[len(text)-12:], err)
		}
	}
}
