package joint

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Set is the joints of a world.
type Set struct {
	all    pool.Pool[Joint]
	byBody [][]int32 // it reaches only as far as the last body that has had one

	bodies *rigid.Set `state:"scratch"`
	ground rigid.Body `state:"scratch"` // stands in for the world
}

// Connect gives the set the bodies that it joins.
func (s *Set) Connect(bodies *rigid.Set) {
	s.bodies, s.ground = bodies, rigid.Body{Rotation: geom.NoTurn(), Slot: pool.None}
	s.ground.Kind = rigid.Static
}

// At returns a joint. The pointer holds until the next is added.
func (s *Set) At(index int32) *Joint { return s.all.At(index) }

// Find returns nil for a stale ID.
func (s *Set) Find(id pool.ID) *Joint {
	if s.all.Has(id.Index) {
		if j := s.At(id.Index); j.live && j.ID == id {
			return j
		}
	}
	return nil
}

// Add joins two bodies by a definition that has been checked, and gives the joint an ID of this world's.
func (s *Set) Add(def Def, bodies [2]int32, world uint32) *Joint {
	id := s.all.Take()
	j := s.At(id)
	*j = Joint{Def: def, Bodies: bodies, ID: pool.ID{Index: id, Generation: j.ID.Generation + 1, World: world}, live: true, winding: winding{angle: float64(def.Angle)}}
	s.anchor(j)
	for _, index := range j.Joined() {
		for int(index) >= len(s.byBody) {
			s.byBody = append(s.byBody, nil)
		}
		s.byBody[index] = append(s.byBody[index], id)
	}
	return j
}

// Remove frees a joint.
func (s *Set) Remove(j *Joint) {
	for _, index := range j.Joined() {
		s.byBody[index] = slices.DeleteFunc(s.byBody[index], func(other int32) bool { return other == j.ID.Index })
	}
	*j = Joint{ID: j.ID}
	s.all.Release(j.ID.Index)
}

// Joined returns the joint's bodies, of which there is only one if it holds to the world.
func (j *Joint) Joined() []int32 {
	if j.Bodies[1] == pool.None {
		return j.Bodies[:1]
	}
	return j.Bodies[:]
}

// Of returns a body's joints.
func (s *Set) Of(body int32) []int32 {
	if int(body) < len(s.byBody) {
		return s.byBody[body]
	}
	return nil
}

// End returns the body at one side of a joint. The world is a static one.
func (s *Set) End(j *Joint, side int) *rigid.Body {
	if j.Bodies[side] == pool.None {
		return &s.ground
	}
	return s.bodies.At(j.Bodies[side])
}

// Jointed reports whether a joint keeps two bodies from colliding.
func (s *Set) Jointed(a, b int32) bool {
	for _, id := range s.Of(a) {
		if j := s.At(id); !j.Def.Collide && (j.Bodies[0] == b || j.Bodies[1] == b) {
			return true
		}
	}
	return false
}

// anchor measures a joint's frames from its bodies' centres of mass.
func (s *Set) anchor(j *Joint) {
	for side, f := range j.Def.Frames {
		j.frames[side] = geom.Pose{Position: geom.From(f.Anchor).Sub(s.End(j, side).LocalCentre), Rotation: geom.FromQuat(f.Rotation)}
	}
}

// Reanchor is for a body whose mass has changed. The impulses that held the old one are dropped.
func (s *Set) Reanchor(body int32) {
	for _, id := range s.Of(body) {
		j := s.At(id)
		s.anchor(j)
		j.impulse, j.turning = geom.Vec{}, turning{}
	}
}

// RecountTurns is for a body that has been put somewhere, and didn't turn to get there.
func (s *Set) RecountTurns(body int32) {
	for _, id := range s.Of(body) {
		s.At(id).counting = false
	}
}
