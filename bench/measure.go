package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// timing is the part of a report that all geometry jobs share.
type timing struct {
	Peer     string  `json:"peer"`
	Version  string  `json:"version"`
	Threads  int     `json:"threads"`
	MedianMS float64 `json:"median_ms"`
	CPUMS    float64 `json:"cpu_ms"`
	MeanMS   float64 `json:"mean_ms"` // over every repeat, so garbage collection counts
}

// measure returns the median over the cases of each one's best time, repeating for about two seconds.
func measure(cases int, run func(i int) error) (timing, error) {
	return measureAfter(func() error { return nil }, cases, run)
}

// measureAfter is [measure] with a step before each run that is not timed.
func measureAfter(prepare func() error, cases int, run func(i int) error) (timing, error) {
	wall, cpu := slices.Repeat([]float64{math.Inf(1)}, cases), slices.Repeat([]float64{math.Inf(1)}, cases)
	began, rounds, total := time.Now(), 0, 0.0
	for ; rounds < 2 || time.Since(began) < 2*time.Second; rounds++ {
		for i := range cases {
			err := prepare()
			if err != nil {
				return timing{}, err
			}
			used, start := cpuTime(), time.Now()
			err = run(i)
			if err != nil {
				return timing{}, err
			}
			took := inMS(time.Since(start))
			total += took
			wall[i], cpu[i] = min(wall[i], took), min(cpu[i], inMS(cpuTime()-used))
		}
	}
	return timing{"sunder", runtime.Version(), runtime.GOMAXPROCS(0), median(wall), median(cpu), total / float64(rounds*cases)}, nil
}

func inMS(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// volumeError returns how far the pieces' volume is from the whole's, as a share of it.
func volumeError(whole *mesh.Mesh, pieces []*mesh.Mesh) (float64, error) {
	sum := 0.0
	for _, piece := range pieces {
		if open := piece.OpenEdges(); open > 0 {
			return 0, fmt.Errorf("a piece has %d open edges", open)
		}
		sum += piece.Volume()
	}
	return math.Abs(sum/whole.Volume() - 1), nil
}

// readInputs loads a mesh, and a text file with this many numbers on each line.
func readInputs(meshPath, rowsPath string, width int) (*mesh.Mesh, [][]float32, error) {
	model, err := meshio.Load(os.DirFS(filepath.Dir(meshPath)), filepath.Base(meshPath))
	if err != nil {
		return nil, nil, err
	}
	text, err := os.ReadFile(rowsPath)
	if err != nil {
		return nil, nil, err
	}
	var numbers []float32
	for word := range strings.FieldsSeq(string(text)) {
		number, err := strconv.ParseFloat(word, 32)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", rowsPath, err)
		}
		numbers = append(numbers, float32(number))
	}
	if len(numbers) == 0 || len(numbers)%width != 0 {
		return nil, nil, fmt.Errorf("%s: expected lines of %d numbers", rowsPath, width)
	}
	return model.Mesh, slices.Collect(slices.Chunk(numbers, width)), nil
}
