package render

import (
	"image"
	"sync"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// ahead holds values that one goroutine makes before another needs them.
type ahead[K comparable, V any] struct {
	build func(K) V
	mutex sync.Mutex
	ready map[K]V
	known map[K]bool // the keys of the last call to expect
}

// expect makes the values of keys that are new, and forgets those of keys that have gone.
func (a *ahead[K, V]) expect(keys map[K]bool) {
	fresh := map[K]V{}
	for key := range keys {
		if !a.known[key] {
			fresh[key] = a.build(key)
		}
	}
	a.known = keys
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for key, value := range a.ready {
		if keys[key] {
			fresh[key] = value
		}
	}
	a.ready = fresh
}

// take hands over a key's value, making it now if it isn't ready.
func (a *ahead[K, V]) take(key K) V {
	a.mutex.Lock()
	value, ok := a.ready[key]
	delete(a.ready, key)
	a.mutex.Unlock()
	if !ok {
		return a.build(key)
	}
	return value
}

type decoded struct {
	picture *image.NRGBA
	err     error
}

// staging does the slow half of uploading, which needs no GL context.
type staging struct {
	geometries ahead[*mesh.Mesh, geometry]
	pictures   ahead[*mesh.Texture, decoded]
}

func newStaging(textureLimit int) *staging {
	s := &staging{}
	s.geometries.build = pack
	s.pictures.build = func(texture *mesh.Texture) decoded {
		picture, err := decodeTexture(texture, textureLimit)
		return decoded{picture, err}
	}
	return s
}

func (s *staging) prepare(pieces []scene.Piece) {
	meshes := make(map[*mesh.Mesh]bool, len(pieces))
	changed := false
	for i := range pieces {
		meshes[pieces[i].Mesh] = true
		changed = changed || !s.geometries.known[pieces[i].Mesh]
	}
	if !changed && len(meshes) == len(s.geometries.known) {
		return
	}
	textures := map[*mesh.Texture]bool{}
	for m := range meshes {
		for _, material := range m.Materials() {
			if material.Texture != nil {
				textures[material.Texture] = true
			}
		}
	}
	s.pictures.expect(textures)
	s.geometries.expect(meshes)
}
