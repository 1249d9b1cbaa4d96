//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/terrain/lod"
)

// Quality trades looks for speed.
type Quality uint8

// The qualities.
const (
	Auto Quality = iota // Low if the driver draws in software, and otherwise High
	Low                 // an edge filter, a small shadow map, coarser meshes far away, and ground and sky at a lower resolution
	High                // multisampling, glass that refracts, softer shadows and better texture filtering
)

// profile is all that differs between the qualities. No other code asks which is in use.
type profile struct {
	newPipeline  func(*painter) pipeline
	define       string // for every shader
	shadowSize   int32  // texels
	coarsens     bool   // meshes get coarser copies, to be drawn from afar
	colorFormat  int32  // of images of colours
	minFilter    int32
	anisotropy   float32
	textureBytes int // the budget for the images of materials
	landscape    lod.Options
}

// pipeline draws a pass into the device's output, with smooth edges.
type pipeline interface{ draw(*pass) }

// profile needs a current context.
func (q Quality) profile() profile {
	software := inSoftware()
	if q == Low || q != High && software {
		return profile{
			newPipeline: newLowPipeline, define: "LOW", shadowSize: 1536, coarsens: true,
			colorFormat: gl.RGBA8, // the shader decodes sRGB, which is faster in software
			minFilter:   gl.LINEAR_MIPMAP_NEAREST, textureBytes: 256 << 20,
			landscape: lod.Options{Reach: horizon, Tolerance: 0.004, Triangles: 200_000},
		}
	}
	p := profile{
		newPipeline: newHighPipeline, define: "HIGH", shadowSize: 4096,
		colorFormat: gl.SRGB8_ALPHA8, minFilter: gl.LINEAR_MIPMAP_LINEAR, textureBytes: 768 << 20,
		landscape: lod.Options{Reach: horizon},
	}
	if !software && hasExtension("GL_EXT_texture_filter_anisotropic") {
		p.anisotropy = 8
	}
	return p
}
