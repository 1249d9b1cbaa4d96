package draco_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh/meshio/internal/draco"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

var errTooLarge = errors.New("too large")

func decode(content []byte, room int64) (*draco.Mesh, error) {
	return draco.Decode(content, func(size int64) error {
		if room -= size; room < 0 {
			return errTooLarge
		}
		return nil
	})
}

// objOf can give UVs and normals, both with seams: each face takes them from its first corner's side of a plane.
func objOf(faces specimen.Faces, dressed bool) []byte {
	var text []byte
	count := 0
	for _, face := range faces {
		line := "f"
		for _, p := range face {
			count++
			text = fmt.Appendf(text, "v %g %g %g\n", p[0], p[1], p[2])
			line += fmt.Sprint(" ", count)
			if dressed {
				normal, uv := p.Add(mgl32.Vec3{0.01}).Normalize(), p.Vec2()
				if face[0][0] > 0.3 {
					uv = mgl32.Vec2{p[2], -p[1]}
				}
				if face[0][1] > 0.2 {
					normal = mgl32.Vec3{normal[2], -normal[0], normal[1]}
				}
				text = fmt.Appendf(text, "vt %g %g\nvn %g %g %g\n", uv[0], uv[1], normal[0], normal[1], normal[2])
				line += fmt.Sprintf("/%d/%d", count, count)
			}
		}
		text = fmt.Appendln(text, line)
	}
	return text
}

func encode(t testing.TB, obj []byte, flags string) (path string, content []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a")
	fixture.Must(t, os.WriteFile(path+".obj", obj, 0o666))
	fixture.Draco(t, "draco_encoder", append([]string{"-i", path + ".obj", "-o", path + ".drc"}, strings.Fields(flags)...)...)
	content, err := os.ReadFile(path + ".drc")
	fixture.Must(t, err)
	return path + ".drc", content
}

// plyBodyOf lays a mesh out as draco_decoder does: positions and normals by point, and then faces with their UVs.
func plyBodyOf(m *draco.Mesh) (body []byte) {
	all := slices.SortedFunc(slices.Values(m.Attributes), func(a, b draco.Attribute) int { return a.ID - b.ID })
	for point := range m.Points {
		for _, a := range all {
			if a.Width == 3 {
				body = append(body, a.Data[12*point:][:12]...)
			}
		}
	}
	uvs := slices.IndexFunc(all, func(a draco.Attribute) bool { return a.Width == 2 })
	for face := range slices.Chunk(m.Indices, 3) {
		body, _ = binary.Append(append(body, 3), binary.LittleEndian, face)
		if uvs >= 0 {
			body = append(body, 6)
			for _, point := range face {
				body = append(body, all[uvs].Data[8*point:][:8]...)
			}
		}
	}
	return body
}

func TestMeshesDecodeAsByGoogleAtEverySpeed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	holed := slices.DeleteFunc(specimen.Torus(2, 1, 44), func([]mgl32.Vec3) bool { return random.IntN(9) == 0 })
	sponge, _ := specimen.Voxels(random, 8, 0.5)
	quantisations := []string{"", "-qp 4 -qt 3 -qn 2", "-qp 14 -qt 12 -qn 10 --metadata", "-qp 20 -qt 18 -qn 16 -preserve_polygons", "-qp 0 -qt 0 -qn 0", "-qp 0 -qt 9"}
	turn := 0
	for _, c := range []struct {
		name    string
		faces   specimen.Faces
		dressed bool
	}{
		{"a cube", specimen.Cube(1), true},
		{"a blob", specimen.Blob(1, 0.2, 36), true},
		{"a ring with holes", holed, true},
		{"a bare ring", specimen.Torus(2, 1, 40), false},
		{"a sponge", sponge, true},
		{"a bare sponge", sponge, false},
		{"a mess", specimen.Mess(random), true},
	} {
		obj := objOf(c.faces, c.dressed)
		for level := range 11 {
			turn++
			flags := fmt.Sprintf("-cl %d %s", level, quantisations[turn%len(quantisations)])
			path, content := encode(t, obj, flags)
			fixture.Draco(t, "draco_decoder", "-i", path, "-o", path+".ply")
			theirs, err := os.ReadFile(path + ".ply")
			fixture.Must(t, err)
			_, want, _ := bytes.Cut(theirs, []byte("end_header\n"))
			if m, err := decode(content, 1<<30); err != nil {
				t.Errorf("%s, with %s: %v", c.name, flags, err)
			} else if !bytes.Equal(plyBodyOf(m), want) {
				t.Errorf("%s, with %s, decodes differently", c.name, flags)
			}
		}
	}
}

