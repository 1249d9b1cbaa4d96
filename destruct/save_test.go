package destruct_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

func (w *trial) save() []byte {
	w.Helper()
	var file bytes.Buffer
	w.must(w.Save(&file))
	return file.Bytes()
}

func loaded(t testing.TB, file []byte, options *destruct.LoadOptions) *trial {
	t.Helper()
	world, err := destruct.Load(bytes.NewReader(file), options)
	if err != nil {
		t.Fatal(err)
	}
	return &trial{TB: t, World: world}
}

var levelGround = &destruct.LoadOptions{Terrain: destruct.TerrainDef{Field: terrain.Func(point.Y)}, Workers: 3}

// crowdedWorld adds to a busy one a tower that stands, a beam that falls, a mover and a sensor.
func crowdedWorld(t testing.TB) *trial {
	w := busyWorld(t, 1)
	site := &works{World: w.World, t: t, meshes: map[mgl32.Vec3]*mesh.Mesh{}}
	tower := site.tower(2, 4)
	for i := range tower {
		tower[i].Position, tower[i].Unbreakable = tower[i].Position.Add(point{3, -0.05, -3}), i%2 == 0
	}
	site.build(tower, lime)
	site.build(site.beam(4)[1:], lime)
	mover, err := w.AddMover(destruct.MoverDef{Position: point{-3, 0, 2}})
	w.must(err)
	w.Walk(mover, point{1, 0, -1})
	ball, _ := physics.Sphere(2)
	_, err = w.AddSensor(destruct.SensorDef{Shape: ball})
	w.must(err)
	return w
}

func TestAWorldThatIsReloadedAtAnyStepGoesOnTheSame(t *testing.T) {
	for seed := range uint64(3) {
		plain, reloaded := crowdedWorld(t), crowdedWorld(t)
		for round := range uint64(12) {
			for _, w := range []*trial{plain, reloaded} {
				w.meddle(seed<<8+round, 1+int(seed+round)%7)
				if round%3 == 0 { // so that work is under way, and events are waiting
					w.swipe(slicer.Auto, point{-3, 0.2, 0}, point{5, 0.1 * float32(round), 0})
					w.must(w.Explode(point{2, 0.5, -1.5}, 3e4))
				}
			}
			file := reloaded.save()
			if !bytes.Equal(file, plain.save()) {
				t.Fatalf("seed %d, round %d: the saves differ, in the systems %v", seed, round, differing(plain, reloaded))
			}
			reloaded = loaded(t, file, levelGround)
			if reloaded.Hash() != plain.Hash() {
				t.Fatalf("seed %d, round %d: loading changed the systems %v", seed, round, differing(plain, reloaded))
			}
		}
	}
}

func differing(a, b *trial) (names []string) {
	others := maps.Collect(b.Hashes())
	for name, hash := range a.Hashes() {
		if others[name] != hash {
			names = append(names, name)
		}
	}
	return names
}

func TestHashesNameTheSystemThatDiffers(t *testing.T) {
	a, b := weightless(t), weightless(t)
	for i, w := range []*trial{a, b} {
		mover, err := w.AddMover(destruct.MoverDef{})
		w.must(err)
		w.Walk(mover, point{float32(i), 0, 0})
	}
	if names := differing(a, b); !slices.Equal(names, []string{"movers"}) || a.Hash() == b.Hash() {
		t.Errorf("they differ in %v", names)
	}
}

func TestALoadedWorldHasTheSameIDsAndTellsOfEveryPiece(t *testing.T) {
	w := crowdedWorld(t)
	w.meddle(1, 30)
	w.must(w.Explode(point{0, 50, 0}, 1))
	again := loaded(t, w.save(), levelGround)
	text, err := json.Marshal(map[string]any{"pieces": slices.Collect(w.Pieces())[0].ID, "joint": slices.Collect(w.Joints())[0].ID})
	w.must(err)
	var ids struct {
		Pieces destruct.ID
		Joint  destruct.JointID
	}
	w.must(json.Unmarshal(text, &ids))
	if again.piece(ids.Pieces).ID != ids.Pieces || slices.Collect(again.Joints())[0].ID != ids.Joint {
		t.Errorf("%s names other things", text)
	}
	if ids.Pieces.UnmarshalText([]byte("12")) == nil {
		t.Error("any number is an ID")
	}
	again.step(0)
	if told := len(again.logged(destruct.Added)) - len(again.logged(destruct.Removed)); told != len(slices.Collect(again.Pieces())) || len(again.logged(destruct.Exploded)) != 1 {
		t.Errorf("it told of %d pieces and %d explosions", told, len(again.logged(destruct.Exploded)))
	}
}

