package gltf

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/contact"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

const defaultDensity = 1000

// assembly is all the pieces of a save, which may span many files, with what glTF says of each.
type assembly struct {
	members []member // each parent is followed by its descendants
	roots   []int
}

type member struct {
	*output.Piece
	name          string // no two alike
	parent, depth int    // a root's parent is −1
	end           int    // the member after its last descendant
	body          body
	bonds         map[int]float64 // the area that it shares with each neighbour
}

func (m *member) leaf() bool { return len(m.Children) == 0 }

func newAssembly(pieces []output.Piece) *assembly {
	a, taken, forGodot := &assembly{}, naming.Set{}, collides(pieces)
	var add func(piece *output.Piece, parent, depth int) int
	add = func(piece *output.Piece, parent, depth int) int {
		name := naming.Label(piece.Name, "piece")
		if forGodot {
			name = withoutImportHints(name)
		}
		index := enlist(&a.members, member{Piece: piece, name: taken.Claim(name), parent: parent, depth: depth, bonds: map[int]float64{}})
		for i := range piece.Children {
			add(&piece.Children[i], index, depth+1)
		}
		a.members[index].end = len(a.members)
		return index
	}
	for i := range pieces {
		a.roots = append(a.roots, add(&pieces[i], -1, 0))
	}
	a.weigh()
	a.bond()
	return a
}

func collides(pieces []output.Piece) bool {
	return slices.ContainsFunc(pieces, func(p output.Piece) bool { return p.Body != nil || len(p.Colliders) > 0 || collides(p.Children) })
}

// importHint matches the endings by which Godot's importer changes a node's type. It looks past a number.
var importHint = regexp.MustCompile(`(?i)([-_](?:(?:conv)?col(?:only)?|occ(?:only)?|navmesh|vehicle|wheel|rigid|noimp))([\d\s._]*)$`)

// withoutImportHints makes "cart_wheel_001" into "cart_wheel_piece_001". A dollar starts a hint anywhere in a name.
func withoutImportHints(name string) string {
	return importHint.ReplaceAllString(strings.ReplaceAll(name, "$", "_"), "${1}_piece${2}")
}

func (a *assembly) weigh() {
	task.For(len(a.members), func(i int) {
		if m := &a.members[i]; m.leaf() {
			m.body = bodyOf(m.Piece)
		}
	})
	for i := range slices.Backward(a.members) {
		m := &a.members[i]
		if m.Body != nil && m.Body.Mass > 0 {
			a.setMass(i, m.Body.Mass)
		}
		if m.parent >= 0 {
			a.members[m.parent].body.add(m.body)
		}
	}
}

// setMass changes the density of a member and its descendants alike.
func (a *assembly) setMass(index int, mass float64) {
	if ratio := mass / a.members[index].body.mass; geom.Finite(ratio) {
		for i := index; i < a.members[index].end; i++ {
			b := &a.members[i].body
			b.mass, b.inertia = b.mass*ratio, b.inertia.Scale(ratio)
		}
	}
	a.members[index].body.mass = mass
}

// bond makes neighbours of the leaves that touch, and of their ancestors, level by level.
func (a *assembly) bond() {
	var (
		leaves   []int
		surfaces []contact.Surface
	)
	for i, m := range a.members {
		if m.leaf() {
			leaves = append(leaves, i)
			surfaces = append(surfaces, interiorOf(cmp.Or(m.Flat, m.Mesh)))
		}
	}
	for _, touch := range contact.Between(surfaces) {
		a.addBond(leaves[touch.A], leaves[touch.B], touch.Area)
		a.addBond(leaves[touch.B], leaves[touch.A], touch.Area)
	}
}

func (a *assembly) addBond(from, to int, area float64) {
	for ; from >= 0; from = a.members[from].parent {
		for a.members[to].depth > a.members[from].depth {
			to = a.members[to].parent
		}
		if to != from {
			a.members[from].bonds[to] += area
		}
	}
}

func (m *member) neighbours() []int { return slices.Sorted(maps.Keys(m.bonds)) }

func interiorOf(m *mesh.Mesh) contact.Surface {
	inner := (*poly.Mesh[mesh.Material])(m)
	materials := inner.Materials()
	return contact.Surface{Solid: inner.Solid(), Counts: func(material uint16) bool { return materials[material].Interior }}
}

// body is what a game needs to make a rigid body of a piece.
type body struct {
	mass, volume float64 // for an open piece, the volume is that which its mass assumes
	centre       geom.Vec
	inertia      geom.Mat // about the centre; it may not be finite
}

func bodyOf(piece *output.Piece) body {
	unit, density := piece.Mesh.Mass(1), float64(cmp.Or(piece.Density, defaultDensity))
	if !geom.Finite(unit.Centre[:]...) {
		unit.Centre, _ = piece.Mesh.Bounds()
	}
	b := body{volume: float64(unit.Total), centre: geom.From(unit.Centre), inertia: geom.FromMat(unit.Inertia).Scale(density)}
	if !geom.Finite(unit.Total) {
		b.volume = math.Abs(piece.Mesh.Volume())
	}
	b.mass = b.volume * density
	return b
}

// add joins another body to this one, by the parallel axis theorem.
func (b *body) add(other body) {
	if b.mass == 0 {
		*b = other
		return
	}
	apart, share := other.centre.Sub(b.centre), other.mass/(b.mass+other.mass)
	squared := apart.Len2()
	aboutEachOther := geom.Diagonal(squared, squared, squared).Add(geom.Outer(apart, apart.Neg())).Scale(b.mass * share)
	b.inertia = b.inertia.Add(other.inertia).Add(aboutEachOther)
	b.centre = b.centre.AddScaled(apart, share)
	b.mass += other.mass
	b.volume += other.volume
}
