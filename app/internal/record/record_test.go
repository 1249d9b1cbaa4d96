package record

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

const (
	recordHeader = "sunder-record 1\nbuild \"v0\"\nscene cell\nseed 1\n"
	secondHeader = "sunder-record 2\nbuild \"v0\"\nscene cell\nseed 1\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// game is a record that is being played.
type game struct {
	*Playback
	world *scene.World
	taken int
}

func play(t *testing.T, r *Record) *game {
	t.Helper()
	playback, world, err := r.Play(scene.Config{}, meshio.LoadFile)
	if err != nil {
		t.Fatal(err)
	}
	return &game{Playback: playback, world: world}
}

func (g *game) playTo(steps int) {
	for g.taken < steps {
		g.Act(g.taken, g.world)
		g.world.Step()
		g.taken++
		g.Check(g.taken, g.world)
	}
}

func TestEveryActionAndNumberReadsBackExactly(t *testing.T) {
	t.Chdir(t.TempDir())
	r := must(Create("game", Start{Scene: "cell", Seed: math.MaxUint64, Flags: []string{"--object=a \"b\"\n"}}))
	sent := []scene.Command{choice("dojo")}
	r.Command(0, sent[0])
	for _, action := range actions {
		c := scene.Command{Action: action, Value: '←', Eye: mgl32.Vec3{1.0 / 3, math.SmallestNonzeroFloat32, -math.Pi}}
		r.Command(0, c)
		sent = append(sent, c)
	}
	if err := r.file.Close(); err != nil {
		t.Fatal(err)
	}
	got := must(Load("game"))
	if len(got.events) != len(sent) || got.Seed != math.MaxUint64 || got.Flags[0] != "--object=a \"b\"\n" || got.steps != 1 || got.ended {
		t.Fatalf("read %+v", got)
	}
	for i, e := range got.events {
		if e.command != sent[i] {
			t.Errorf("wrote %v and read %v", sent[i], e.command)
		}
	}
}

var damagedRecords = map[string]string{
	"":                  "line 1: this is not a record",
	"sunder-record 4\n": "line 1: the record is version 4",
	"sunder-record 1\n": "line 2: the file ends",
	recordHeader + "5000000000 end 0123456789abcdef\n":  "line 5: ",
	recordHeader + "9 do cut\n8 do cut\n":               "line 6: step 8 comes after",
	recordHeader + "1 do dance\n":                       `line 5: there is no action "dance"`,
	recordHeader + "1 do jump\n":                        `line 5: there is no action "jump"`,
	recordHeader + "1 open dojo\n":                      `line 5: "open" is not a word of version 1`,
	secondHeader + "1 open attic\n":                     `line 5: there is no scene "attic"`,
	secondHeader + "1 open range\n":                     `line 5: there is no scene "range"`,
	secondHeader + "1 do fire\n":                        `line 5: there is no action "fire"`,
	secondHeader + "flag --level\n":                     "line 5: \"--level\" is not a flag in quotes",
	recordHeader + "1 do cut NaN\n":                     `line 5: "NaN" is not a number`,
	recordHeader + "1 camera 1 2\n":                     "line 5: it has 2 numbers",
	recordHeader + "1 hash 12\n":                        "line 5: \"12\" is not a hash",
	recordHeader + "model 12 u.obj\n":                   "line 5: \"u.obj\" is not a path",
	recordHeader + "1 end 0123456789abcdef\n2 do cut\n": "line 6: it comes after the end",
}

func TestDamagedRecordsAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range damagedRecords {
		if _, err := read(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestARecordIsTheSameHoweverAnEditorSavesIt(t *testing.T) {
	clean := strings.ReplaceAll(string(must(os.ReadFile("testdata/version1.sunder"))), "\r", "")
	want := must(read(strings.NewReader(clean)))
	for name, text := range map[string]string{
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"CR LF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n \n  "),
		"tabs":            strings.NewReplacer(" do ", "\tdo\t", "seed ", "seed  ").Replace(clean),
		"no last break":   strings.TrimSpace(clean),
		"a mark":          "\ufeff" + clean,
		"UTF-16":          "\xfe\xff\x00" + strings.Join(strings.Split(clean, ""), "\x00"),
	} {
		if got, err := read(iotest.OneByteReader(strings.NewReader(text))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %s it differs: %v", name, err)
		}
	}
	if torn := must(read(strings.NewReader(recordHeader + "\r\n1 do cut 0.1"))); torn.torn != 6 || len(torn.events) != 0 {
		t.Errorf("half a line gave %+v", torn)
	}
}

func FuzzReadRecord(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1.sunder")))
	for text := range damagedRecords {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := read(bytes.NewReader(data))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("%q names no line", err)
			}
			return
		}
		last := 0
		for _, e := range r.events {
			if e.step < last || e.step > r.steps {
				t.Fatalf("step %d follows %d, of %d", e.step, last, r.steps)
			}
			last = e.step
		}
		if view := camera.View(r.CameraAt(float64(last), scene.Camera{}), &scene.Frame{}, 1, 1); !(view.Eye.Len() < 3*largestNumber) {
			t.Fatalf("the eye is at %v", view.Eye)
		}
	})
}

