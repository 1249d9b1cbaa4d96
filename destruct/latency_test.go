package destruct

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// space is a world with no gravity, in which any mistake fails the test.
type space struct {
	*World
	t testing.TB
}

func newSpace(t testing.TB, options Options) space {
	options.Physics.Gravity = &mgl32.Vec3{}
	return space{NewWorld(options), t}
}

func (s space) add(def PropDef) ID {
	s.t.Helper()
	id, err := s.Add(def)
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

// addAsBall skips making a mesh solid and fitting it, which for a large one is most of a test's time.
func (s space) addAsBall(def PropDef, radius float32) ID {
	s.t.Helper()
	ball, err := physics.Decompose(specimen.Blob(float64(radius), 0, 6).Mesh(), 1)
	if err != nil {
		s.t.Fatal(err)
	}
	def.Shape, def.AsDrawn = ball, true
	return s.add(def)
}

func (s space) cut(plane slicer.Plane, limits ...slicer.Plane) {
	s.t.Helper()
	err := s.Cut(plane, limits...)
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s space) has(id ID) bool {
	_, found := s.Piece(id)
	return found
}

// stepsUntilGone counts the frames that a piece lasts, up to a second's worth.
func (s space) stepsUntilGone(id ID) (steps int) {
	for ; s.has(id) && steps < 60; steps++ {
		s.Step(1.0 / 60)
	}
	return steps
}

// cubeLattice returns separate cubes that fill a box 2 m wide around the origin.
func cubeLattice(count int) *mesh.Mesh {
	const size = 2
	var faces specimen.Faces
	side := int(math.Ceil(math.Cbrt(float64(count))))
	pitch := size / float32(side)
	for i := range count {
		cell := mgl32.Vec3{float32(i % side), float32(i / side % side), float32(i / side / side)}
		low := cell.Mul(pitch).Sub(mgl32.Vec3{size, size, size}.Mul(0.5))
		faces = append(faces, specimen.Box(low, low.Add(mgl32.Vec3{pitch, pitch, pitch}.Mul(0.6)))...)
	}
	return faces.Mesh()
}

func slanted() slicer.Plane { return slicer.Plane{Normal: mgl32.Vec3{0.3, 1, 0.2}, Offset: 0.1} }

func TestACutLandsWithinTwoSteps(t *testing.T) {
	for _, c := range []struct{ rings, steps int }{{40, 1}, {150, 1}, {501, 2}} {
		s, m := newSpace(t, Options{}), specimen.Blob(0.5, 0, c.rings).Mesh()
		id := s.addAsBall(PropDef{Mesh: m}, 0.5)
		s.cut(slanted())
		steps := s.stepsUntilGone(id)
		if bodies := s.Stats().Bodies; steps != c.steps || bodies != 2 {
			t.Errorf("%d triangles became %d bodies in %d steps, want 2 in %d", m.TriangleCount(), bodies, steps, c.steps)
		}
	}
}

func TestAShotHangsForAtMostThreeSteps(t *testing.T) {
	for _, rings := range []int{10, 150} {
		s := newSpace(t, Options{})
		target := s.addAsBall(PropDef{Mesh: specimen.Blob(0.4, 0, rings).Mesh(), Material: fracture.Ceramic()}, 0.4)
		flying := physics.State{Position: mgl32.Vec3{0, 0, 2}, Velocity: mgl32.Vec3{0, 0, -40}}
		shot := s.add(PropDef{Mesh: specimen.Blob(0.3, 0, 8).Mesh(), Material: fracture.Steel(), State: flying})
		hung := 0
		for range 12 {
			before, _ := s.Piece(shot)
			s.Step(1.0 / 60)
			after, _ := s.Piece(shot)
			if after.Position == before.Position {
				hung++
			}
		}
		if hung > 3 || s.has(target) || !s.has(shot) {
			t.Errorf("with %d rings the shot hung for %d steps, and the target is whole: %t", rings, hung, s.has(target))
		}
	}
}

// endless is work that hangs whatever waits for it.
type endless chan struct{}

func (e endless) Do() any { return <-e }

func TestActionsDoNotWaitForUnrelatedJobs(t *testing.T) {
	s := newSpace(t, Options{})
	busy := s.add(PropDef{Mesh: specimen.Cube(0.5).Mesh(), State: physics.State{Position: mgl32.Vec3{0, 9, 0}}})
	ticket, work := s.jobs.Issue(), make(endless)
	defer close(work)
	s.find(busy).Claim(ticket)
	s.jobs.Start(ticket, 100, work)

	other := s.add(PropDef{Mesh: specimen.Cube(0.5).Mesh()})
	s.cut(slanted())
	s.cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}}, slicer.Plane{Normal: mgl32.Vec3{0, -1, 0}, Offset: -2})
	snapshot := s.Snapshot()
	s.Step(1.0 / 60)
	if bodies := s.Stats().Bodies; s.has(other) || bodies != 5 {
		t.Errorf("two strokes in one frame left %d bodies, want four quarters and the busy one", bodies)
	}
	s.Remove(busy)
	err := s.Restore(snapshot)
	if err != nil || !s.has(busy) || !s.Busy() {
		t.Errorf("the snapshot lost the job or its body: %v", err)
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied in two steps
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestAChipLetsGoOfItsParent(t *testing.T) {
	start, s := liveHeap(), newSpace(t, Options{})
	s.add(PropDef{Mesh: specimen.Blob(1, 0, 150).Mesh()})
	whole := liveHeap() - start
	s.cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}, Offset: 0.95})
	for s.Busy() {
		s.Step(1.0 / 60)
	}
	for piece := range s.Pieces() {
		if piece.Mesh.Volume() > 1 {
			s.Remove(piece.ID)
		}
	}
	for range 2 { // events name their meshes for a step
		s.Step(1.0 / 60)
	}
	kept := liveHeap() - start
	if bodies := s.Stats().Bodies; bodies != 1 || kept > whole/8 {
		t.Errorf("%d bodies keep %.0f of the parent's %.0f bytes", bodies, kept, whole)
	}
}

