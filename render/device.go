//go:build cgo

package render

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/shaders"
)

// Each sampler has its own texture unit, the same in all programs.
const (
	recordsUnit = iota
	pagesUnit
	verticesUnit
	blobsUnit
	shadowUnit
	contactUnit
	noiseUnit
	imageUnit
	depthUnit
	volumeUnit
	casesUnit
	influencesUnit
	paletteUnit
	strataUnit
	firstMapUnit
)

var samplerNames = [...]string{
	recordsUnit: "records", pagesUnit: "pages", verticesUnit: "vertices", blobsUnit: "blobs",
	shadowUnit: "shadowMap", contactUnit: "contactMap",
	noiseUnit: "noiseMap", imageUnit: "image", depthUnit: "depths", volumeUnit: "volume", casesUnit: "cases",
	influencesUnit: "influences", paletteUnit: "palette", strataUnit: "strataMap",
	firstMapUnit + colorMap: "colorMap", firstMapUnit + emissiveMap: "emissiveMap", firstMapUnit + normalMap: "normalMap",
	firstMapUnit + metalRoughMap: "metalRoughMap", firstMapUnit + occlusionMap: "occlusionMap",
}

// kind is a kind of GL object.
type kind uint8

const (
	bufferKind kind = iota
	textureKind
	framebufferKind
	renderbufferKind
	vertexArrayKind
	queryKind
	programKind
)

var kinds = [...]struct{ create, destroy func(int32, *uint32) }{
	bufferKind:       {gl.GenBuffers, gl.DeleteBuffers},
	textureKind:      {gl.GenTextures, gl.DeleteTextures},
	framebufferKind:  {gl.GenFramebuffers, gl.DeleteFramebuffers},
	renderbufferKind: {gl.GenRenderbuffers, gl.DeleteRenderbuffers},
	vertexArrayKind:  {gl.GenVertexArrays, gl.DeleteVertexArrays},
	queryKind:        {gl.GenQueries, gl.DeleteQueries},
	programKind: {
		func(_ int32, name *uint32) { *name = gl.CreateProgram() },
		func(_ int32, name *uint32) { gl.DeleteProgram(*name) },
	},
}

type object struct {
	kind kind
	name uint32
}

// shader names a program by its two files and a list of #defines with spaces between.
// The second is a fragment shader, or a geometry shader whose position and normal are fed back.
type shader struct{ vertex, second, defines string }

// device makes every GL object, so that they can be counted and none is left behind.
type device struct {
	profile  profile
	fences   fences
	output   uint32 // the framebuffer that a frame ends in; zero is the window
	live     map[object]struct{}
	programs map[shader]uint32
	draws    int
	ranges   int     // of indices, in the multi-draws among them
	faults   []error // since the last frame
}

func (d *device) create(k kind) uint32 {
	var name uint32
	kinds[k].create(1, &name)
	d.live[object{k, name}] = struct{}{}
	return name
}

func (d *device) destroy(k kind, name uint32) {
	kinds[k].destroy(1, &name)
	delete(d.live, object{k, name})
}

// use makes a program current, compiling it the first time. It reports false if the program is broken.
func (d *device) use(s shader) bool {
	program, known := d.programs[s]
	if !known {
		program = d.create(programKind)
		if err := d.link(program, s); err != nil {
			d.faults = append(d.faults, err)
			d.destroy(programKind, program)
			program = 0
		}
		d.programs[s] = program
	}
	gl.UseProgram(program)
	return program != 0
}

// uniform returns where a program that has been used keeps a uniform.
func (d *device) uniform(s shader, name string) int32 {
	return gl.GetUniformLocation(d.programs[s], gl.Str(name+"\x00"))
}

