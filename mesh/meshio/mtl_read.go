package meshio

import (
	"cmp"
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

// cutoffMark is followed by the alpha below which a material is cut out.
const cutoffMark = "# sunder: cutoff"

// shininess relates roughness to MTL's specular exponent as Blender does.
var shininess = conversion{
	toFile:   func(roughness float64) float64 { return 1000 * (1 - roughness) * (1 - roughness) },
	fromFile: func(exponent float64) float64 { return 1 - math.Sqrt(geom.Clamp(exponent/1000, 0, 1)) },
}

// mtlEntry is a material whose texture is read only if a face uses it.
type mtlEntry struct {
	mesh.Material
	library                                         string
	colorMap, alphaMap, normalMap, bumpMap, glowMap mtlMap
	hasColor, hasRough, hasDissolve, hasGlow        bool
}

// materials returns those that faces use, followed by any other interior ones, which cuts will want.
// The placements are of those that faces use.
func (r *objReader) materials(hasUVs bool) (materials []mesh.Material, placements []uvPlacement) {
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
	for _, name := range r.materialNames {
		material, placement := fallback, unplaced
		if entry := byName[name]; entry != nil {
			material, placement = entry.resolve(r.source), entry.colorMap.uvs
		} else if name != "" {
			material.Name = name
			if complete {
				r.warn("the material %s is not defined", quoted([]byte(name)))
			}
		}
		materials, placements = append(materials, material), append(placements, placement)
	}
	for _, entry := range entries {
		if _, used := r.materialIDs[entry.Name]; entry.Interior && !used && len(materials) < mesh.MaxMaterials {
			materials = append(materials, entry.resolve(r.source))
		}
	}
	return materials, placements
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
			entry := &mtlEntry{Material: mesh.DefaultMaterial(), library: name, colorMap: mtlMap{uvs: unplaced}}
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
		if stated, ok := strings.CutPrefix(line.rest(), cutoffMark+" "); ok {
			cutoff, err := parseNumber([]byte(stated), 32)
			e.AlphaCutoff = float32(geom.Clamp(cutoff, 0, 1))
			return err
		}
	case "map_kd":
		e.colorMap = parseMTLMap(line)
	case "map_d":
		e.alphaMap = parseMTLMap(line)
	case "map_ke":
		e.glowMap = parseMTLMap(line)
	case "norm", "map_kn":
		e.normalMap = parseMTLMap(line)
	case "bump", "map_bump":
		e.bumpMap = parseMTLMap(line)
	case "kd", "ke", "d", "tr", "ns", "pr", "pm":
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
	case keyword == "ke":
		for channel := range 3 {
			e.Emissive[channel] = float32(max(values[min(channel, len(values)-1)], 0))
		}
		e.hasGlow = true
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

func (e *mtlEntry) resolve(from *source) mesh.Material {
	material := e.Material
	load := func(m mtlMap) *mesh.Texture { return m.load(from, e.library) }
	material.Texture, material.NormalTexture, material.EmissiveTexture = load(e.colorMap), load(e.normalMap), load(e.glowMap)
	// Maya writes black where a texture takes the colour's place.
	if material.Texture != nil && (!e.hasColor || e.Color.Vec3() == mgl32.Vec3{}) {
		material.Color = mgl32.Vec4{1, 1, 1, e.Color[3]}
	}
	if material.EmissiveTexture != nil && !e.hasGlow {
		material.Emissive = mgl32.Vec3{1, 1, 1}
	}
	if bump := load(e.bumpMap); material.NormalTexture == nil && bump != nil && holdsNormals(bump) {
		material.NormalTexture = bump
	}
	if mask := load(e.alphaMap); mask != nil {
		if e.alphaMap.file != e.colorMap.file {
			material.Texture = cmp.Or(masked(material.Texture, mask), material.Texture)
		}
		material.Blend = material.AlphaCutoff == 0
	}
	return material
}
