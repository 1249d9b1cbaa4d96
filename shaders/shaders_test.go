package shaders_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sunder/sunder/shaders"
)

func ExampleSource() {
	source, _ := shaders.Source("piece.frag", "GLASS")
	fmt.Println(strings.Join(strings.Split(source, "\n")[:2], "\n"))
	// Output:
	// #version 410 core
	// #define GLASS
}

func TestIncludesAreExpanded(t *testing.T) {
	source, err := shaders.Source("sky.frag")
	if err != nil || strings.Contains(source, "#include") || !strings.Contains(source, "uniform Scene") {
		t.Errorf("got error %v and source:\n%s", err, source)
	}
}

func TestMissingFileIsNamed(t *testing.T) {
	if _, err := shaders.Source("absent.frag"); err == nil || !strings.Contains(err.Error(), "absent.frag") {
		t.Errorf("got %v", err)
	}
}
