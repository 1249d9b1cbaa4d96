package scene

import (
	"cmp"
	"testing"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/stage"
)

// soakAudit stands between a player and a world, and fails its test when the world goes wrong.
type soakAudit struct {
	testing.TB
	w        *World
	grounded bool // everything starts above the ground, and so must stay there
}

func newSoakAudit(t testing.TB, w *World) *soakAudit { return &soakAudit{TB: t, w: w, grounded: true} }

func (a *soakAudit) fail(format string, args ...any) {
	a.Helper()
	a.Fatalf("step %d: "+format, append([]any{a.w.stage.Steps}, args...)...)
}

func (a *soakAudit) step() {
	a.w.Step()
	world := a.w.stage.World
	a.checkEvents(world.Events())
	for p := range world.Pieces() {
		a.checkPiece(p)
	}
	if debris := world.Stats().Debris; debris > 2*cmp.Or(a.w.stage.Options.MaxBodies, 50_000) {
		a.fail("there are %d pieces of debris", debris)
	}
}

// checkEvents checks that closed pieces left closed pieces, with no more mass, and with less only if there was dust.
func (a *soakAudit) checkEvents(events []destruct.Event) {
	added, dust := map[destruct.ID]destruct.Event{}, float32(0)
	for _, e := range events {
		switch e.Kind {
		case destruct.Added:
			added[e.Piece] = e
		case destruct.Crumbled:
			dust += e.Mass
		case destruct.Failed:
			if a.grounded {
				a.fail("something failed: %v", e.Err)
			}
		case destruct.Severed, destruct.Shattered, destruct.Felled:
			lost := e.Mass
			for _, id := range e.Children {
				lost -= added[id].Mass
				if m := added[id].Mesh; e.Mesh.Closed() && !m.Closed() {
					a.fail("a piece that was %v left one with %d open edges", e.Kind, m.OpenEdges())
				}
			}
			if slack := 1e-4 + 1e-3*e.Mass; !(lost >= -slack && lost <= dust+slack) {
				a.fail("the %s, of %g kg, was %v and lost %g, with %g of dust", stage.LookOf(e.Data, e.Material).Name, e.Mass, e.Kind, lost, dust)
			}
		default:
		}
	}
}

func (a *soakAudit) checkPiece(p destruct.Piece) {
	name := stage.LookOf(p.Data, p.Material).Name
	if !soakFinite(p.Position, p.Rotation.V, p.Velocity, p.Spin, p.Mass.Centre) || !geom.Finite(p.Rotation.W, p.Mass.Total) {
		a.fail("the %s has state %v and mass %v", name, p.State, p.Mass)
	}
	if a.grounded && !p.Fixed && a.underground(p.Centre()) {
		a.fail("the %s (%g kg, %g s old) is through the ground at %v, moving at %v", name, p.Mass.Total, p.Age, p.Centre(), p.Velocity)
	}
}

// underground reports whether a point is well inside the ground, or under a room's floor.
func (a *soakAudit) underground(at v3) bool {
	const allowance = 0.5 // m
	if volume := a.w.stage.World.Terrain(); volume != nil {
		return volume.Solid(at) && volume.Solid(at.Add(v3{0, allowance, 0}))
	}
	_, under := a.w.stage.World.Raycast(v3{at[0], 0.01, at[2]}, v3{0, -1, 0}, 0.02, physics.Filter{})
	return under && at[1] < -allowance
}

func (a *soakAudit) checkFrame() {
	f := a.w.Frame()
	for _, p := range f.Pieces {
		finite := soakFinite(p.Pose.Position, p.Pose.Rotation.V, p.Previous.Position, p.Cut.Vec3())
		for _, joint := range p.Skin {
			finite = finite && geom.Finite(joint[:]...)
		}
		if !finite {
			a.fail("the %s is drawn at %v", p.Name, p.Pose)
		}
	}
	for _, l := range f.Lines {
		if !soakFinite(l.From, l.To) {
			a.fail("a line is %v", l)
		}
	}
	for _, s := range f.Sheets {
		if !soakFinite(s.Corners[:]...) {
			a.fail("a sheet is %v", s)
		}
	}
	for _, p := range f.Particles {
		if !soakFinite(p.Position, p.Streak) {
			a.fail("a particle is %v", p)
		}
	}
}

func soakFinite(points ...v3) bool {
	for _, p := range points {
		if !geom.Finite(p[:]...) {
			return false
		}
	}
	return true
}
