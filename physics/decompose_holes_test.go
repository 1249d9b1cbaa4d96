package physics_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// pierced returns a slab across z between two outlines, which run counter-clockwise and have as many points.
func pierced(outer, inner []mgl32.Vec2, thickness float32) (faces specimen.Faces) {
	for i := range outer {
		j := (i + 1) % len(outer)
		ring := func(k int) [4]vec {
			return [4]vec{outer[k].Vec3(-thickness / 2), outer[k].Vec3(thickness / 2), inner[k].Vec3(thickness / 2), inner[k].Vec3(-thickness / 2)}
		}
		from, to := ring(i), ring(j)
		for k := range 4 {
			faces = append(faces, []vec{from[k], to[k], to[(k+1)%4], from[(k+1)%4]})
		}
	}
	return faces
}

func circle(radius float32, sides int) []mgl32.Vec2 {
	points := make([]mgl32.Vec2, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points[i] = mgl32.Vec2{float32(cos), float32(sin)}.Mul(radius)
	}
	return points
}

func rectangle(x, y, width, height float32) []mgl32.Vec2 {
	return []mgl32.Vec2{{x - width/2, y - height/2}, {x + width/2, y - height/2}, {x + width/2, y + height/2}, {x - width/2, y + height/2}}
}

// stops reports whether a shape stops a ball that is sent along a line through the origin.
func stops(shape *physics.Shape, radius float32, along vec) bool {
	w := physics.NewWorld(physics.WorldOptions{})
	must(w.Add(def{Kind: physics.Static, Shape: shape}))
	_, met := w.Cast(ball(radius), along.Mul(-20), mgl32.Quat{}, along, 40, physics.Filter{})
	return met
}

func TestDecomposeKeepsHolesOpen(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for name, c := range map[string]struct {
		faces specimen.Faces
		hole  float32 // across
	}{
		"millstone":        {pierced(circle(0.6, 32), circle(0.18, 32), 0.25), 0.36},
		"coarse millstone": {pierced(circle(0.6, 8), circle(0.18, 8), 0.3), 0.33},
		"thick millstone":  {pierced(circle(0.6, 48), circle(0.1, 48), 0.8), 0.2},
		"washer":           {pierced(circle(0.1, 24), circle(0.03, 24), 0.01), 0.06},
		"window":           {pierced(rectangle(0, 0, 4, 3), rectangle(0, 0, 1, 1), 0.3), 1},
		"small window":     {pierced(rectangle(1.1, -0.6, 4, 3), rectangle(0, 0, 0.36, 0.36), 0.2), 0.36},
		"long wall":        {pierced(rectangle(2, -0.5, 12, 3), rectangle(0, 0, 0.4, 0.6), 0.4), 0.4},
		"pane":             {pierced(rectangle(0.3, 0, 2, 2), rectangle(0, 0, 0.4, 0.4), 0.02), 0.4},
	} {
		for round := range 4 {
			turn := mgl32.QuatIdent()
			if round >= 2 {
				turn = randomRotation(r)
			}
			m := c.faces.Moved(turn.Mat4()).Mesh()
			for round%2 == 1 && m.TriangleCount() < 3000 {
				m = quartered(m)
			}
			shape := must(physics.Decompose(m, 0))
			ratio := hullVolume(shape) / m.Volume()
			if stops(shape, c.hole/4, turn.Rotate(vec{0, 0, 1})) || ratio < 0.9 || ratio > 1.1 {
				t.Errorf("%s, round %d: %d hulls of %.2f times its volume block a ball half as wide as the hole", name, round, len(shape.Hulls()), ratio)
			}
		}
	}
}

// battened returns a box with a batten along each edge, as parts that are pushed into each other.
func battened(half vec, depth float32) specimen.Faces {
	inside := half.Sub(vec{depth, depth, depth})
	faces := specimen.Box(inside.Mul(-1), inside)
	for axis := range 3 {
		for corner := range 4 {
			low, high := half.Mul(-1), half
			for i, across := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
				if corner>>i&1 == 0 {
					high[across] = low[across] + 1.5*depth
				} else {
					low[across] = high[across] - 1.5*depth
				}
			}
			faces = faces.With(specimen.Box(low, high))
		}
	}
	return faces
}

func TestDecomposeCoversRelief(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, half := range []vec{{0.5, 0.5, 0.5}, {0.15, 0.15, 0.15}, {1, 1, 1}, {1, 0.4, 0.5}} {
		for _, share := range []float32{0.05, 0.12, 0.22} {
			drawn := battened(half, share*half[1]).Moved(randomRotation(r).Mat4()).Mesh()
			solid, _, err := drawn.Solidify(nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range []*mesh.Mesh{drawn, solid} {
				if hulls := len(must(physics.Decompose(m, 0)).Hulls()); hulls != 1 {
					t.Errorf("a crate of %v with battens of %g m has %d hulls", half.Mul(2), share*half[1], hulls)
				}
			}
		}
	}
}

func TestDecomposeFillsAThickSolid(t *testing.T) {
	m := realModel(t, "closed/spot.obj")
	for range 3 {
		if ratio := hullVolume(must(physics.Decompose(m, 0))) / m.Volume(); ratio < 0.97 || ratio > 1.15 {
			t.Errorf("with %d triangles, the hulls have %.2f times the volume", m.TriangleCount(), ratio)
		}
		m = quartered(m)
	}
}

func TestDecomposeFollowsGameProps(t *testing.T) {
	realModel(t, "../props/dungeon/box_small.glb")
	folder := os.Getenv("SUNDER_MODELS")
	mostHulls := map[string]int{"box_small.glb": 1, "barrel_large.glb": 2, "trunk_large_A.glb": 3, "floor_tile_large.glb": 1}
	for _, path := range must(filepath.Glob(filepath.Join(folder, "../props/dungeon/*.glb"))) {
		name := filepath.Base(path)
		m, _, err := realModel(t, "../props/dungeon/"+name).Solidify(nil)
		if err != nil {
			t.Fatal(name, err)
		}
		shape := must(physics.Decompose(m, 0))
		if most, limited := mostHulls[name]; limited && len(shape.Hulls()) > most {
			t.Errorf("%s has %d hulls, want %d at most", name, len(shape.Hulls()), most)
		}
		meets := touches(shape)
		for _, p := range m.Triangles().Positions {
			if !meets(p, 0.04*sizeOf(m)) {
				t.Fatalf("%s: no hull is near the point %v", name, p)
			}
		}
		if name == "wall_archedwindow_open.glb" {
			centred := must(physics.Compound(physics.Part{Shape: shape, Position: vec{0, -2, 0}}))
			if stops(centred, 0.5, vec{0, 0, 1}) {
				t.Errorf("%s stops a ball 1 m across", name)
			}
		}
	}
}