// seeds are what draco_encoder made of small meshes of ours, at the level in each name.
func seeds(t testing.TB) map[string][]byte {
	all := map[string][]byte{}
	for name, content := range fixture.Listing(t, "testdata") {
		if strings.HasSuffix(name, ".drc") {
			all[name] = []byte(content)
		}
	}
	return all
}

func TestEveryProcessorGetsTheSameBits(t *testing.T) {
	all := seeds(t)
	for name, want := range map[string]string{
		"cube-0.drc":  "0837891114bdcf07",
		"ring-5.drc":  "b57f13f3adf52649",
		"ring-7.drc":  "b57f13f3adf52649",
		"bare-10.drc": "baf0c345871f25c8",
	} {
		m, err := decode(all[name], 1<<30)
		fixture.Must(t, err)
		if got := fmt.Sprintf("%.8x", sha256.Sum256(plyBodyOf(m))); got != want {
			t.Errorf("%s has the hash %s, want %s", name, got, want)
		}
	}
}

// handMade has what draco_encoder never writes: coded indices, and integers with no prediction and no coding.
const handMade = "DRACO\x02\x02\x01\x00\x00\x00" + "\x01\x03\x00" + // a face, three points, and coded indices
	"\x00\x03\x07\x01\x40\x01\x00" + "\x28" + // every step has two bits: +0, +1, +1
	"\x01\x01\x04\x03\x01\x00\x07\x01" + // one attribute, number 7, of one int16
	"\xfe\x00\x01\x01\x02\x05"

func TestPlainIntegersAndCodedIndices(t *testing.T) {
	m, err := decode([]byte(handMade), 1<<20)
	fixture.Must(t, err)
	values := make([]int16, 3)
	_, err = binary.Decode(m.Attributes[0].Data, binary.LittleEndian, values)
	if err != nil || !slices.Equal(m.Indices, []int32{0, 1, 2}) || !slices.Equal(values, []int16{-1, 1, -3}) || m.Attributes[0].ID != 7 {
		t.Errorf("got %+v", m)
	}
}

func TestAStreamThatIsCutShortIsRefused(t *testing.T) {
	for name, content := range seeds(t) {
		for size := 0; size < len(content); size += 1 + size/64 {
			if _, err := decode(content[:size], 1<<30); err == nil {
				t.Errorf("%d bytes of %s were read", size, name)
			}
		}
	}
}

func TestCountsAreCheckedBeforeMemoryIsTaken(t *testing.T) {
	huge := string(binary.AppendUvarint(nil, math.MaxInt32/4))
	for want, content := range map[string]string{
		"more than it can hold": "DRACO\x02\x02\x01\x00\x00\x00" + huge + "\x03\x01",
		"don't agree":           "DRACO\x02\x02\x01\x01\x00\x00\x00\x03" + huge + "\x00\x01\x00",
		errTooLarge.Error():     "DRACO\x02\x02\x01\x01\x00\x00\x02\x03" + huge + "\x00" + huge + "\x00",
		"only 2.2":              "DRACO\x01\x03\x01\x01\x00\x00",
		"point cloud":           "DRACO\x02\x02\x00\x00\x00\x00",
	} {
		if _, err := decode([]byte(content), 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(handMade))
	for _, content := range seeds(f) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		m, err := decode(content, 8<<20)
		if err != nil {
			return
		}
		if slices.ContainsFunc(m.Indices, func(point int32) bool { return point < 0 || int(point) >= m.Points }) {
			t.Error("a face uses a point that does not exist")
		}
		for _, a := range m.Attributes {
			if len(a.Data) != m.Points*a.Width*a.Type.Size() {
				t.Errorf("%d points of %d numbers have %d bytes", m.Points, a.Width, len(a.Data))
			}
		}
	})
}

// BenchmarkDecode also reports the time that draco_decoder gives for its own decoding of the same stream.
func BenchmarkDecode(b *testing.B) {
	obj := objOf(specimen.Blob(1, 0.2, 400), true)
	for _, level := range []string{"0", "5", "7", "10"} {
		b.Run("level"+level, func(b *testing.B) {
			path, content := encode(b, obj, "-qp 14 -qt 12 -qn 10 -cl "+level)
			b.ReportAllocs()
			for b.Loop() {
				_, err := decode(content, 1<<30)
				fixture.Must(b, err)
			}
			var theirs float64
			report := fixture.Draco(b, "draco_decoder", "-i", path, "-o", path+".ply")
			_, err := fmt.Sscanf(report[strings.LastIndex(report, "("):], "(%g ms", &theirs)
			fixture.Must(b, err)
			b.ReportMetric(theirs*1e6, "google-ns/op")
		})
	}
}
