package record_test

import (
	"fmt"
	"log"

	"github.com/sunder/sunder/app/internal/record"
)

func ExampleLoad() {
	game, err := record.Load("testdata/version1.sunder")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Steps(), "steps, with", len(game.Models), "model")
	// Output: 332 steps, with 1 model
}