func TestLoadNamesWhatAFileCannotHold(t *testing.T) {
	w := weightless(t)
	paint := func(d mesh.Data) mesh.Data { return d }
	ground := destruct.TerrainDef{Field: terrain.Func(point.Y), Grid: smallGrid, Paint: paint, Data: "turf"}
	land, err := destruct.NewTerrain(ground)
	w.must(err)
	w.SetTerrain(land)
	names := map[destruct.ID]any{}
	for i, name := range []string{"crate", "barrel"} {
		def := cubeDef(fracture.Wood(), 1, physics.State{Position: point{float32(2 * i), 5, 0}})
		def.Tag, def.Data = 7, name
		names[w.put(def)] = name
	}
	w.must(w.Cut(slicer.Plane{Normal: point{0, 1, 0}, Offset: 5}))
	w.land()
	file := w.save()
	whole := destruct.LoadOptions{Terrain: ground, Data: func(added destruct.ID, _ uint64) any { return names[added] }}
	for want, spoil := range map[string]func(*destruct.LoadOptions){
		"with tag 7, had Data": func(o *destruct.LoadOptions) { o.Data = nil },
		"has no Field":         func(o *destruct.LoadOptions) { o.Terrain.Field = nil },
		"Paint":                func(o *destruct.LoadOptions) { o.Terrain.Paint = nil },
		"terrain had Data":     func(o *destruct.LoadOptions) { o.Terrain.Data = nil },
		"MaxMemory":            func(o *destruct.LoadOptions) { o.MaxMemory = 1000 },
	} {
		options := whole
		spoil(&options)
		if _, err := destruct.Load(bytes.NewReader(file), &options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
	again := loaded(t, file, &whole)
	for p := range w.Pieces() {
		if data := again.piece(p.ID).Data; data != p.Data {
			t.Errorf("a piece of %v has the data %v", p.Data, data)
		}
	}
}

func TestASaveWithoutWhatIsShippedHoldsLittleMoreThanTheDamage(t *testing.T) {
	ship := func() destruct.Assets {
		land, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Land{Amplitude: 1}, Grid: smallGrid})
		if err != nil {
			t.Fatal(err)
		}
		statue := destruct.PropDef{Mesh: specimen.Blob(1, 0.1, 80).Mesh(), Material: fracture.Wood(), State: physics.State{Position: point{0, 9, 0}}}
		return destruct.Assets{Props: []destruct.PropDef{statue}, Rigs: []*mesh.Rig{assets.Robot().Rig}, Terrain: land}
	}
	w, shipped := weightless(t), ship()
	w.SetTerrain(shipped.Terrain)
	w.put(shipped.Props[0])
	_, err := w.AddCharacter(destruct.CharacterDef{Rig: shipped.Rigs[0], Airborne: true, State: physics.State{Position: point{0, 4, 0}}})
	w.must(err)
	w.must(w.Cut(slicer.Plane{Normal: point{0, 1, 0}, Offset: 9.8}))
	w.land()
	var lean bytes.Buffer
	w.must(w.SaveWithout(&lean, shipped))
	if whole := len(w.save()); lean.Len() > whole/6 {
		t.Errorf("it takes %d bytes of %d", lean.Len(), whole)
	}
	if again := loaded(t, lean.Bytes(), &destruct.LoadOptions{Shipped: ship()}); !bytes.Equal(again.save(), w.save()) {
		t.Error("it loads as another world")
	}
	if _, err := destruct.Load(&lean, nil); err == nil || !strings.Contains(err.Error(), "Shipped") {
		t.Errorf("with no assets, the error is %v", err)
	}
}

func TestAFaultyFileIsRefusedWithItsCause(t *testing.T) {
	w := onFloor(t)
	file := w.save()
	changed := func(at int, to ...byte) []byte { return slices.Concat(file[:at], to, file[at+len(to):]) }
	for want, faulty := range map[string][]byte{
		"not a saved world": []byte("v 0 0 0\n"), "is not a": nil, "cut off": file[:len(file)-1], "is cut": file[:5], "checksum": changed(len(file)/2, ^file[len(file)/2]),
		"version 2": changed(8, 2), "more memory": changed(17, 1),
	} {
		if _, err := destruct.Load(bytes.NewReader(faulty), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
	stream := bytes.NewBuffer(append(file, "the game's own"...))
	if _, err := destruct.Load(stream, nil); err != nil || stream.String() != "the game's own" {
		t.Errorf("it left %q, with the error %v", stream, err)
	}
}

// BenchmarkSave times a step, a save and a load of towers in mid-collapse.
func BenchmarkSave(b *testing.B) {
	for _, towers := range []int{1, 10} {
		site := newWorks(b, destruct.Options{MaxBodies: 2000 * towers, MaxAwake: 1000 * towers})
		for i := range towers {
			parts, shift := site.founded(site.tower(5, 30)), point{float32(15*i - 70), 0, 0}
			for j := range parts {
				parts[j].Position, parts[j].Unbreakable = parts[j].Position.Add(shift), false
			}
			site.build(parts, lime)
			site.check(site.Explode(shift.Add(point{2, 1, 0}), 2e7))
		}
		site.run(120)
		w := &trial{TB: b, World: site.World}
		file := w.save()
		b.Run(fmt.Sprintf("save/%d", towers), func(b *testing.B) {
			for b.Loop() {
				w.save()
			}
			b.ReportMetric(float64(len(file)), "bytes")
			b.ReportMetric(float64(w.Stats().Bodies), "bodies")
		})
		b.Run(fmt.Sprintf("load/%d", towers), func(b *testing.B) {
			for b.Loop() {
				loaded(b, file, nil)
			}
		})
	}
}
