package gltf

import "fmt"

// maxNesting keeps the parser's recursion within the small stack that a browser gives to WebAssembly.
const maxNesting = 256

func checkNesting(text []byte) error {
	depth, quoted := 0, false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return fmt.Errorf("byte %d of the JSON is nested too deep; the limit is %d", at, maxNesting)
			}
		}
	}
	return nil
}
