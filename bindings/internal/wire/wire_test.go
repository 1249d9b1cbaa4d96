package wire

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/sunder/sunder/internal/system/task"
)

type (
	host  struct{}
	place struct{ At [3]float32 }
	cargo struct {
		Heavy bool
		Name  string
		place
		Counts []uint32
		Stops  []place
		Next   *place
	}
)

func (*host) sample() cargo {
	return cargo{true, "naïve", place{[3]float32{1, 2, 3}}, []uint32{4, 5}, []place{{}, {[3]float32{6}}}, &place{[3]float32{7}}}
}

func (*host) echo(c cargo) cargo { return c }

func (*host) fail() { task.For(8, func(int) { panic("in the background") }) }

func TestAValueCrossesAndComesBackThroughItsOwnReply(t *testing.T) {
	calls := Calls[*host]((*host).sample, (*host).echo)
	s, layout := NewSession(new(host), calls), calls[0].Result
	if layout.Size != 72 || layout.Fields[3].Offset != 32 {
		t.Errorf("the layout is %+v", layout)
	}
	var memory, reply Reply
	defer memory.Free()
	defer reply.Free()
	result := memory.Allocate(layout.Size)
	var got cargo
	for _, err := range []error{
		s.Call(0, nil, result, &reply), s.Call(1, unsafe.Pointer(&result), result, &reply), s.read(layout, result, reflect.ValueOf(&got).Elem()),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := new(host).sample(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	err := NewSession(new(host), Calls[*host]((*host).fail)).Call(0, nil, nil, new(Reply))
	if err == nil || !strings.Contains(err.Error(), "in the background") {
		t.Errorf("got %v", err)
	}
}

func TestWords(t *testing.T) {
	for name, want := range map[string]string{"UVs": "uvs", "IDs": "ids", "ZUp": "z up", "WrapU": "wrap u", "GLB": "glb", "UVSet": "uv set", "Vec3": "vec3"} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("%s gives %q", name, got)
		}
	}
}