// The files must never be changed. Their hashes are not compared.
func TestEarlierVersionsPlayWhole(t *testing.T) {
	for name, last := range map[string]string{"version1.sunder": "tiers", "version2.sunder": "cell"} {
		r := must(Load("testdata/" + name))
		s := play(t, r)
		s.playTo(r.steps)
		stats := s.world.Stats()
		if s.Difference() != nil || !r.ended || len(r.Models) != 1 || len(r.cameras) == 0 || s.next != len(r.events) || stats.Slices == 0 || stats.Scene != last {
			t.Errorf("%s played %d of %d events, to %+v", name, s.next, len(r.events), stats)
		}
	}
}

func TestOnlyTheNewestVersionIsHeldToItsHashes(t *testing.T) {
	for version := 1; version <= newestVersion; version++ {
		text := strings.Replace(recordHeader, "1", fmt.Sprint(version), 1) + "1 end 0123456789abcdef\n"
		s := play(t, must(read(strings.NewReader(text))))
		s.playTo(1)
		if (s.Difference() != nil) != (version == newestVersion) {
			t.Errorf("a wrong hash in version %d gives %v", version, s.Difference())
		}
	}
}

func TestEarlierVersionsKeepTheirCyclesOfScenesAndProjectiles(t *testing.T) {
	after := func(header, lines string) *scene.Frame {
		s := play(t, must(read(strings.NewReader(strings.Replace(header, "cell", "jelly", 1)+lines))))
		s.playTo(1)
		return s.world.Frame()
	}
	fourThrows := strings.Repeat("0 do projectile\n", 4)
	if f := after(recordHeader, "0 do projectile\n0 do next\n"+fourThrows); f.Scene != "sandbox" || f.Projectile != "brick" {
		t.Errorf("version 1 goes round to %s and %s", f.Scene, f.Projectile)
	}
	if f := after(secondHeader, "0 open rush\n0 do next\n"+fourThrows); f.Scene != "sandbox" || f.Projectile != "bomb" {
		t.Errorf("version 2 comes to %s and %s", f.Scene, f.Projectile)
	}
}

func TestRecordedCameraRestsUntilJustBeforeItsNextKey(t *testing.T) {
	r := Record{cameras: []cameraKey{{4, scene.Camera{Yaw: 1}}, {100, scene.Camera{Yaw: 3}}}}
	for step, want := range map[float64]float32{0: 1, 96: 1, 98: 2, 100: 3, 500: 3} {
		if got := r.CameraAt(step, scene.Camera{}).Yaw; got != want {
			t.Errorf("at step %g the yaw is %g, want %g", step, got, want)
		}
	}
}

func TestTourSlicesShattersDigsCutsACharacterRaidsTheRangeAndFellsTheKeep(t *testing.T) {
	r := Tour()
	s := play(t, r)
	act := func(end int, name string) (before, after scene.Stats, pieces int) {
		before = s.world.Stats()
		s.playTo(end - 1)
		for _, p := range s.world.Frame().Pieces {
			if p.Name == name {
				pieces++
			}
		}
		return before, s.world.Stats(), pieces
	}
	if before, after, melons := act(r.captions[1].step, "melon"); after.Slices == before.Slices || melons < 3 {
		t.Errorf("slicing left %d pieces of melon and %+v", melons, after)
	}
	if before, after, shards := act(r.captions[2].step, "vase"); after.Fractures == before.Fractures || shards < 4 {
		t.Errorf("the throw left %d pieces of vase and %+v", shards, after)
	}
	if before, after, _ := act(r.captions[3].step, ""); after.TerrainRebuilds < before.TerrainRebuilds+10 {
		t.Errorf("digging left %+v", after)
	}
	_, _, whole := act(r.captions[3].step+2, "figure")
	if _, after, cut := act(r.captions[4].step-1, "figure"); after.Scene != "dojo" || cut <= whole {
		t.Errorf("%d figures became %d in %s", whole, cut, after.Scene)
	}
	for i, name := range []string{"melon", "steel plate", "brickwork"} {
		_, _, whole := act(r.captions[4+i].step+2, name)
		if _, after, broken := act(r.captions[5+i].step-1, name); after.Scene != "range" || broken <= whole {
			t.Errorf("%d pieces of %s became %d in %s", whole, name, broken, after.Scene)
		}
	}
	s.playTo(r.steps)
	for _, p := range s.world.Frame().Pieces {
		low, high := p.Mesh.Bounds() // a clod's lie far from its origin
		if at := p.Pose.Position.Add(p.Pose.Rotation.Rotate(low.Add(high).Mul(0.5))); at[1] > 14 {
			t.Fatalf("the finale leaves some %s at %v", p.Name, at)
		}
	}
}
