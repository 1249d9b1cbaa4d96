// Command bench times Sunder's public calls, with the arguments and JSON keys of the peers' drivers.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

func main() {
	jobs := map[string]func(args []string) (any, error){
		"slice":      sliceJob,
		"ready":      readyJob,
		"fracture":   fractureJob,
		"carve":      carveJob,
		"isosurface": isosurfaceJob,
		"scale":      scaleJob,
		"inputs":     inputsJob,
		"physics":    physicsJob,
		"serial":     serialJob,
		"stress":     stressJob,
	}
	if len(os.Args) < 2 || jobs[os.Args[1]] == nil {
		fmt.Fprintf(os.Stderr, "usage: bench %s ARGS\n", strings.Join(slices.Sorted(maps.Keys(jobs)), "|"))
		os.Exit(2)
	}
	report, err := jobs[os.Args[1]](os.Args[2:])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(report)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
