package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

var boulder = func() *kind {
	k := &kind{name: "rock", grain: assets.Grain{Pattern: assets.Speckle, Size: mgl32.Vec3{1, 1, 1}}, material: stone}
	k.material.Interior = sandstone
	return k
}()

// edit is one change to the terrain.
type edit struct {
	apply  func(*terrain.Volume) (terrain.Change, error) // runs in a job
	landed func(fallen []*body)                          // runs if it changed anything; may be nil
}

// earthwork is what a job made of some edits.
type earthwork struct {
	volume  *terrain.Volume
	patches []patch
	applied []appliedEdit
}

type appliedEdit struct {
	edit
	fallen []*form
}

// editLand starts one job for all the edits that are waiting, unless one is under way.
func (w *World) editLand() {
	l := w.land
	if l == nil || l.busy {
		return
	}
	edits := slices.Concat(l.pending, w.brushStroke())
	if len(edits) == 0 {
		return
	}
	volume, steps := l.volume, 2
	if len(l.pending) > 0 {
		steps = 4 // a cut or a crater reaches more chunks than the brush
	}
	l.pending, l.busy = nil, true
	w.schedule(steps, func() func() {
		work, err := l.work(volume, edits)
		return func() {
			if l.busy = false; err != nil {
				w.Warn("terrain: " + err.Error())
			} else if w.land == l {
				w.landEarthwork(work)
			}
		}
	})
}

// work may run on any goroutine.
func (s *site) work(volume *terrain.Volume, edits []edit) (earthwork, error) {
	var applied []appliedEdit
	var chunks []terrain.Chunk
	for _, e := range edits {
		change, err := e.apply(volume)
		if err != nil {
			return earthwork{}, err
		}
		if volume = change.Volume; len(change.Chunks) == 0 {
			continue
		}
		chunks = slices.DeleteFunc(chunks, func(stale terrain.Chunk) bool {
			return slices.ContainsFunc(change.Chunks, func(c terrain.Chunk) bool { return c.Index == stale.Index })
		})
		chunks = append(chunks, change.Chunks...)
		fallen := slices.DeleteFunc(inParallel(change.Fallen, s.boulder), func(f *form) bool { return f == nil })
		applied = append(applied, appliedEdit{e, fallen})
	}
	patches, err := s.patches(chunks)
	return earthwork{volume, patches, applied}, err
}

// boulder returns nil for a crumb that is too small to have faces.
func (s *site) boulder(surface mesh.Data) *form {
	const hullsPerMetre = 3
	m, err := mesh.New(s.painted(surface))
	if err != nil {
		return nil
	}
	return fittedForm(boulder, m, hullsPerMetre)
}

// landEarthwork changes meshes, colliders and fallen bodies at once, so that no frame shows half of it.
func (w *World) landEarthwork(work earthwork) {
	w.land.volume, w.land.shaken = work.volume, true
	for _, p := range work.patches {
		w.lay(p)
	}
	w.tally.TerrainRebuilds += len(work.patches)
	for _, e := range work.applied {
		var fallen []*body
		for _, f := range e.fallen {
			if b := w.add(f, physics.State{}); b != nil {
				b.debris, fallen = true, append(fallen, b)
			}
		}
		if e.landed != nil {
			e.landed(fallen)
		}
	}
}

// scoop digs, but spares the bedrock.
func (s *site) scoop(centre mgl32.Vec3, radius, depth float32) edit {
	centre[1] = max(centre[1], s.bedrock()+radius)
	return edit{apply: func(v *terrain.Volume) (terrain.Change, error) { return v.Dig(centre, radius, depth) }}
}

// planes returns a stroke as the terrain takes it.
func (s *blade) planes() (plane mgl32.Vec4, limits []mgl32.Vec4) {
	through := func(normal geom.Vec) mgl32.Vec4 { return normal.Vec3().Vec4(float32(normal.Dot(s.eye))) }
	return through(s.normal), []mgl32.Vec4{through(s.normal.Cross(s.from)), through(s.to.Cross(s.normal))}
}

func (w *World) cutLand(s *blade) {
	if w.land == nil {
		return
	}
	plane, limits := s.planes()
	w.land.pending = append(w.land.pending, edit{
		apply: func(v *terrain.Volume) (terrain.Change, error) { return v.Slash(plane, limits) },
		landed: func(fallen []*body) {
			var mass float32
			for _, b := range fallen {
				w.topple(b, s)
				mass += b.mass.Total
			}
			if w.tally.Slices++; len(fallen) == 0 {
				w.tell("The ground is cut, but still holds")
			} else {
				w.tell("%s of ground fell: %.1f tonnes", count(len(fallen), "piece"), mass/1000)
			}
		},
	})
	w.editLand()
}

// topple sends severed ground along the stroke and away from the eye, or it would just settle on its stump.
func (w *World) topple(b *body, s *blade) {
	const tippingSpin = 0.6 // rad/s
	away := b.centre().Sub(s.eye).Mul(geom.V(1, 0, 1)).Unit()
	speed := 0.5 * math.Sqrt(gravity*b.box.Size().Y) // a taller rock takes more
	b.state.Velocity = s.to.Sub(s.from).Unit().Scale(1.5*dragSpeed).AddScaled(away, speed).Vec3()
	b.state.Spin = geom.V(0, tippingSpin, 0).Cross(away).Vec3()
	_ = w.physics.SetState(b.id, b.state) // it was just added, and the speeds are finite
}

// outline is kept from frame to frame while neither the blade nor the ground changes.
type outline struct {
	aim      *blade
	volume   *terrain.Volume
	segments [][2]mgl32.Vec3
}

func (l *land) drawAim(f *Frame, aim *blade) {
	if l.outline.aim != aim || l.outline.volume != l.volume {
		l.outline = outline{aim, l.volume, l.volume.Outline(aim.planes())}
	}
	for _, s := range l.outline.segments {
		f.Lines = append(f.Lines, Line{s[0], s[1], severColor.Vec4(1), 5, true})
	}
	if len(l.outline.segments) > 0 && !f.Alarm {
		f.Notice = "Release to cut through the ground"
	}
}
