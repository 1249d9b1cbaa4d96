package command

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// inheritBodies takes pieces that hold the body of the object that they come from, and leaves them what still applies of it.
func (p pipeline) inheritBodies(pieces []meshio.Piece) {
	flagged := p.output.Engine.Physics || p.output.Engine.Colliders
	for _, piece := range leavesOf(pieces) {
		whole := piece.Body
		piece.Body = nil
		if whole == nil {
			continue
		}
		solid := slices.ContainsFunc(whole.Colliders, func(c mesh.Collider) bool { return !c.Trigger })
		if solid && !flagged && isGLTF(p.output.format()) && piece.Rig == nil && piece.Motion == nil {
			piece.Body = bodyOfPiece(whole, piece.Mesh)
		}
	}
}

// bodyOfPiece gives a static piece its own triangles to collide with. One that moves gets hulls later.
func bodyOfPiece(whole *mesh.Body, piece *mesh.Mesh) *mesh.Body {
	body := &mesh.Body{Kind: whole.Kind, Velocity: whole.Velocity, Spin: whole.Spin}
	if body.Kind == mesh.Static {
		body.Colliders = []mesh.Collider{{Shape: mesh.TriangleCollider, Size: mgl32.Vec3{1, 1, 1}, Rotation: mgl32.QuatIdent(), Mesh: new(piece.Triangles())}}
	}
	return body
}
