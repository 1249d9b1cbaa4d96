package destruct_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/destruct/internal/savefile"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

// smallWorld has one of everything, each as small as can be, with every kind of job under way.
func smallWorld(t testing.TB) *trial {
	w := onFloor(t)
	land, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Land{Height: 0.5}, Grid: terrain.Grid{Cells: [3]int{3, 6, 3}, Origin: point{-9, -4, 0}}})
	w.must(err)
	w.SetTerrain(land)
	site := &works{World: w.World, t: t, meshes: map[mgl32.Vec3]*mesh.Mesh{}}
	site.build(site.beam(2), lime)
	site.build([]destruct.PropDef{site.cube(3, 0.3, 0), site.cube(3.5, 0.3, 0)}, lime)
	bare := func(material fracture.Material, state physics.State) destruct.ID {
		material.Interior, material.Roughness = mesh.Material{}, 0
		return w.cube(material, 0.3, state)
	}
	_, err = w.Join(bare(fracture.Wood(), physics.State{Position: point{0, 1, 3}}), destruct.ID{}, point{0.5, 1, 3}, point{0, 0, 1}, physics.JointDef{})
	w.must(err)
	_, err = w.AddCharacter(destruct.CharacterDef{Rig: stickFigure(t), State: physics.State{Position: point{6, 0, 0}}})
	w.must(err)
	_, err = w.AddMover(destruct.MoverDef{Position: point{0, 0, -3}})
	w.must(err)
	ball, _ := physics.Sphere(4)
	_, err = w.AddSensor(destruct.SensorDef{Shape: ball})
	w.must(err)
	w.run(0.3)
	bare(fracture.Ceramic(), physics.State{Position: point{-3, 0.3, 0}, Velocity: point{0, -20, 0}})
	site.build(append(site.beam(0), site.cube(0, 5, 0.5)), lime)
	w.run(1.0 / stepsPerSecond)
	w.swipe(slicer.Auto, point{2, 0.3, 0}, point{8, 0.3, 0})
	w.must(w.Dig(point{-7.5, 0.5, 1.5}, 1, 0.5))
	return w
}

// stickFigure returns a box whose top and bottom follow two joints.
func stickFigure(t testing.TB) *mesh.Rig {
	data := specimen.Box(point{-0.1, 0, -0.1}, point{0.1, 1, 0.1}).Mesh().Triangles()
	for _, p := range data.Positions {
		data.Joints = append(data.Joints, [4]uint16{uint16(p.Y())})
		data.Weights = append(data.Weights, mgl32.Vec4{1})
	}
	m, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	rest := mesh.Transform{Rotation: mgl32.QuatIdent(), Scale: point{1, 1, 1}}
	return &mesh.Rig{Mesh: m, Skeleton: mesh.Skeleton{{Parent: -1, Rest: rest, InverseBind: mgl32.Ident4()}, {Rest: rest, InverseBind: mgl32.Ident4()}}}
}

// tamperer changes a save behind its checksum, and plays whatever still loads.
type tamperer struct{ contents []byte }

func newTamperer(t testing.TB, w *trial) tamperer {
	_, contents, err := savefile.Read(bytes.NewReader(w.save()), 1, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	return tamperer{contents}
}

// try takes changes of four bytes each: three for the place, and the new byte. It reports whether the save loaded.
func (p tamperer) try(t testing.TB, changes []byte) bool {
	contents := slices.Clone(p.contents)
	for ; len(changes) >= 4; changes = changes[4:] {
		contents[int(binary.LittleEndian.Uint32(changes)&0xffffff)%len(contents)] = changes[3]
	}
	var file bytes.Buffer
	var writer savefile.Writer
	writer.Add(contents)
	if err := writer.Finish(&file, 1); err != nil {
		t.Fatal(err)
	}
	w, err := destruct.Load(&file, &destruct.LoadOptions{MaxMemory: 64 << 20})
	if err != nil {
		return false
	}
	for step := range 6 {
		w.Step(1.0 / stepsPerSecond)
		if step == 2 {
			_ = w.Cut(slicer.Plane{Normal: point{0, 0, 1}})
			_ = w.Explode(point{3, 1, 1}, 1e3)
		}
	}
	for p := range w.Pieces() {
		p.Mesh.Triangles()
		w.Remove(p.ID)
	}
	w.Step(1.0 / stepsPerSecond)
	return w.Save(io.Discard) == nil
}

var tamperings = flag.Int("tamperings", 150, "random changes to try on a save")

func TestASaveThatIsAlteredBehindItsChecksumIsRefusedOrHarmless(t *testing.T) {
	t.Run("props", func(t *testing.T) { tamper(t, smallWorld(t), *tamperings) })
	t.Run("endless ground", func(t *testing.T) {
		w := onEndless(t, 0, destruct.TerrainDef{Field: terrain.Land{Height: 2}, Layers: topsoil})
		w.must(w.Dig(point{2, 1.5, 2}, 0.4, 1))
		w.run(0.05)
		w.must(w.Dig(point{2, 2, 2}, 0.3, 1))
		tamper(t, w, *tamperings/5)
	})
}

func tamper(t *testing.T, w *trial, times int) {
	p, random := newTamperer(t, w), rand.New(rand.NewPCG(uint64(*tamperings), 1))
	if !p.try(t, nil) {
		t.Fatal("the save doesn't load as it is")
	}
	refused := 0
	for range times {
		at := random.IntN(len(p.contents))
		to := [...]byte{0, 0xff, 0x7f, p.contents[at] + 1, p.contents[at] - 1, byte(random.Uint32())}[random.IntN(6)]
		change := binary.LittleEndian.AppendUint32(nil, uint32(at)|uint32(to)<<24)
		watchdog := time.AfterFunc(time.Minute, func() { panic(fmt.Sprintf("the change %q hangs", change)) })
		if err := task.Try(func() {
			if !p.try(t, change) {
				refused++
			}
		}); err != nil {
			t.Errorf("the change %q: %v", change, err)
		}
		watchdog.Stop()
	}
	if refused == 0 {
		t.Error("no change was refused")
	}
}

func FuzzLoad(f *testing.F) {
	p := newTamperer(f, smallWorld(f))
	f.Add([]byte{0, 0, 0, 0xff})
	f.Add([]byte{40, 0, 0, 0x80, 41, 0, 0, 0x7f})
	f.Fuzz(func(t *testing.T, changes []byte) { p.try(t, changes) })
}
