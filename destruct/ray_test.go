package destruct_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

// drawnTriangles returns every triangle as a game would draw it.
func (w *trial) drawnTriangles() (all []geom.Triangle) {
	for p := range w.Pieces() {
		m := p.Mesh
		if p.Skin != nil {
			m, _ = m.Posed(p.Skin)
		}
		data, frame := m.Triangles(), geom.FromPose(p.Position, p.Rotation)
		corner := func(i int) geom.Vec { return frame.Apply(geom.From(data.Positions[data.Indices[i]])) }
		for i := 0; i < len(data.Indices) && !p.Disabled; i += 3 {
			all = append(all, geom.Triangle{A: corner(i), B: corner(i + 1), C: corner(i + 2)})
		}
	}
	return all
}

func TestRaysMeetWhatIsDrawnWhateverHappens(t *testing.T) {
	random, w := rand.New(rand.NewPCG(3, 4)), onFloor(t)
	w.enter(assets.Robot(), 0.5)
	pebble, _ := physics.Sphere(0.05)
	var ids []destruct.ID
	for i, solid := range []specimen.Faces{specimen.Torus(0.6, 0.1, 24), specimen.U(), specimen.Blob(0.5, 0.3, 16)} {
		def := destruct.PropDef{Mesh: solid.Mesh(), State: physics.State{Position: point{2*float32(i) - 2, 3, -1}, Spin: specimen.Direction(random)}}
		if i == 2 {
			def.Shape = pebble
		}
		ids = append(ids, w.put(def))
	}
	snapshot, pieces := w.Snapshot(), 0
	for _, change := range []func(){
		func() {}, func() { w.run(0.3) }, func() { w.SetEnabled(ids[0], false) }, func() { w.must(w.Explode(point{0.5, 1, 1}, 1e5)); w.run(0.2) },
		func() { w.must(w.Restore(snapshot)) }, func() { w.Remove(ids[1]) }, func() { w.must(w.SetState(ids[0], physics.State{Position: point{0, 2, 1}})) },
	} {
		change()
		triangles := w.drawnTriangles()
		for range 150 {
			from := geom.From(point{0, 9, 0}.Add(specimen.Direction(random).Mul(5)))
			way := triangles[random.IntN(len(triangles))].Centre().AddScaled(geom.RandomDirection(random), 0.1).Sub(from).Unit()
			want := math.Inf(1)
			for _, triangle := range triangles {
				if at, met := triangle.Hit(from, way); met && at >= 0 && triangle.AreaVector().Dot(way) < 0 {
					want = min(want, at)
				}
			}
			hit, met := w.Raycast(from.Vec3(), way.Vec3(), 50, physics.Filter{})
			if met != (want < 50) || met && (math.Abs(float64(hit.Distance)-want) > 1e-3 || hit.Normal.Dot(way.Vec3()) >= 0) {
				t.Fatalf("a ray meets %+v, and not what is drawn %g m away", hit, want)
			}
			if met && !w.piece(hit.Piece).Scenery {
				pieces++
			}
		}
	}
	if pieces < 400 {
		t.Errorf("only %d rays met a piece", pieces)
	}
}

func TestNoRaySlipsBetweenFacesAndASheetHasTwoSides(t *testing.T) {
	w, blob := weightless(t), specimen.Blob(1, 0, 24).Mesh()
	w.put(destruct.PropDef{Mesh: blob})
	for _, corner := range blob.Triangles().Positions {
		if hit, _ := w.Raycast(corner.Mul(2), corner.Mul(-1), 9, physics.Filter{}); hit.Point.Sub(corner).Len() > 1e-5 {
			t.Fatalf("a ray at %v meets %v", corner, hit.Point)
		}
	}
	w.put(destruct.PropDef{Mesh: specimen.Faces{{{4, -1, 0}, {6, -1, 0}, {5, 1, 0}}}.Mesh(), AsDrawn: true})
	for _, side := range []float32{-1, 1} {
		if hit, _ := w.Raycast(point{5, 0, side}, point{0, 0, -side}, 9, physics.Filter{}); hit.Normal != (point{0, 0, side}) {
			t.Errorf("from %g the sheet is met as %+v", side, hit)
		}
	}
}

// BenchmarkRaycast is a ray into a thousand props of 2,000 triangles each.
func BenchmarkRaycast(b *testing.B) {
	random, w, ring := rand.New(rand.NewPCG(1, 1)), onFloor(b), specimen.Torus(0.6, 0.2, 32).Mesh()
	for i := range 1000 {
		at := point{float32(i%32)*2 - 32, 1, float32(i/32)*2 - 32}
		w.put(destruct.PropDef{Mesh: ring, State: physics.State{Position: at, Rotation: mgl32.QuatRotate(2, specimen.Direction(random))}})
	}
	for b.Loop() {
		w.Raycast(point{0, 1.7, 0}, point{60*random.Float32() - 30, -1.7, 60*random.Float32() - 30}, 100, physics.Filter{})
	}
}
