package mesh

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Limits on one mesh.
const (
	MaxTriangles = 50_000_000
	MaxMaterials = 60_000
	MaxUVSets    = 8 // UVs and ExtraUVs together
)

// maxCoordinate leaves room to multiply five lengths, as inertia does, in a float64.
const maxCoordinate = 1e15

// Data is a mesh as plain buffers: the form in which meshes are made, drawn and saved.
type Data struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // per position, or nil; missing and zero normals are worked out from the faces
	UVs       []mgl32.Vec2 // per position, or nil; (0, 0) is the image's top left, as in glTF
	Colors    []mgl32.Vec4 // per position, or nil; linear RGBA from 0 to 1
	Joints    [][4]uint16  // per position, or nil; indices into a [Skeleton]
	Weights   []mgl32.Vec4 // per position if there are Joints; they are scaled to sum to 1

	// Tangents are per position, or nil. As in glTF, x, y and z give the direction in which u grows, and the sign
	// of w the side of the bitangent. One whose direction is zero is worked out from the UVs.
	Tangents []mgl32.Vec4
	// ExtraUVs are further sets of UVs, each per position: glTF's TEXCOORD_1 and on.
	ExtraUVs [][]mgl32.Vec2

	Indices       []uint32 // each face's corners in turn
	Sizes         []uint32 // per face: its number of corners; nil if all faces are triangles
	FaceMaterials []uint16 // per face: an index into Materials; nil if all use the first
	Materials     []Material
}

func (d *Data) faceCount() int {
	if d.Sizes == nil {
		return len(d.Indices) / 3
	}
	return len(d.Sizes)
}

func (d *Data) faceSize(face int) int {
	if d.Sizes == nil {
		return 3
	}
	return int(d.Sizes[face])
}

func (d *Data) check() error {
	err := d.checkFaces()
	if err != nil {
		return err
	}
	return d.checkVertices()
}

func (d *Data) checkFaces() error {
	faces, corners := d.faceCount(), 0
	for face := range faces {
		if d.faceSize(face) < 3 {
			return fmt.Errorf("face %d has %d corners; it needs at least 3", face, d.faceSize(face))
		}
		corners += d.faceSize(face)
	}
	switch {
	case corners != len(d.Indices):
		return fmt.Errorf("the faces need %d indices, but there are %d", corners, len(d.Indices))
	case faces == 0:
		return errors.New("there are no faces")
	case corners-2*faces > MaxTriangles:
		return fmt.Errorf("there are %d triangles; the limit is %d", corners-2*faces, MaxTriangles)
	case len(d.Materials) > MaxMaterials:
		return fmt.Errorf("there are %d materials; the limit is %d", len(d.Materials), MaxMaterials)
	case d.FaceMaterials != nil && len(d.FaceMaterials) != faces:
		return fmt.Errorf("there are %d faces but %d face materials", faces, len(d.FaceMaterials))
	}
	for face, material := range d.FaceMaterials {
		if int(material) >= max(len(d.Materials), 1) {
			return fmt.Errorf("face %d uses material %d, but there are only %d", face, material, len(d.Materials))
		}
	}
	for _, index := range d.Indices {
		if int64(index) >= int64(len(d.Positions)) {
			return fmt.Errorf("a face uses vertex %d, but there are only %d", index, len(d.Positions))
		}
	}
	return nil
}

func (d *Data) checkVertices() error {
	for i, p := range d.Positions {
		if !(geom.From(p).Abs().Largest() <= maxCoordinate) {
			return fmt.Errorf("vertex %d is at %v; coordinates must be finite and at most %g", i, p, maxCoordinate)
		}
	}
	n := len(d.Positions)
	if d.Joints != nil && len(d.Joints) != n || len(d.Weights) != len(d.Joints) {
		return fmt.Errorf("there are %d positions but %d sets of joints and %d of weights", n, len(d.Joints), len(d.Weights))
	}
	if len(d.ExtraUVs) >= MaxUVSets {
		return fmt.Errorf("there are %d sets of UVs; the limit is %d", len(d.ExtraUVs)+1, MaxUVSets)
	}
	for set, uvs := range d.ExtraUVs {
		if len(uvs) != n {
			return fmt.Errorf("there are %d positions but %d UVs in extra set %d", n, len(uvs), set)
		}
		err := checkAttribute("extra UV", uvs, n, func(v *mgl32.Vec2) []float32 { return v[:] })
		if err != nil {
			return err
		}
	}
	return errors.Join(
		checkAttribute("tangent", d.Tangents, n, func(v *mgl32.Vec4) []float32 { return v[:] }),
		checkAttribute("normal", d.Normals, n, func(v *mgl32.Vec3) []float32 { return v[:] }),
		checkAttribute("UV", d.UVs, n, func(v *mgl32.Vec2) []float32 { return v[:] }),
		checkAttribute("weight", d.Weights, n, func(v *mgl32.Vec4) []float32 { return v[:] }),
		checkAttribute("colour", d.Colors, n, func(v *mgl32.Vec4) []float32 { return v[:] }),
	)
}

func checkAttribute[T any](name string, values []T, positions int, numbers func(*T) []float32) error {
	if values != nil && len(values) != positions {
		return fmt.Errorf("there are %d positions but %d %ss", positions, len(values), name)
	}
	for i := range values {
		if !geom.Finite(numbers(&values[i])...) {
			return fmt.Errorf("the %s of vertex %d is not finite", name, i)
		}
	}
	return nil
}
