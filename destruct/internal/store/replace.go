package store

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/physics"
)

// Replaced is a body that is about to be removed, with what takes its place.
type Replaced struct {
	Whole    *Body
	Pieces   []*prop.Geometry
	Children []*Body // for each piece; nil for one that is dust
}

// OnReplace has a system told of each prop that is replaced, so that it can pass its state on to the children.
func (s *Store) OnReplace(inherit func(*Replaced)) { s.onReplace = append(s.onReplace, inherit) }

// Divided returns the pieces of a body, each moving as it did within the whole.
func (b *Body) Divided(pieces []*prop.Geometry) []dynamics.Body {
	parts := make([]dynamics.Body, len(pieces))
	for i, g := range pieces {
		parts[i] = b.Rigid().Part(g.Mass, b.Fixed && (g.Anchored || g.Lodged != nil))
	}
	return parts
}

// Replace swaps a prop for its pieces, each with a motion on top of the prop's.
// It reports the event that says why, and returns the children that are not dust.
func (s *Store) Replace(whole *Body, pieces []*prop.Geometry, motions []dynamics.Motion, why Event) []*Body {
	pieces = heaviest(pieces, s.MostChildren)
	children := make([]*Body, len(pieces))
	for i, part := range whole.Divided(pieces) {
		children[i] = s.AddDebris(whole.Traits, pieces[i], part.Plus(motions[i]), part.Fixed)
	}
	for _, inherit := range s.onReplace {
		inherit(&Replaced{whole, pieces, children})
	}
	children = slices.DeleteFunc(children, func(b *Body) bool { return b == nil })
	for _, b := range children {
		s.NoteOrigin(b, whole.Whole())
	}
	why.Children = PieceIDs(children)
	s.Events.Add(why)
	s.Remove(whole)
	return children
}

// NoteOrigin notes the whole that a body has just come from.
func (s *Store) NoteOrigin(b *Body, whole ID) { b.Origin, b.LeftOrigin = whole, s.Seconds }

// heaviest makes dust of all but some loose pieces, so that the physics never sees a flood of them.
func heaviest(pieces []*prop.Geometry, most int) []*prop.Geometry {
	if len(pieces) <= most {
		return pieces
	}
	order := make([]int, len(pieces))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(pieces[b].Mass.Total, pieces[a].Mass.Total) })
	kept := slices.Clone(pieces)
	for _, i := range order[most:] {
		if !kept[i].Anchored && kept[i].Lodged == nil {
			kept[i] = new(*kept[i])
			kept[i].Shape = nil
		}
	}
	return kept
}

// AddDebris puts a piece in the world. One that can't be a body turns to dust, and the result is nil.
func (s *Store) AddDebris(t *prop.Traits, g *prop.Geometry, at physics.State, fixed bool) *Body {
	b := &Body{Traits: t, Geometry: g, State: at, Fixed: fixed, Debris: true}
	if g.Shape == nil || s.Insert(b, false) != nil {
		s.Report(Crumbled, b)
		s.MassRemoved += float64(g.Mass.Total)
		return nil
	}
	return b
}
