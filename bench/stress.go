package main

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strconv"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

const (
	blockSide = 0.5 // m
	blockMass = 2400 * blockSide * blockSide * blockSide
	gravity   = 9.81
	storey    = 6 // courses from one floor to the next
)

// stressJob solves a tower of cubes from nothing, and again after a block has been taken from the foot of a wall.
// Each is one round as the world takes it: setting up, solving to its own tolerance, and rating every bond.
func stressJob(args []string) (any, error) {
	usage := errors.New("usage: bench stress SIDE COURSES, with a side of 3 to 100 and 2 to 200 courses")
	if len(args) != 2 {
		return nil, usage
	}
	side, _ := strconv.Atoi(args[0]) // what is no number gives zero, which is refused
	courses, _ := strconv.Atoi(args[1])
	if side < 3 || side > 100 || courses < 2 || courses > 200 {
		return nil, usage
	}
	whole := tower(side, courses)
	cold := timeRound(whole)

	damaged := cold.island.Clone()
	damaged.Solve(towerLoading(), 1e-6)
	damaged.Parts[4*(side-1)+side/2].Gone = true
	warm := timeRound(statics.Split(damaged.Parts, damaged.Bonds)[0])
	return map[string]any{
		"peer": "sunder", "version": runtime.Version(), "threads": 1, "blocks": len(whole.Parts), "bonds": len(whole.Bonds),
		"solve_ms": cold.MedianMS, "cpu_ms": cold.CPUMS, "iterations": cold.iterations, "imbalance": imbalance(cold.island, courses), "force_error": forceError(cold.island),
		"resolve_ms": warm.MedianMS, "resolve_cpu_ms": warm.CPUMS, "resolve_iterations": warm.iterations,
		"resolve_imbalance": imbalance(warm.island, courses), "resolve_force_error": forceError(warm.island),
	}, nil
}

func towerLoading() statics.Loading { return statics.Loading{Gravity: geom.V(0, -gravity, 0)} }

type timedRound struct {
	timing
	island     *statics.Island
	iterations int
}

func timeRound(start *statics.Island) (result timedRound) {
	result.timing, _ = measure(1, func(int) error { // it fails only if this function does
		result.island = start.Clone()
		result.iterations = result.island.Round(towerLoading()).Iterations
		return nil
	})
	return result
}

// tower has walls one block thick and a floor in each storey, in mortar that never fails.
func tower(side, courses int) *statics.Island {
	mortar := &statics.Mortar{Tension: math.Inf(1), Shear: math.Inf(1), Compression: math.Inf(1)}
	const moment = blockMass * blockSide * blockSide / 6
	var parts []statics.Part
	var bonds []statics.Bond
	index := map[geom.Vec]int32{}
	for cell := range courses * side * side {
		x, y, z := cell/side%side, cell/side/side, cell%side
		if x > 0 && x < side-1 && z > 0 && z < side-1 && y%storey != storey-1 {
			continue
		}
		centre := geom.V(float64(x), float64(y), float64(z)).Scale(blockSide)
		index[centre] = int32(len(parts))
		parts = append(parts, statics.Part{Mass: blockMass, Centre: centre, Inertia: geom.Diagonal(moment, moment, moment)})
		for _, outward := range []geom.Vec{{X: -1}, {Y: -1}, {Z: -1}} {
			other, found := index[centre.AddScaled(outward, blockSide)]
			if y == 0 && outward.Y < 0 {
				other, found = statics.Ground, true
			}
			if found {
				bonds = append(bonds, statics.Bond{A: index[centre], B: other, Section: cubeFace(centre, outward), Mortar: mortar})
			}
		}
	}
	return statics.Split(parts, bonds)[0]
}

func cubeFace(centre, outward geom.Vec) *statics.Section {
	u, v := outward.Basis()
	corners := []geom.Vec{u.Add(v), v.Sub(u), u.Add(v).Neg(), u.Sub(v)}
	for i, corner := range corners {
		corners[i] = centre.AddScaled(corner.Add(outward), blockSide/2)
	}
	return statics.NewSection(corners)
}

// imbalance returns the worst relative difference between the force across a bed joint and the weight above it.
func imbalance(tower *statics.Island, courses int) (worst float64) {
	course := func(part int32) int { return int(math.Round(tower.Parts[part].Centre.Y / blockSide)) }
	carried, weight := make([]float64, courses), make([]float64, courses)
	for i, reaction := range tower.Reactions() {
		if b := tower.Bonds[i]; b.Section.Normal.Y < -0.5 {
			carried[course(b.A)] += reaction.Force.Y
		}
	}
	for i := range tower.Parts {
		weight[course(int32(i))] += blockMass * gravity
	}
	above := 0.0
	for y, own := range slices.Backward(weight) {
		above += own
		worst = max(worst, math.Abs(carried[y]/above-1))
	}
	return worst
}

// forceError returns the worst error in a bond's force, as a share of the largest force.
func forceError(tower *statics.Island) float64 {
	exact := tower.Clone()
	exact.Solve(towerLoading(), 1e-7)
	var worst, largest float64
	found := tower.Reactions()
	for i, reaction := range exact.Reactions() {
		worst = max(worst, reaction.Force.Sub(found[i].Force).Len())
		largest = max(largest, reaction.Force.Len())
	}
	return worst / largest
}
