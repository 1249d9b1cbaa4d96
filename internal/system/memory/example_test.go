package memory_test

import (
	"fmt"

	"github.com/sunder/sunder/internal/system/memory"
)

func ExampleCheck() {
	fmt.Println(memory.Check(1<<20) == nil, memory.Check(1<<62+1) == nil)
	// Output: true false
}
