//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
)

const (
	settlingFrames   = 8 // that a piece must go unchanged, as several frames may show one step
	clusterMembers   = 512
	clusterTriangles = 32_768
	memberTriangles  = 2048 // a larger piece is worth a draw of its own
	clusterReach     = 24   // metres from its centre to a piece that joins it

	// So that a level that loads, or a blast that disturbs every cluster, doesn't stall the window.
	joinsPerFrame  = 1024
	mergesPerFrame = 2

	raggedParts = 64 // past which a cluster is merged again without waiting for it to be quiet
)

// cluster is neighbouring pieces that have settled, which are culled, shadowed and drawn as one.
type cluster struct {
	whole   instance // stands for all the members
	kind    clusterKind
	members []*member
	apart   []*instance // the members that are sorted or coarsened one by one, and so are not in the parts of whole
	centre  mgl32.Vec3
	changed bool // a member has come or gone in this frame
	quiet   int  // frames since then

	merged    span       // the members' indices again, end to end
	mergedFor mgl32.Vec3 // the eye, to which the nearest come first
	upToDate  bool       // no member has come or gone since the merge

	tiles     []image.Rectangle // that the members cover
	tilesSeen View
}

// clusterKind is what the members must have in common for their parts to have the same looks.
type clusterKind struct {
	pattern     assets.Pattern
	paved, open bool
}

// member is a piece in a cluster.
type member struct {
	home     *cluster // nil once it has left
	box      box
	drawn    []part  // its share of the merged indices, or its own until it has one; nil if it is apart
	distance float32 // from the eye, when it was last merged
	instance
}

// clusters holds the pieces that have settled.
type clusters struct {
	chunks *chunks
	all    []*cluster
	turn   int // of the cluster that is first to be merged
}

// join puts a piece in the nearest cluster of its kind.
func (cs *clusters) join(in instance) {
	kind := clusterKind{in.piece.Grain.Pattern, in.piece.Paving > 0, in.open}
	var home *cluster
	nearest := float32(clusterReach * clusterReach)
	for _, c := range cs.all {
		if squared := c.centre.Sub(in.world.centre).LenSqr(); squared < nearest && c.kind == kind {
			home, nearest = c, squared
		}
	}
	if home == nil {
		home = cs.add(kind)
		home.centre = in.world.centre
	}
	in.membership = &member{instance: in, box: in.world.box()}
	home.admit(in.membership)
}

func (cs *clusters) add(kind clusterKind) *cluster {
	c, like := &cluster{kind: kind}, &resident{open: kind.open}
	like.piece.Grain.Pattern = kind.pattern
	if kind.paved {
		like.piece.Paving = 1
	}
	c.whole = instance{resident: like, section: &section{}, piece: &like.piece, cluster: c}
	cs.all = append(cs.all, c)
	return c
}

func (c *cluster) admit(m *member) {
	m.home = c
	if !m.sheer && len(m.levels) == 0 {
		m.drawn = m.parts
	}
	c.members = append(c.members, m)
	c.changed = true
}

// leave takes a piece out of its cluster, if it is in one.
func (r *resident) leave() {
	if m := r.membership; m != nil {
		m.home.changed = true
		m.home, r.membership = nil, nil
	}
}

// update follows a frame's joins and leaves, and merges a few clusters.
func (cs *clusters) update(eye mgl32.Vec3) {
	for _, c := range cs.all {
		c.quiet++
		if c.changed {
			cs.refresh(c)
		}
	}
	cs.all = slices.DeleteFunc(cs.all, func(c *cluster) bool { return len(c.members) == 0 })

	for looked, merges := 0, 0; looked < len(cs.all) && merges < mergesPerFrame; looked++ {
		cs.turn = (cs.turn + 1) % len(cs.all)
		if c := cs.all[cs.turn]; c.needsMerging(eye) {
			cs.merge(c, eye)
			merges++
		}
	}
}

