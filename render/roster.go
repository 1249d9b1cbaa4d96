//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// roster tells which resident draws each piece of a frame. Pieces have no names, so one at rest is known
// by being just as it was, and mostly comes next in the last frame's order. The others go by their meshes.
type roster struct {
	residents, before []*resident // in the order of the pieces of this frame, and of the last
	resting           map[restingPlace]*resident
	vacant            map[*mesh.Mesh]*resident // lists, through nextVacant
	frame             int

	unsettled []int // the pieces that are in no cluster
}

type restingPlace struct {
	mesh *mesh.Mesh
	pose scene.Pose
}

// atRest reports whether a piece looks the same at any moment of its step.
func atRest(p *scene.Piece) bool {
	return len(p.Skin) == 0 && p.Pose == previousPose(p)
}

func previousPose(p *scene.Piece) scene.Pose {
	if p.Previous.Rotation == (mgl32.Quat{}) { // it has no past
		return p.Pose
	}
	return p.Previous
}

// holds reports whether a piece at rest is the one that the resident drew last, with nothing that is drawn changed.
func (r *resident) holds(p *scene.Piece) bool {
	held := &r.piece
	return held.Mesh == p.Mesh && r.restingSince > 0 && held.Pose == p.Pose && held.Heat == p.Heat && held.Fade == p.Fade &&
		held.Cut == p.Cut && held.Grain == p.Grain && held.Ground == p.Ground && held.Paving == p.Paving
}

// recognise keeps each piece that hasn't changed with its resident, and leaves nil for the others.
func (all *roster) recognise(pieces []scene.Piece) {
	all.frame++
	all.residents, all.before = slices.Grow(all.before[:0], len(pieces))[:len(pieces)], all.residents
	all.unsettled = all.unsettled[:0]
	next := 0 // in the last frame's order
	for i := range pieces {
		r := all.find(&pieces[i], next)
		all.residents[i] = r
		if r != nil {
			all.before[r.rank] = nil
			next, r.rank, r.seenIn = r.rank, i, all.frame
		}
		if r == nil || r.membership == nil {
			all.unsettled = append(all.unsettled, i)
		}
		next++
	}
	all.before = slices.DeleteFunc(all.before, func(r *resident) bool { return r == nil })
}

func (all *roster) find(p *scene.Piece, likely int) *resident {
	if !atRest(p) {
		return nil
	}
	if likely < len(all.before) && all.before[likely] != nil && all.before[likely].holds(p) {
		return all.before[likely]
	}
	if r := all.resting[restingPlace{p.Mesh, p.Pose}]; r != nil && r.seenIn != all.frame && r.holds(p) {
		return r
	}
	return nil
}

// reassign gives the pieces that have changed the residents of their meshes that were not recognised, in order.
// It calls disturb with each such resident, and then evict if no piece took it.
func (all *roster) reassign(pieces []scene.Piece, disturb, evict func(*resident)) {
	for _, r := range slices.Backward(all.before) {
		if place := (restingPlace{r.piece.Mesh, r.piece.Pose}); r.restingSince > 0 && all.resting[place] == r {
			delete(all.resting, place)
		}
		disturb(r)
		r.nextVacant = all.vacant[r.piece.Mesh]
		all.vacant[r.piece.Mesh] = r
	}
	for _, i := range all.unsettled {
		if all.residents[i] != nil {
			continue
		}
		if r := all.vacant[pieces[i].Mesh]; r != nil {
			all.vacant[pieces[i].Mesh] = r.nextVacant
			r.nextVacant = nil
			all.assign(i, r, &pieces[i])
		}
	}
	for _, r := range all.before {
		if r.seenIn != all.frame {
			evict(r)
		}
	}
	clear(all.vacant)
	clear(all.before)
}

// assign has a resident draw a piece that is new or has changed.
func (all *roster) assign(rank int, r *resident, p *scene.Piece) {
	all.residents[rank] = r
	r.piece, r.rank, r.seenIn, r.restingSince = *p, rank, all.frame, 0
	if atRest(p) {
		r.restingSince = all.frame
		all.resting[restingPlace{p.Mesh, p.Pose}] = r
	}
}
