// Package shaders holds the GLSL 4.1 sources that package render draws with.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl *.vert *.geom *.frag
var files embed.FS

// Source returns a shader that is ready to compile: the version, a #define for
// each of defines, and the named file with its #include lines expanded.
func Source(name string, defines ...string) (string, error) {
	var source strings.Builder
	source.WriteString("#version 410 core\n")
	for _, define := range defines {
		source.WriteString("#define " + define + "\n")
	}
	if err := expand(&source, name); err != nil {
		return "", err
	}
	return source.String(), nil
}

func expand(source *strings.Builder, name string) error {
	text, err := files.ReadFile(name)
	if err != nil {
		return fmt.Errorf("shader: %w", err)
	}
	for line := range strings.Lines(string(text)) {
		included, ok := strings.CutPrefix(line, "#include ")
		if !ok {
			source.WriteString(line)
		} else if err := expand(source, strings.Trim(included, "\" \r\n")); err != nil {
			return err
		}
	}
	return nil
}
