package flat

import (
	"cmp"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

// ViewOptions say how endless terrain is drawn: in chunks that are coarser with distance, and whose IDs name no piece.
type ViewOptions struct {
	Eye       Vec3    // of the camera
	Reach     float32 // m to the horizon; zero means 500
	Triangles uint32  // the most to draw; zero means 100,000, and the least is 50,000
}

// horizon is the endless ground that the host has been sent.
type horizon struct {
	options lod.Options
	viewer  *lod.Viewer
	view    *lod.View
	keys    map[lod.Part]uint32 // of each one's geometry, which serves as its ID too
}

var groundLook = mesh.Material{Name: "ground", Color: [4]float32{1, 1, 1, 1}, Roughness: 0.95}

// look returns the parts to draw, and whether they may have changed.
func (h *horizon) look(ground *terrain.Volume, o ViewOptions) (parts []lod.Part, changed bool, err error) {
	const stride = 8 // cells that the eye moves between views
	if ground == nil || !ground.Endless() {
		h.viewer, h.view = nil, nil
		return nil, true, nil
	}
	options := lod.Options{Reach: cmp.Or(o.Reach, 500), Triangles: int(cmp.Or(o.Triangles, 100_000)), Tolerance: 0.004}
	if h.viewer == nil || options != h.options {
		if h.viewer, err = lod.NewViewer(options); err != nil {
			return nil, false, err
		}
		h.options, h.view = options, nil
	}
	if h.view != nil && geom.From(o.Eye).Sub(geom.From(h.view.Eye)).Len() < stride*float64(ground.Grid().CellSize) {
		if h.view.Ground == ground {
			return nil, false, nil
		}
		o.Eye = h.view.Eye
	}
	if h.view, err = h.viewer.Whole(ground, o.Eye); err != nil {
		h.view = nil
		return nil, false, err
	}
	return h.view.Parts, true, nil
}

// updateHorizon sends the chunks that are new in the view, and takes back those that have left it.
func (d *drawing) updateHorizon(ground *terrain.Volume, options ViewOptions) error {
	parts, changed, err := d.horizon.look(ground, options)
	if !changed {
		return err
	}
	c, old := &d.changes, d.horizon.keys
	d.horizon.keys = map[lod.Part]uint32{}
	for _, part := range parts {
		key, sent := old[part]
		if !sent {
			d.keys++
			key = d.keys
			c.Geometries = append(c.Geometries, Geometry{key, groundOf(ground, part, d.holdLook(groundLook))})
			c.Added = append(c.Added, Arrival{ID: ID(key), Geometry: key, Terrain: true})
			c.Moved, c.Poses = append(c.Moved, ID(key)), append(c.Poses, 0, 0, 0, 0, 0, 0, 1, 0)
		}
		d.horizon.keys[part] = key
		delete(old, part)
	}
	for _, key := range old {
		c.Removed, c.Dropped = append(c.Removed, ID(key)), append(c.Dropped, key)
		d.looks.release(groundLook, &c.Dropped)
	}
	return nil
}

// groundOf colours each vertex as its layer is in [World.SetTerrain].
func groundOf(ground *terrain.Volume, part lod.Part, look uint32) Triangles {
	t := Triangles{Positions: recast[float32](part.Positions), Normals: recast[float32](part.Normals)}
	for start, end := range part.Ranges() {
		t.Indices = append(t.Indices, part.Indices[start:end]...)
	}
	t.Groups = []Group{{Count: uint32(len(t.Indices)), MaterialIndex: look}}
	looks := [...]mesh.Material{destruct.Turf().Look, destruct.Soil().Material.Interior, fracture.Stone().Interior}
	for _, cover := range part.Cover {
		layer := ground.LayerUnder(cover[0], cover[1])
		if layer == len(ground.Layers()) {
			layer = len(looks) - 1
		}
		t.Colors = append(t.Colors, looks[min(layer, len(looks)-1)].Color[:]...)
	}
	return t
}
