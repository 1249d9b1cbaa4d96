package meshio

import (
	"cmp"
	"fmt"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// maxMorphWork bounds vertices times targets, which a small file can raise without adding a triangle.
const maxMorphWork = 200_000_000

// gltfMorph is a morph target that is in effect. Any array may be nil.
type gltfMorph struct {
	weight                       float64
	positions, normals, tangents *gltfArray
}

func (r *gltfReader) morphs(part *gltfPart, weights []float64) ([]gltfMorph, error) {
	var morphs []gltfMorph
	for i, weight := range weights[:min(len(weights), len(part.targets))] {
		if weight == 0 {
			continue
		}
		positions, err := r.attribute(part.targets[i], "POSITION", part.positions.count, "VEC3")
		normals, other := r.attribute(part.targets[i], "NORMAL", part.positions.count, "VEC3")
		tangents, third := r.attribute(part.targets[i], "TANGENT", part.positions.count, "VEC3")
		if err := cmp.Or(err, other, third); err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		morphs = append(morphs, gltfMorph{weight, positions, normals, tangents})
	}
	return morphs, nil
}

// gltfMorphing is a part under one set of weights.
type gltfMorphing struct {
	part    *gltfPart
	weights string
}

// gltfVertexShape is what morph targets and transforms change in a vertex.
type gltfVertexShape struct{ position, normal, tangent geom.Vec }

// gltfMorphed is what all copies of a [gltfMorphing] share. It is zero if no target is in effect.
type gltfMorphed struct {
	morphs  []gltfMorph
	morphed map[int]gltfVertexShape // the vertices that have been worked out
}

func (r *gltfReader) morphing(part *gltfPart, p *gltfPlacement) (gltfMorphed, error) {
	key := gltfMorphing{part, p.weightsKey}
	if known, done := r.morphed[key]; done || len(part.targets) == 0 {
		return known, nil
	}
	morphs, err := r.morphs(part, p.weights)
	if err != nil || morphs == nil {
		r.morphed[key] = gltfMorphed{}
		return gltfMorphed{}, err
	}
	vertices := min(3*part.triangles, part.positions.count)
	if len(morphs) > (maxMorphWork-r.morphWork)/vertices {
		return gltfMorphed{}, fmt.Errorf("its morph targets take the scene past the limit of %d moved vertices", maxMorphWork)
	}
	r.morphWork += len(morphs) * vertices
	const bytesInMap = 200
	r.morphed[key] = gltfMorphed{morphs, map[int]gltfVertexShape{}}
	return r.morphed[key], r.afford(bytesInMap * int64(vertices))
}

// shape returns a vertex with its morph targets applied, in the mesh's own coordinates.
func (c *gltfCopy) shape(vertex int) gltfVertexShape {
	if shape, known := c.morphed[vertex]; known {
		return shape
	}
	shape := gltfVertexShape{position: c.positions.vec(vertex)}
	if c.normals != nil {
		shape.normal = c.normals.vec(vertex)
	}
	if c.tangents != nil {
		shape.tangent = c.tangents.vec(vertex)
	}
	for _, morph := range c.morphs {
		if morph.tangents != nil {
			shape.tangent = shape.tangent.AddScaled(morph.tangents.vec(vertex), morph.weight)
		}
		if morph.positions != nil {
			shape.position = shape.position.AddScaled(morph.positions.vec(vertex), morph.weight)
		}
		if morph.normals != nil {
			shape.normal = shape.normal.AddScaled(morph.normals.vec(vertex), morph.weight)
		}
	}
	if c.morphed != nil {
		c.morphed[vertex] = shape
	}
	return shape
}
