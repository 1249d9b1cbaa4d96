package command

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// name numbers the pieces after the objects that they come from, or after the model if it is all one, and hands on their extras and bodies.
func (f modelFlags) name(model *meshio.Model, pieces []meshio.Piece) {
	objects := []meshio.Object{{Name: model.Name, Extras: model.Extras, Body: model.Body}}
	owners := make([]int, len(pieces))
	switch {
	case len(model.ObjectNames) == 1 && len(f.Objects) > 0:
		objects[0].Name = model.ObjectNames[0]
	case len(model.Objects) > 0 && model.Rig == nil:
		objects, owners = model.Objects, ownersOf(pieces, model.Objects)
	}
	counts := map[string]int{}
	for i := range pieces {
		owner := objects[owners[i]]
		counts[owner.Name]++
		number(&pieces[i], owner, counts[owner.Name], max(3, len(strconv.Itoa(len(pieces)))))
	}
}

// number names a piece and its children: wall_002 holds wall_002_01.
func number(piece *meshio.Piece, owner meshio.Object, n, digits int) {
	piece.Name, piece.Extras = fmt.Sprintf("%s_%0*d", owner.Name, digits, n), owner.Extras
	if len(piece.Children) == 0 {
		piece.Body = owner.Body
	}
	owner.Name = piece.Name
	for i := range piece.Children {
		number(&piece.Children[i], owner, i+1, max(2, len(strconv.Itoa(len(piece.Children)))))
	}
}

// ownersOf returns, for each piece, the object that most of its outer surface lies on.
func ownersOf(pieces []meshio.Piece, objects []meshio.Object) []int {
	finder := newObjectFinder(objects)
	owners := make([]int, len(pieces))
	task.For(len(pieces), func(i int) {
		votes := map[int]int{}
		for _, point := range outerSamples(pieces[i].Mesh) {
			owner := finder.at(point)
			votes[owner]++
			if votes[owner] > votes[owners[i]] {
				owners[i] = owner
			}
		}
	})
	return owners
}

// outerSamples returns a few points spread by area over a piece's outer faces, or its centre if it has none.
func outerSamples(piece *mesh.Mesh) (points []geom.Vec) {
	const samples = 9
	materials := poly.MaterialsOf(piece)
	eachOuter := func(visit func(patch *poly.Patch, ring []poly.Corner, area float64)) {
		for _, patch := range poly.SolidOf(piece).Patches {
			for f, face := range patch.Faces {
				if !materials[face.Material].Interior {
					visit(patch, patch.Ring(f), poly.AreaVector(patch.Points, patch.Ring(f)).Len())
				}
			}
		}
	}
	total := 0.0
	eachOuter(func(_ *poly.Patch, _ []poly.Corner, area float64) { total += area })
	if total == 0 {
		return []geom.Vec{geom.From(piece.Mass(1).Centre)}
	}
	owed := 0.5
	eachOuter(func(patch *poly.Patch, ring []poly.Corner, area float64) {
		for owed += samples * area / total; owed >= 1; owed-- {
			var middle geom.Vec
			for _, c := range ring {
				middle = middle.AddScaled(patch.Points[c.Point].Vec(), 1/float64(len(ring)))
			}
			// Just inside the piece, since objects that touch share their surface.
			inward := poly.AreaVector(patch.Points, ring).Unit().Scale(-32 * poly.Tolerance(poly.SolidOf(piece).Box))
			points = append(points, middle.Add(inward))
		}
	})
	return points
}

type objectFinder struct {
	objects []meshio.Object
	tree    bvh.Tree
	size    float64
}

func newObjectFinder(objects []meshio.Object) *objectFinder {
	f := &objectFinder{objects: objects}
	boxes, all := make([]geom.Box, len(objects)), geom.EmptyBox()
	for i, object := range objects {
		pose, own := geom.FromPose(object.Position, object.Rotation), poly.SolidOf(object.Mesh).Box
		turn, half := pose.Rotation.Mat(), own.Size().Scale(0.5)
		reach := turn.Reach(half)
		boxes[i] = geom.BoxOf(pose.Apply(own.Centre()).Sub(reach), pose.Apply(own.Centre()).Add(reach))
		all = all.Union(boxes[i])
	}
	f.tree.Build(boxes)
	f.size = all.Size().Len()
	return f
}

// at returns the object that holds a point, or else the one whose surface is nearest.
func (f *objectFinder) at(point geom.Vec) int {
	var near []int
	for reach := 1e-4 * f.size; near == nil && reach < 16*f.size; reach *= 8 {
		f.tree.Overlapping(geom.BoxOf(point).Padded(reach), func(i int) bool {
			near = append(near, i)
			return true
		})
	}
	if len(near) == 1 {
		return near[0]
	}
	owner, best := 0, math.Inf(1)
	for _, i := range near {
		patches := poly.SolidOf(f.objects[i].Mesh).Patches
		local := geom.FromPose(f.objects[i].Position, f.objects[i].Rotation).Local(point)
		closest, _ := poly.Nearest(patches, local)
		distance := closest.Sub(local).Len()
		if !poly.Encloses(patches, local) {
			distance += f.size
		}
		if distance < best {
			owner, best = i, distance
		}
	}
	return owner
}