func TestAStrokeThroughManyShellsKeepsToTheBudget(t *testing.T) {
	const budget = 200
	for _, c := range []struct{ props, shells int }{{1, 20_000}, {20, 125}} {
		s, m, mass := newSpace(t, Options{MaxBodies: budget}), cubeLattice(c.shells), 0.0
		for i := range c.props {
			id := s.addAsBall(PropDef{Mesh: m, State: physics.State{Position: mgl32.Vec3{3 * float32(i), 0, 0}}}, 1)
			piece, _ := s.Piece(id)
			mass += float64(piece.Mass.Total)
		}
		s.cut(slicer.Plane{Normal: mgl32.Vec3{0, 1, 0.2}, Offset: 0.1})
		for range 2 {
			s.Step(0) // in which the budget fades nothing
		}
		for piece := range s.Pieces() {
			mass -= float64(piece.Mass.Total)
		}
		if bodies := s.Stats().Bodies; bodies < budget/4 || bodies > budget || math.Abs(mass) > 0.1 {
			t.Errorf("%d props of %d shells became %d bodies, and lost %g kg", c.props, c.shells, bodies, mass)
		}
	}
}

func TestNoPieceLeavesFasterThanTheBladesPush(t *testing.T) {
	push := CutOptions{PartingSpeed: 1.5, DragSpeed: 2}
	plane, limits := slicer.Stroke(mgl32.Vec3{0, 0.2, 9}, mgl32.Vec3{-3, 0, -9}, mgl32.Vec3{3, 0.3, -9})
	for _, c := range []struct {
		limits []slicer.Plane
		most   float32
	}{{nil, 1.5}, {limits, 2.5}} {
		for _, m := range []*mesh.Mesh{cubeLattice(200), specimen.Blob(0.25, 0, 12).Mesh(), specimen.Cube(1).Mesh()} {
			s := newSpace(t, Options{Cuts: push})
			s.add(PropDef{Mesh: m})
			s.cut(plane, c.limits...)
			s.Step(0)
			var speeds []float32
			var momentum mgl32.Vec3
			for piece := range s.Pieces() {
				speeds = append(speeds, piece.Velocity.Len())
				momentum = momentum.Add(piece.Velocity.Mul(piece.Mass.Total / m.Mass(float32(piece.Material.Density)).Total))
			}
			if fastest := slices.Max(speeds); len(speeds) < 2 || fastest < c.most/2 || fastest > 1.001*c.most || momentum.Len() > 1e-4 {
				t.Errorf("%d pieces leave at up to %g m/s from a push of %g, and drift at %v", len(speeds), fastest, c.most, momentum)
			}
		}
	}
}

// BenchmarkManyShells times a stroke through 20,000 cubes, and the second that follows.
func BenchmarkManyShells(b *testing.B) {
	def, err := Prepare(PropDef{Mesh: cubeLattice(20_000)})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		s := newSpace(b, Options{})
		s.add(def)
		s.cut(slanted())
		for range 60 {
			s.Step(1.0 / 60)
		}
	}
}
