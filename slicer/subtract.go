package slicer

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sunder/sunder/internal/surface/carve"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Subtract takes a tool's volume out of a mesh, and returns a piece for each connected solid that is left, which may
// be none. The tool is in the mesh's coordinates. It must be closed, and may have any shape, and parts that overlap.
// One that misses, or only touches, leaves the mesh itself.
//
// A closed mesh gives closed pieces. The hole's walls are like a cut's caps, and a sealed cavity stays with the solid
// around it. A shell that is open has no inside, so its holes have no walls. Of the options, Interior, MaxPieces and KeepParts apply.
func Subtract(m, tool *mesh.Mesh, o *Options) (Result, error) {
	if o == nil {
		o = &Options{}
	}
	if err := checkSubtract(m, tool, o); err != nil {
		return Result{}, err
	}
	materials, interior, err := o.materialsFor(m)
	if err != nil {
		return Result{}, err
	}
	whole := poly.SolidOf(m)
	left, err := carve.Subtract(whole, poly.SolidOf(tool), carve.Options{Material: interior, MaxPieces: o.MaxPieces, KeepParts: o.KeepParts})
	if err != nil {
		return Result{}, err
	}
	if !left.Changed {
		return Result{Pieces: []Piece{{Mesh: m}}}, nil
	}
	result := Result{Pieces: make([]Piece, len(left.Pieces)), Severed: true, Area: left.Area}
	for i, solid := range left.Pieces {
		if 2*len(solid.Patches) > len(whole.Patches) {
			// It has little to let go of, and finding that out would cost more than a small hole.
			result.Pieces[i].Mesh = (*mesh.Mesh)(poly.NewMesh(solid, materials))
		} else {
			result.Pieces[i].Mesh = (*mesh.Mesh)(poly.NewPiece(solid, materials, interior))
		}
	}
	return result, nil
}

// SubtractRig is [Subtract] for a character in a pose, with the tool in that pose's space. Each piece's Mesh is in the pose too,
// and its Rig gives that Mesh in this pose, as with [CutRig]. Parts that were apart already, such as eyes, stay with the nearest piece.
func SubtractRig(rig *mesh.Rig, pose mesh.Pose, tool *mesh.Mesh, o *Options) (Result, error) {
	posed, err := posedRig(rig, pose)
	if err != nil {
		return Result{}, err
	}
	options := *cmp.Or(o, &Options{})
	options.KeepParts = true
	result, err := Subtract(posed, tool, &options)
	if err != nil || len(result.Pieces) == 0 {
		return result, err
	}
	if !result.Severed {
		result.Pieces[0].Rig, result.Pieces[0].Root = rig, true
		return result, nil
	}
	bones := newBones(rig, pose)
	back := newUnposer(rig, bones.pose, poly.SolidOf(posed))
	for i, piece := range result.Pieces {
		bound := poly.NewMesh(back.unpose(*poly.SolidOf(piece.Mesh)), poly.MaterialsOf(piece.Mesh))
		result.Pieces[i].Rig = &mesh.Rig{Mesh: (*mesh.Mesh)(bound), Skeleton: rig.Skeleton, Animations: rig.Animations}
	}
	result.Pieces[bones.rootPiece(result.Pieces)].Root = true
	return result, nil
}

// CheckTool reports why a mesh can't be a tool: it is empty, is not finite, or is open.
func CheckTool(tool *mesh.Mesh) error {
	switch {
	case tool == nil || len(poly.SolidOf(tool).Patches) == 0:
		return carve.ErrEmptyTool
	case !poly.SolidOf(tool).Box.Size().Finite():
		return errors.New("the tool has coordinates that are not finite")
	case !tool.Closed():
		return fmt.Errorf("the tool has %d open edges, and so no inside: make it solid first", tool.OpenEdges())
	case poly.SolidOf(tool).Connected && tool.Volume() == 0:
		return carve.ErrEmptyTool
	}
	return nil
}

func checkSubtract(m, tool *mesh.Mesh, o *Options) error {
	switch {
	case m == nil || len(poly.SolidOf(m).Patches) == 0:
		return errors.New("there is no mesh to carve")
	case !poly.SolidOf(m).Box.Size().Finite():
		return errors.New("the mesh has coordinates that are not finite")
	}
	return cmp.Or(CheckTool(tool), o.checkMaxPieces())
}
