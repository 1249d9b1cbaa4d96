package level

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Trim is tiles, stones, nails and leaves: solids too small and too many to be parts of their own.
// These are their longest sides, in panels, where they lie on a part of their own material and on one of another.
const largestTrim, largestForeignTrim = 0.7, 0.35

// partTrim returns the solids that are not trim, and those that may be. Glass is not, nor is the largest solid of each material.
func partTrim(solids []solid, panel float32) (large, small []solid) {
	longest := map[*fracture.Material]int{}
	for i, s := range solids {
		if known, found := longest[s.material]; !found || boxOf(s.mesh).longest() > boxOf(solids[known].mesh).longest() {
			longest[s.material] = i
		}
	}
	for i, s := range solids {
		size := boxOf(s.mesh).longest()
		if size > largestTrim*panel || longest[s.material] == i || s.material.Pattern == fracture.Radial && size > largestForeignTrim*panel/2 {
			large = append(large, s)
		} else {
			small = append(small, s)
		}
	}
	return large, small
}

// gatherTrim gives each piece of trim to the host that it lies on, and returns the hosts, which must have shapes.
// The rest of the trim follows them, with no shapes, in clumps of what lies close together as leaves do.
func gatherTrim(hosts, trim []solid, panel float32) []solid {
	world := physics.NewWorld(physics.WorldOptions{})
	for i, host := range hosts {
		_, _ = world.Add(physics.BodyDef{Kind: physics.Static, Shape: host.shape, UserData: uint64(i)}) // one that is refused carries nothing
	}
	type place struct {
		cell
		material *fracture.Material
	}
	clumps := map[place][]int{}
	for _, s := range trim {
		bounds := boxOf(s.mesh)
		suits := func(host int) bool {
			return hosts[host].material == s.material || bounds.longest() < largestForeignTrim*panel
		}
		if host := nearest(world, bounds, suits); host >= 0 {
			hosts[host].trim = append(hosts[host].trim, s.mesh)
			continue
		}
		home := place{cellOf(bounds.centre(), panel), s.material}
		if at := slices.IndexFunc(clumps[home], func(i int) bool { return hosts[i].isBeside(bounds) }); at >= 0 {
			clump := &hosts[clumps[home][at]]
			clump.trim = append(clump.trim, s.mesh)
		} else {
			clumps[home], hosts = append(clumps[home], len(hosts)), append(hosts, s)
		}
	}
	return hosts
}

// nearest returns the body that suits and is nearest the middle of a box, if any is within its reach, and otherwise −1.
func nearest(world *physics.World, b box, suits func(int) bool) int {
	for _, share := range [...]float32{0.05, 0.15, 0.3, 0.5} {
		ball, _ := physics.Sphere(share * fmath.Len(b.size())) // nil meets nothing
		for _, body := range world.Overlap(ball, b.centre(), mgl32.QuatIdent()) {
			if i := int(world.UserData(body)); suits(i) {
				return i
			}
		}
	}
	return -1
}

// isBeside reports whether a box is within a length of a solid, or of the latest of its trim.
func (s solid) isBeside(b box) bool {
	const mostTried = 32
	near := func(m *mesh.Mesh) bool {
		other := boxOf(m)
		return fmath.Len(other.centre().Sub(b.centre())) < (b.longest()+other.longest())/2
	}
	return near(s.mesh) || slices.ContainsFunc(s.trim[max(len(s.trim)-mostTried, 0):], near)
}
