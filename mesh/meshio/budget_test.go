package meshio

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// allocatedBy returns how many bytes a job allocates.
func allocatedBy(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFileOverTheLimitIsRefusedUnread(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the large files would not be sparse")
	}
	const triangles = 60_000_000
	for name, head := range map[string][]byte{
		"a.stl": binary.LittleEndian.AppendUint32([]byte(fmt.Sprintf("%-80s", "solid")), triangles),
		"b.stl": make([]byte, stlHeaderBytes),
		"a.ply": fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n", triangles),
	} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, head, 0o666))
		must(t, os.Truncate(path, stlHeaderBytes+stlFacetBytes*triangles))
		var err error
		if used := allocatedBy(func() { _, err = LoadFile(path) }); used > 1<<20 || err == nil || !strings.Contains(err.Error(), "60000000 triangles; the limit") {
			t.Errorf("%s: %d bytes were allocated, and the error is %v", name, used, err)
		}
	}
}

func TestAMeshThatWontFitIsRefused(t *testing.T) {
	if err := admit(meshSize{triangles: 1000, vertices: 1 << 56}); err == nil || !strings.Contains(err.Error(), "of memory") {
		t.Errorf("got %v", err)
	}
}

func TestInstancesShareTheWorkOfMorphing(t *testing.T) {
	targets, weights := strings.Repeat(`,{"POSITION":0}`, 100)[1:], strings.Repeat(",0.01", 100)[1:]
	s := newGLTFSample().set(`"meshes":[{"weights":[` + weights + `],"primitives":[{"attributes":{"POSITION":0},"indices":1,"targets":[` + targets + `]}]}],
		"nodes":[` + strings.Repeat(`,{"mesh":0}`, 50)[1:] + `]`)
	found, err := readGLTF(&source{name: "a.gltf"}, []byte(s.text()))
	must(t, err)
	d, err := found.whole()
	must(t, err)
	if work := found.(*gltfContents).morphWork; work != 4*100 || d.Positions[len(d.Positions)-1].Len() != 2 {
		t.Errorf("%d vertices were moved, and the last is at %v", work, d.Positions[len(d.Positions)-1])
	}
}

func TestConvertingTexturesHasALimit(t *testing.T) {
	s := dressed(`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}}}}`, []byte(picture(t, 2)))
	from := &source{name: "a.gltf", texels: maxConvertedTexels - 1}
	found, err := readGLTF(from, []byte(s.text()))
	must(t, err)
	d, err := found.whole()
	must(t, err)
	if m := d.Materials[0]; m.MetallicRoughnessTexture != nil || len(m.Extensions.Textures) != 1 || !warns(&from.model, "limit") {
		t.Errorf("the material is %+v, with the warnings %q", m, from.model.Warnings)
	}
}
