package terrain

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// floorSamples is how many of a grid's lowest samples a tool spares, since there is nothing under them.
const floorSamples = 3

// Carve takes a closed mesh out of the ground, but never through the grid's floor. Detail that is finer than a cell is lost.
func (v *Volume) Carve(tool *mesh.Mesh, position mgl32.Vec3, rotation mgl32.Quat) (Change, error) {
	if tool == nil {
		return Change{}, errors.New("there is no tool to carve with")
	}
	solid, pose := poly.SolidOf(tool), geom.FromPose(position, rotation)
	box := solid.Box.Moved(pose)
	if err := v.CheckEdit(box.Centre().Vec3(), float32(box.Size().Largest()/2)); err != nil {
		return Change{}, err
	}
	var triangles []geom.Triangle
	var boxes []geom.Box
	poly.Fan(solid.Patches, func(t geom.Triangle) { triangles, boxes = append(triangles, t), append(boxes, t.Box()) })
	var tree bvh.Tree
	tree.Build(boxes)

	reach := float64(1.5 * float64(v.sampler.CellSize)) // samples this near the tool's surface shape the wall
	box = box.Padded(reach)
	low, high := v.cellAt(box.Min), shifted(v.cellAt(box.Max), 1)
	low[1] = max(low[1], v.sampler.low[1]+floorSamples)
	e, inside := v.edit(), false
	for at := range within(low, high) {
		p := pose.Local(geom.From(v.sampler.position(at)))
		nearest, squared := tree.Nearest(p, reach*reach, func(i int) float64 { return triangles[i].Nearest(p).Sub(p).Len2() })
		// A sample that is far from the surface is on the same side as the one before it.
		if nearest >= 0 || at[0] == low[0] {
			inside = poly.Encloses(solid.Patches, p)
		}
		distance := float32(math.Sqrt(squared))
		if inside {
			e.change(at, func(old float32) float32 { return max(old, distance) })
		} else if nearest >= 0 {
			e.change(at, func(old float32) float32 { return max(old, -distance) })
		}
	}
	return e.finish()
}
