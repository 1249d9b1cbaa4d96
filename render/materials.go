//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// material is a surface with its images on the GPU.
type material struct {
	surface
	id      int // gives materials an order
	users   int
	images  [mapCount]uint32 // zero where there is none, or it can't be read
	defines string           // for piece.frag
}

// materials keeps on the GPU exactly the images of the surfaces that are in use.
type materials struct {
	device    *device
	staging   *staging
	bySurface map[surface]*material
	images    map[scaled]uint32
	made      int
	changed   bool // a material has come or gone since settle
}

func (all *materials) claim(s surface) *material {
	m := all.bySurface[s]
	if m == nil {
		all.made++
		m = &material{surface: s, id: all.made}
		all.bySurface[s] = m
		all.changed = true
	}
	m.users++
	return m
}

func (all *materials) release(m *material) {
	m.users--
	if m.users == 0 {
		delete(all.bySurface, m.surface)
		all.changed = true
	}
}

// settle brings the images up to date. Call it after all of a frame's claims and releases.
func (all *materials) settle() {
	if !all.changed {
		return
	}
	all.changed = false
	needed := pictures{}
	for _, m := range all.bySurface {
		needed.add(&m.surface)
	}
	fitted := all.staging.budget.fit(needed)
	for key, name := range all.images {
		if fitted[key] == nil {
			all.device.destroy(textureKind, name)
			delete(all.images, key)
		}
	}
	names := map[picture]uint32{}
	for key, texture := range fitted {
		if _, uploaded := all.images[key]; !uploaded {
			all.images[key] = all.upload(key, texture)
		}
		names[key.picture] = all.images[key]
	}
	for _, m := range all.bySurface {
		m.link(names)
	}
}

var wrapModes = map[mesh.Wrap]int32{mesh.Clamp: gl.CLAMP_TO_EDGE, mesh.Mirror: gl.MIRRORED_REPEAT}

func (all *materials) upload(key scaled, texture *mesh.Texture) uint32 {
	d, image := all.device, all.staging.image(key, texture)
	if image.err != nil {
		d.faults = append(d.faults, image.err)
		return 0
	}
	format := int32(gl.RGBA8)
	if key.colors {
		format = d.profile.colorFormat
	}
	name := d.tilingTexture(firstMapUnit, image.pixels, format)
	for axis, parameter := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T} {
		if mode, ok := wrapModes[key.wrap[axis]]; ok {
			gl.TexParameteri(gl.TEXTURE_2D, parameter, mode)
		}
	}
	if key.pixelated {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	return name
}

var mapDefines = [mapCount]string{" COLOR_MAP", " EMISSIVE_MAP", " NORMAL_MAP", " METAL_ROUGH_MAP", " OCCLUSION_MAP"}

// link gives the material its images, and works out its variant of the shader.
func (m *material) link(names map[picture]uint32) {
	m.defines = ""
	define := func(name string, applies bool) {
		if applies {
			m.defines += name
		}
	}
	for slot, texture := range m.maps {
		if texture != nil {
			m.images[slot] = names[pictureOf(texture, slot)]
		}
		define(mapDefines[slot], m.images[slot] != 0)
	}
	maskLost := m.maps[emissiveMap] != nil && m.images[emissiveMap] == 0 // the glow would cover the whole surface
	define(" EMISSIVE", m.glows && !maskLost)
	define(" CUTOUT", m.cutout)
	define(" BLENDED", m.blended)
	define(" GLASS", m.glass && !m.unlit)
	define(" UNLIT", m.unlit)
}

// bind sets the maps for the program that is in use.
func (m *material) bind(d *device, s shader) {
	if m == nil || m.images == [mapCount]uint32{} {
		return
	}
	var matrices [mapCount][4]mgl32.Vec2 // a column for each of a vertex's four UVs
	var offsets [mapCount]mgl32.Vec2
	for slot, name := range m.images {
		if name == 0 {
			continue
		}
		bindTexture(firstMapUnit+uint32(slot), name)
		transform, set := m.maps[slot].Transform.Mat3(), min(max(m.maps[slot].UVSet, 0), 1)
		matrices[slot][2*set] = transform.Col(0).Vec2()
		matrices[slot][2*set+1] = transform.Col(1).Vec2()
		offsets[slot] = transform.Col(2).Vec2()
	}
	gl.UniformMatrix4x2fv(d.uniform(s, "uvMatrices"), mapCount, false, &matrices[0][0][0])
	gl.Uniform2fv(d.uniform(s, "uvOffsets"), mapCount, &offsets[0][0])
	gl.Uniform2f(d.uniform(s, "mapStrengths"), m.normalScale, m.occlusionStrength)
}