func (d *device) link(program uint32, s shader) error {
	defines := append(strings.Fields(s.defines), d.profile.define)
	second := uint32(gl.FRAGMENT_SHADER)
	if strings.HasSuffix(s.second, ".geom") {
		second = gl.GEOMETRY_SHADER
		outputs, free := gl.Strs("position\x00", "normal\x00", "depth\x00")
		defer free()
		gl.TransformFeedbackVaryings(program, 3, outputs, gl.INTERLEAVED_ATTRIBS)
	}
	err := errors.Join(attach(program, gl.VERTEX_SHADER, s.vertex, defines), attach(program, second, s.second, defines))
	if err != nil {
		return err
	}
	gl.LinkProgram(program)
	if err := status(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return fmt.Errorf("linking %s with %s %v: %w", s.vertex, s.second, defines, err)
	}
	gl.UseProgram(program)
	for unit, name := range samplerNames {
		gl.Uniform1i(gl.GetUniformLocation(program, gl.Str(name+"\x00")), int32(unit))
	}
	if block := gl.GetUniformBlockIndex(program, gl.Str("Scene\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(program, block, 0)
	}
	return nil
}

func attach(program, stage uint32, file string, defines []string) error {
	source, err := shaders.Source(file, defines...)
	if err != nil {
		return err
	}
	text, free := gl.Strs(source + "\x00")
	defer free()
	compiled := gl.CreateShader(stage)
	defer gl.DeleteShader(compiled) // it lives on while it is attached
	gl.ShaderSource(compiled, 1, text, nil)
	gl.CompileShader(compiled)
	if err := status(compiled, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
		return fmt.Errorf("compiling %s %v: %w", file, defines, err)
	}
	gl.AttachShader(program, compiled)
	return nil
}

func status(name, step uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var succeeded, length int32
	get(name, step, &succeeded)
	if succeeded == gl.TRUE {
		return nil
	}
	text := make([]byte, 4096)
	log(name, int32(len(text)), &length, &text[0])
	return errors.New(strings.TrimSpace(string(text[:length])))
}

// texture makes a 2D texture with no pixels yet, and leaves it bound to a unit.
func (d *device) texture(unit uint32, filter, wrap int32) uint32 {
	name := d.create(textureKind)
	bindTexture(unit, name)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap)
	return name
}

// tilingTexture uploads a repeating image with mipmaps.
func (d *device) tilingTexture(unit uint32, picture *image.NRGBA, format int32) uint32 {
	name := d.texture(unit, gl.LINEAR, gl.REPEAT)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, address(picture.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, d.profile.minFilter)
	if d.profile.anisotropy > 0 {
		gl.TexParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, d.profile.anisotropy)
	}
	return name
}

// framebuffer makes a framebuffer and leaves it bound.
func (d *device) framebuffer() uint32 {
	name := d.create(framebufferKind)
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	return name
}

// allocate sizes a renderbuffer and attaches it to a framebuffer.
func allocate(framebuffer, attachment, renderbuffer, format uint32, size image.Point, samples int32) {
	gl.BindRenderbuffer(gl.RENDERBUFFER, renderbuffer)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, int32(size.X), int32(size.Y))
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer)
}

func bindTexture(unit, name uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, name)
}

// bindBufferTexture lets shaders read a buffer through a texture.
func bindBufferTexture(unit, texture, format, buffer uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_BUFFER, texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, buffer)
}

func integer(parameter uint32) int32 {
	var value int32
	gl.GetIntegerv(parameter, &value)
	return value
}

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

func inSoftware() bool {
	driver := strings.ToLower(gl.GoStr(gl.GetString(gl.RENDERER)))
	for _, sign := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		if strings.Contains(driver, sign) {
			return true
		}
	}
	return false
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

func address[T any](items []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(items)) }

func sizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// stream replaces a buffer's contents, without waiting for draws that use the old ones.
func stream[T any](target, buffer uint32, items []T) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(items)*sizeOf[T](), address(items), gl.STREAM_DRAW)
}

// attribute describes one input of the bound vertex array. Integers arrive scaled to at most one.
func attribute[T any](location uint32, components int32, componentType uint32, offset uintptr) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, components, componentType, componentType != gl.FLOAT, int32(sizeOf[T]()), offset)
}
