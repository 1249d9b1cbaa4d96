package scene

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const (
	chunkCells = 16
	rimCells   = 2   // the plain covers this much of the volume's sides
	plainReach = 200 // m from the middle of the world
)

var turf = &kind{name: "ground", material: stone, scenery: true, ground: true, cushion: 3.5}

// land is the live terrain. Its patches are in the physics and in byID, but
// not among the world's bodies, which tools cut and break one by one.
type land struct {
	*site
	volume  *terrain.Volume
	patches []patch // one for each chunk of the grid
	pending []edit
	busy    bool // a job is editing it
	shaken  bool // fixed props may have lost their footing
	outline outline
}

// patch is a chunk of ground that is ready to draw and to collide with.
type patch struct {
	slot int
	body *body // nil if it has no surface that anything could meet
	hash uint64
}

// survey builds a site's land, and may run on any goroutine.
func (s *site) survey() (*land, []patch, error) {
	volume, chunks, err := terrain.NewVolume(s.field, s.grid)
	if err != nil {
		return nil, nil, err
	}
	patches, err := s.patches(chunks)
	across := s.chunksAcross()
	return &land{site: s, volume: volume, patches: make([]patch, across[0]*across[1]*across[2])}, patches, err
}

// chunksAcross leaves room for chunks that only close the border.
func (s *site) chunksAcross() (n [3]int) {
	for axis, cells := range s.grid.Cells {
		n[axis] = cells/chunkCells + 2
	}
	return n
}

func (s *site) patches(chunks []terrain.Chunk) ([]patch, error) {
	type outcome struct {
		patch
		err error
	}
	var patches []patch
	for _, o := range inParallel(chunks, func(c terrain.Chunk) outcome {
		p, err := s.patch(c)
		return outcome{p, err}
	}) {
		if o.err != nil {
			return nil, o.err
		}
		patches = append(patches, o.patch)
	}
	return patches, nil
}

func (s *site) patch(c terrain.Chunk) (patch, error) {
	across := s.chunksAcross()
	p := patch{slot: c.Index[0] + across[0]*(c.Index[1]+across[1]*c.Index[2])}
	surface := c.Surface
	if surface.Indices = s.exposed(surface); len(surface.Indices) == 0 {
		return p, nil
	}
	m, meshErr := mesh.New(s.painted(surface))
	shape, shapeErr := physics.Surface(surface.Positions, surface.Indices)
	if err := errors.Join(meshErr, shapeErr); err != nil {
		return p, fmt.Errorf("chunk %v: %w", c.Index, err)
	}
	p.body = &body{form: &form{kind: turf, mesh: m, shape: shape, anchored: true}, state: physics.State{Rotation: mgl32.QuatIdent()}}
	p.body.previous = p.body.pose()
	p.hash = hashPoints(surface.Positions)
	return p, nil
}

func hashPoints(points []mgl32.Vec3) uint64 {
	bytes := make([]byte, 0, 12*len(points))
	for _, p := range points {
		for _, x := range p {
			bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(x))
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write(bytes) // a hash takes anything
	return hash.Sum64()
}

// exposed leaves out the triangles that close the volume underneath and inside the plain.
func (s *site) exposed(surface mesh.Data) []uint32 {
	inner := s.grid.CellSize * (rimCells - 0.5)
	low, high := s.bounds()
	shows := func(index uint32) bool {
		p := surface.Positions[index]
		inRim := min(p[0]-low[0], high[0]-p[0], p[2]-low[2], high[2]-p[2]) < inner
		return p[1] > low[1]+inner && (!inRim || p[1] > 0.01)
	}
	indices := make([]uint32, 0, len(surface.Indices))
	for corners := range slices.Chunk(surface.Indices, 3) {
		if slices.ContainsFunc(corners, shows) {
			indices = append(indices, corners...)
		}
	}
	return indices
}

// settle stands the world on a site, in a plain whose top is at zero.
func (w *World) settle(s *site) {
	low, high := s.bounds()
	rim := rimCells * s.grid.CellSize
	west, east, north, south := low[0]+rim, high[0]-rim, low[2]+rim, high[2]-rim
	for _, r := range [][4]float32{
		{-plainReach, -plainReach, plainReach, north}, {-plainReach, south, plainReach, plainReach},
		{-plainReach, north, west, south}, {east, north, plainReach, south},
	} {
		w.add(fittedForm(turf, slab(mgl32.Vec3{r[0], low[1], r[1]}, mgl32.Vec3{r[2], 0, r[3]}), 0), physics.State{})
	}
	w.replaceLand(s.survey())
}

// slab returns a box of soil with grass on top. Its edges are sharp, so that slabs meet without a seam.
func slab(low, high mgl32.Vec3) *mesh.Mesh {
	d := mesh.Data{Materials: groundMaterials[:1]}
	ends := [2]mgl32.Vec3{low, high}
	for side, corners := range [6][4]int{{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		color := soilColor
		if side == 0 {
			color = grassColor
		}
		for _, i := range corners {
			d.Indices = append(d.Indices, uint32(len(d.Positions)))
			d.Positions = append(d.Positions, mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
			d.Colors = append(d.Colors, color.Vec4(1))
		}
		d.Sizes = append(d.Sizes, 4)
	}
	m, _ := mesh.New(d) // the corners are finite and apart
	return m
}

func (w *World) replaceLand(l *land, patches []patch, err error) {
	if err != nil {
		w.Warn("terrain: " + err.Error())
		return
	}
	if w.land != nil {
		for slot := range w.land.patches {
			w.lay(patch{slot: slot})
		}
	}
	w.land = l
	for _, p := range patches {
		w.lay(p)
	}
}

// lay swaps a chunk's mesh and its collider together.
func (w *World) lay(p patch) {
	if old := w.land.patches[p.slot].body; old != nil {
		w.physics.Remove(old.id)
		delete(w.byID, old.id)
	}
	if p.body != nil && !w.simulate(p.body) {
		p.body = nil
	}
	w.land.patches[p.slot] = p
}

func (l *land) draw(f *Frame) {
	f.Terrain = l.volume
	for _, p := range l.patches {
		if p.body != nil {
			f.Pieces = append(f.Pieces, p.body.piece())
		}
	}
}

// dropUnfooted lets fixed props go once the ground, or the plinth, under them has gone.
func (w *World) dropUnfooted() {
	if !w.land.shaken {
		return
	}
	w.land.shaken = false
	for _, b := range slices.Clone(w.bodies) {
		if !b.anchored || b.ground || b.owner != nil || w.footed(b) {
			continue
		}
		w.land.shaken = true // what stood on it is next
		if b.busy {
			continue
		}
		freed, k := *b.form, *b.kind
		k.scenery, k.anchors = false, nil
		freed.kind, freed.anchored = &k, false
		w.remove(b)
		w.add(&freed, b.state)
	}
}

func (w *World) footed(b *body) bool {
	const below, spread, enough = 0.05, 0.3, 2
	middle, size, found := b.box.Centre(), b.box.Size(), 0
	for _, corner := range [5][2]float64{{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		probe := b.frame().Apply(geom.V(middle.X+spread*corner[0]*size.X, b.box.Min.Y-below, middle.Z+spread*corner[1]*size.Z))
		bears := func(other *body) bool {
			return other.anchored && other.owner == nil && other.box.Holds(geom.BoxOf(other.frame().Local(probe)))
		}
		if w.land.volume.Solid(probe.Vec3()) || slices.ContainsFunc(w.bodies, bears) {
			found++
		}
	}
	return found >= enough
}