// refresh uploads nothing: the cluster's parts skip the members that have left, and take in the own indices of those that have joined.
func (cs *clusters) refresh(c *cluster) {
	c.members = slices.DeleteFunc(c.members, func(m *member) bool { return m.home == nil })
	if len(c.members) == 0 {
		cs.chunks.indices.release(c.merged)
		return
	}
	for c.overfull() {
		cs.split(c)
	}
	around := c.members[0].box
	c.apart = nil
	for _, m := range c.members {
		around = around.with(m.box)
		if m.drawn == nil {
			c.apart = append(c.apart, &m.instance)
		}
	}
	c.gatherParts()
	c.whole.world = around.bounds()
	c.whole.posture++ // so that its shadow is drawn again
	c.centre, c.tilesSeen = c.whole.world.centre, View{}
	c.changed, c.upToDate, c.quiet = false, false, 0
}

// gatherParts joins the members' parts where they lie end to end.
func (c *cluster) gatherParts() {
	parts := c.whole.parts[:0]
	var growing []part // one for each material
	for _, m := range c.members {
		for _, p := range m.drawn {
			switch i := slices.IndexFunc(growing, func(each part) bool { return each.material == p.material }); {
			case i < 0:
				growing = append(growing, p)
			case growing[i].indices.end() == p.indices.start:
				growing[i].indices.count += p.indices.count
			default:
				parts = append(parts, growing[i])
				growing[i] = p
			}
		}
	}
	parts = append(parts, growing...)
	c.whole.parts = parts
}

func (c *cluster) overfull() bool {
	triangles := 0
	for _, m := range c.members {
		triangles += m.triangles
	}
	return len(c.members) > clusterMembers || triangles > clusterTriangles
}

// split moves half the members to a new cluster, dividing them where they are spread widest.
func (cs *clusters) split(c *cluster) {
	spread := box{c.members[0].world.centre, c.members[0].world.centre}
	for _, m := range c.members {
		spread = spread.with(box{m.world.centre, m.world.centre})
	}
	size := spread.high.Sub(spread.low)
	axis := slices.Index(size[:], slices.Max(size[:]))
	slices.SortFunc(c.members, func(a, b *member) int { return cmp.Compare(a.world.centre[axis], b.world.centre[axis]) })
	half, other := len(c.members)/2, cs.add(c.kind)
	for _, m := range c.members[half:] {
		other.admit(m)
	}
	c.members = slices.Clone(c.members[:half])
	cs.refresh(other)
}

// needsMerging is also true once the eye has gone so far round that other members are in front.
func (c *cluster) needsMerging(eye mgl32.Vec3) bool {
	if len(c.whole.parts) == 0 && c.merged.count == 0 {
		return false
	}
	if !c.upToDate {
		return c.quiet >= settlingFrames || len(c.whole.parts) > raggedParts
	}
	return eye.Sub(c.mergedFor).Len() > max(eye.Sub(c.centre).Len(), c.whole.world.radius())/2
}

// merge makes one part for each material. The nearest members come first, so that the depth test saves shading.
func (cs *clusters) merge(c *cluster, eye mgl32.Vec3) {
	for _, m := range c.members {
		m.distance = m.world.centre.Sub(eye).Len()
	}
	slices.SortFunc(c.members, func(a, b *member) int { return cmp.Compare(a.distance, b.distance) })
	runs := make([]indexRun, 0, len(c.members))
	for _, m := range c.members {
		if m.drawn == nil {
			continue
		}
		m.drawn = nil
		for _, each := range m.chunks {
			m.drawn = append(m.drawn, each.parts...)
		}
		rest := m.drawn
		for _, each := range m.chunks {
			runs = each.appendRuns(runs, rest)
			rest = rest[len(each.parts):]
		}
	}
	cs.chunks.indices.release(c.merged)
	c.merged, c.mergedFor, c.upToDate = cs.chunks.storeRuns(runs), eye, true
	c.gatherParts()
}

// tilesIn returns the tiles that the merged members cover, which may be far fewer than the cluster's box does.
func (c *cluster) tilesIn(view View) []image.Rectangle {
	view.Lag, view.Slow = 0, 0
	if view == c.tilesSeen {
		return c.tiles
	}
	c.tiles, c.tilesSeen = c.tiles[:0], view
	toClip := view.worldToClip()
	seen := frustumOf(toClip)
	for _, m := range c.members {
		if m.drawn != nil && seen.touches(m.world) {
			c.tiles = append(c.tiles, footprintOf(m.world, view, toClip).tiles)
		}
	}
	return c.tiles
}
