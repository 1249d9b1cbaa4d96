package meshio

import (
	"fmt"

	"github.com/sunder/sunder/internal/memory"
)

// afford returns an error if this many more bytes won't fit in memory. Many small requests add up to a check.
func (s *source) afford(bytes int64) error {
	const step = 64 << 20
	s.unchecked += bytes
	if s.unchecked < step {
		return nil
	}
	s.unchecked = 0
	if err := memory.Check(max(bytes, step)); err != nil {
		return fmt.Errorf("it %w", err)
	}
	return nil
}
