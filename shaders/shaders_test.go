package shaders_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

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

// Some drivers refuse other characters, even in comments.
func TestSourcesAreASCII(t *testing.T) {
	files, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".go" {
			continue
		}
		source, err := shaders.Source(file.Name())
		if at := strings.IndexFunc(source, func(char rune) bool { return char > unicode.MaxASCII }); err != nil || at >= 0 {
			t.Errorf("%s has %.20q: %v", file.Name(), source[max(at, 0):], err)
		}
	}
}
