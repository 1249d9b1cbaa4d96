// Package phrase puts numbers into words for messages.
package phrase

import "fmt"

// Counted returns a phrase such as "1 piece" or "3 pieces".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
