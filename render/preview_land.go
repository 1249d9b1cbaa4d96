//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/terrain"
)

// These repeat package terrain's; a test compares the two surfaces.
const (
	defaultFrequency = 0.05
	defaultOctaves   = 4
	mostOctaves      = 12
	tunnelSeeds      = 0x9e37
)

// describeLand sets the uniforms of land.frag, whose program must be current.
func (p *preview) describeLand(s shader, land terrain.Land) {
	at := func(name string) int32 { return p.device.uniform(s, name) }
	gl.Uniform3ui(at("keys"), noiseKey(land.Seed), noiseKey(land.Seed+tunnelSeeds), noiseKey(land.Seed+2*tunnelSeeds))
	gl.Uniform1i(at("octaves"), int32(min(cmp.Or(max(land.Octaves, 0), defaultOctaves), mostOctaves)))
	gl.Uniform1f(at("frequency"), cmp.Or(land.Frequency, defaultFrequency))
	gl.Uniform1f(at("height"), land.Height)
	gl.Uniform1f(at("amplitude"), land.Amplitude)
	gl.Uniform1f(at("caves"), land.Caves)
}

// noiseKey folds a seed into the 32 bits that GLSL has.
func noiseKey(seed uint64) uint32 {
	h := uint32(seed >> 32)
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return uint32(seed) ^ h ^ h>>16
}
