package meshio

import (
	"errors"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// interiorMark follows "newmtl" for an interior material. MTL has no such flag, and other readers skip a comment.
const interiorMark = "# sunder: interior"

// shininess relates roughness to MTL's specular exponent as Blender does.
var shininess = conversion{
	toFile:   func(roughness float64) float64 { return 1000 * (1 - roughness) * (1 - roughness) },
	fromFile: func(exponent float64) float64 { return 1 - math.Sqrt(geom.Clamp(exponent/1000, 0, 1)) },
}

// mtlEntry is a material whose texture is read only if a face uses it.
type mtlEntry struct {
	mesh.Material
	library, textureName            string
	hasColor, hasRough, hasDissolve bool
}

// materials returns those that faces use, followed by any other interior ones, which cuts will want.
func (r *objReader) materials(hasUVs bool) []mesh.Material {
	entries, complete := r.readLibraries()
	byName := map[string]*mtlEntry{}
	for _, entry := range entries {
		byName[entry.Name] = entry
	}
	fallback := mesh.DefaultMaterial()
	if len(entries) == 0 && hasUVs {
		if fallback.Texture = r.siblingTexture(); fallback.Texture != nil {
			fallback.Color = mgl32.Vec4{1, 1, 1, 1}
		}
	}
	var materials []mesh.Material
	for _, name := range r.materialNames {
		material := fallback
		if entry := byName[name]; entry != nil {
			material = entry.resolve(r.source)
		} else if name != "" {
			material.Name = name
			if complete {
				r.warn("the material %s is not defined", quoted([]byte(name)))
			}
		}
		materials = append(materials, material)
	}
	for _, entry := range entries {
		if _, used := r.materialIDs[entry.Name]; entry.Interior && !used && len(materials) < mesh.MaxMaterials {
			materials = append(materials, entry.resolve(r.source))
		}
	}
	return materials
}

func (r *objReader) siblingTexture() *mesh.Texture {
	for _, ending := range []string{".png", "_texture.png"} {
		name := stem(r.name) + ending
		if _, found := r.walk(path.Dir(r.name), name); found {
			texture := r.texture(r.name, name)
			if texture != nil {
				r.warn("there are no materials, so %q was taken as the texture", texture.Name)
			}
			return texture
		}
	}
	return nil
}

func (r *objReader) readLibraries() (entries []*mtlEntry, complete bool) {
	complete = true
	seen := map[string]bool{}
	for _, statement := range slices.Compact(r.libraries) {
		for _, reference := range r.libraryNames(statement) {
			name, found := r.find(r.name, reference)
			if !found {
				r.warn("the material library %q is missing", reference)
				complete = false
			}
			if !found || seen[name] {
				continue
			}
			seen[name] = true
			more, err := readMTL(r.source, name)
			if err != nil {
				r.warn("the material library %q was left out: %v", reference, err)
				complete = false
			}
			entries = append(entries, more...)
		}
	}
	return entries, complete
}

// libraryNames tells a list of names from one name with spaces in it.
func (r *objReader) libraryNames(statement string) []string {
	names := strings.Fields(statement)
	if _, found := r.find(r.name, statement); len(names) > 1 && (found || !strings.EqualFold(path.Ext(names[0]), ".mtl")) {
		return []string{statement}
	}
	return names
}

func readMTL(from *source, name string) ([]*mtlEntry, error) {
	content, err := from.read(name, maxLibraryBytes)
	if err != nil {
		return nil, err
	}
	text, err := toUTF8(content)
	if err != nil {
		return nil, err
	}
	var entries []*mtlEntry
	for number, line := range statements(text) {
		keyword := strings.ToLower(string(line.next()))
		if keyword == "newmtl" {
			entry := &mtlEntry{Material: mesh.DefaultMaterial(), library: name}
			entry.Name, entries = line.rest(), append(entries, entry)
		} else if len(entries) > 0 {
			if err := entries[len(entries)-1].statement(keyword, line); err != nil {
				from.warn("%q, line %d was skipped: %v", path.Base(name), number, err)
			}
		}
	}
	return entries, nil
}

func (e *mtlEntry) statement(keyword string, line words) error {
	switch keyword {
	case "":
		e.Interior = e.Interior || line.rest() == interiorMark
	case "map_kd":
		e.textureName = afterTextureOptions(line)
	case "kd", "d", "tr", "ns", "pr", "pm":
		var values [3]float64
		n, err := line.numbers(values[:], 64)
		if err != nil {
			return err
		} else if n == 0 {
			return errors.New("a number is missing")
		}
		e.set(keyword, values[:n])
	}
	return nil
}

func (e *mtlEntry) set(keyword string, values []float64) {
	share := float32(geom.Clamp(values[0], 0, 1))
	switch {
	case keyword == "kd":
		for channel := range 3 { // one number is a grey
			e.Color[channel] = sRGB.read(values[min(channel, len(values)-1)])
		}
		e.hasColor = true
	case keyword == "d":
		e.Color[3], e.hasDissolve = share, true
	case keyword == "tr" && !e.hasDissolve && share < 1: // exporters disagree on its sense, and none means invisible
		e.Color[3] = 1 - share
	case keyword == "pr":
		e.Roughness, e.hasRough = share, true
	case keyword == "ns" && !e.hasRough:
		e.Roughness = shininess.read(values[0])
	case keyword == "pm":
		e.Metallic = share
	}
}

// textureOptions gives the most arguments that each option takes. All after the first are numbers.
var textureOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1, "-imfchan": 1,
	"-texres": 1, "-type": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

func afterTextureOptions(line words) string {
	for {
		name := line
		arguments := textureOptions[strings.ToLower(string(line.next()))]
		if arguments == 0 {
			return name.rest()
		}
		line.next()
		for range arguments - 1 {
			ahead := line
			if _, err := parseNumber(ahead.next(), 64); err == nil {
				line = ahead
			}
		}
	}
}

func (e *mtlEntry) resolve(from *source) mesh.Material {
	material := e.Material
	if e.textureName != "" {
		material.Texture = from.texture(e.library, e.textureName)
	}
	// Maya writes black where a texture takes the colour's place.
	if material.Texture != nil && (!e.hasColor || e.Color.Vec3() == mgl32.Vec3{}) {
		material.Color = mgl32.Vec4{1, 1, 1, e.Color[3]}
	}
	return material
}
