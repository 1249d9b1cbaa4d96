package obj

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

const maxLibraryBytes = 64 << 20

// interiorMark follows "newmtl" for an interior material. MTL has no such flag, and other readers skip a comment.
const interiorMark = "# sunder: interior"

// cutoffMark is followed by the alpha below which a material is cut out.
const cutoffMark = "# sunder: cutoff"

// linearMark heads a library that says things as Blender does. Our first release wrote SRGB colours, and no mark.
const linearMark = "# sunder: linear"

// The illumination models by which Blender marks a surface.
const (
	illumShiny      = 2
	illumMetal      = 3
	illumClearMetal = 6
)

// mtlDialect is who wrote a library, which decides what some statements mean.
type mtlDialect uint8

const (
	mtlCommon  mtlDialect = iota // colours are SRGB
	mtlSunder                    // colours are linear, Tf is transmission, and Ka may be metalness
	mtlBlender                   // the same, and a texture takes its colour's place
)

func (d mtlDialect) after(comment string) mtlDialect {
	switch {
	case comment == linearMark:
		return mtlSunder
	case strings.HasPrefix(strings.TrimLeft(comment, "# \t\u00a0"), "Blender"):
		return mtlBlender
	}
	return d
}

// shininess relates roughness to MTL's specular exponent as Blender does.
var shininess = lex.Conversion{
	ToFile:   func(roughness float64) float64 { return 1000 * (1 - roughness) * (1 - roughness) },
	FromFile: func(exponent float64) float64 { return 1 - math.Sqrt(geom.Clamp(exponent/1000, 0, 1)) },
}

// mtlEntry is a material whose texture is read only if a face uses it.
type mtlEntry struct {
	mesh.Material
	library        string
	dialect        mtlDialect
	ambient, illum float32

	colorMap, alphaMap, normalMap, bumpMap, glowMap, roughMap, metalMap mtlMap
	hasColor, hasRough, hasMetal, hasDissolve, hasGlow                  bool
}

// materials returns those that faces use, followed by any other interior ones, which cuts will want.
// The placements are of those that faces use.
func (r *reader) materials(d *mesh.Data) (materials []mesh.Material, placements []uvPlacement) {
	entries, complete := r.readLibraries()
	byName := map[string]*mtlEntry{}
	for _, entry := range entries {
		byName[entry.Name] = entry
	}
	fallback := mesh.DefaultMaterial()
	if d.Colors != nil {
		fallback = look.Untinted()
	}
	if len(entries) == 0 && d.UVs != nil {
		if fallback.Texture = r.siblingTexture(); fallback.Texture != nil {
			fallback.Color = mgl32.Vec4{1, 1, 1, 1}
		}
	}
	for _, name := range r.materialNames {
		material, placement := fallback, unplaced
		if entry := byName[name]; entry != nil {
			material, placement = entry.resolve(r), entry.colorMap.uvs
		} else if name != "" {
			material.Name = name
			if complete {
				r.Warn("the material %s is not defined", naming.Quoted(name))
			}
		}
		materials, placements = append(materials, material), append(placements, placement)
	}
	for _, entry := range entries {
		if _, used := r.materialIDs[entry.Name]; entry.Interior && !used && len(materials) < mesh.MaxMaterials {
			materials = append(materials, entry.resolve(r))
		}
	}
	return materials, placements
}

func (r *reader) siblingTexture() *mesh.Texture {
	for _, ending := range []string{".png", "_texture.png"} {
		name := naming.Stem(r.Name) + ending
		if _, found := r.Walk(path.Dir(r.Name), name); found {
			texture := r.Texture(r.Name, name)
			if texture != nil {
				r.Warn("there are no materials, so %q was taken as the texture", texture.Name)
			}
			return texture
		}
	}
	return nil
}

func (r *reader) readLibraries() (entries []*mtlEntry, complete bool) {
	complete = true
	seen := map[string]bool{}
	for _, statement := range slices.Compact(r.libraries) {
		for _, reference := range r.libraryNames(statement) {
			name, found := r.Find(r.Name, reference)
			if !found {
				r.Warn("the material library %q is missing", reference)
				complete = false
			}
			if !found || seen[name] {
				continue
			}
			seen[name] = true
			more, err := readMTL(r.Source, name)
			if err != nil {
				r.Warn("the material library %q was left out: %v", reference, err)
				complete = false
			}
			entries = append(entries, more...)
		}
	}
	return entries, complete
}

// libraryNames tells a list of names from one name with spaces in it.
func (r *reader) libraryNames(statement string) []string {
	names := strings.Fields(statement)
	if _, found := r.Find(r.Name, statement); len(names) > 1 && (found || !strings.EqualFold(path.Ext(names[0]), ".mtl")) {
		return []string{statement}
	}
	return names
}

func readMTL(from *input.Source, name string) ([]*mtlEntry, error) {
	content, err := from.Read(name, maxLibraryBytes)
	if err != nil {
		return nil, err
	}
	text, err := lex.ToUTF8(content)
	if err != nil {
		return nil, err
	}
	var entries []*mtlEntry
	dialect := mtlCommon
	for number, line := range lex.Statements(text) {
		keyword := strings.ToLower(string(line.Next()))
		switch {
		case keyword == "" && entries == nil:
			dialect = dialect.after(line.Rest())
		case keyword == "newmtl":
			entry := &mtlEntry{Material: mesh.DefaultMaterial(), library: name, dialect: dialect, colorMap: mtlMap{uvs: unplaced}}
			entry.Name, entries = line.Rest(), append(entries, entry)
		case len(entries) > 0:
			if err := entries[len(entries)-1].statement(keyword, line); err != nil {
				from.Warn("%q, line %d was skipped: %v", path.Base(name), number, err)
			}
		}
	}
	return entries, nil
}

func (e *mtlEntry) statement(keyword string, line lex.Words) error {
	switch keyword {
	case "":
		e.Interior = e.Interior || line.Rest() == interiorMark
		if stated, ok := strings.CutPrefix(line.Rest(), cutoffMark+" "); ok {
			cutoff, err := lex.ParseNumber([]byte(stated), 32)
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
	case "map_pr":
		e.roughMap = parseMTLMap(line)
	case "map_pm":
		e.metalMap = parseMTLMap(line)
	case "map_ns": // Blender's older names for those two
		if e.dialect == mtlBlender {
			e.roughMap = parseMTLMap(line)
		}
	case "map_refl", "refl":
		if e.dialect == mtlBlender {
			e.metalMap = parseMTLMap(line)
		}
	case "ka", "tf", "illum":
		if e.dialect == mtlCommon {
			break
		}
		fallthrough
	case "kd", "ke", "d", "tr", "ns", "pr", "pm":
		var values [3]float64
		n, err := line.Numbers(values[:], 64)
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
			stated := geom.Clamp(values[min(channel, len(values)-1)], 0, 1)
			if e.dialect == mtlCommon {
				stated = srgb.Decode(stated)
			}
			e.Color[channel] = float32(stated)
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
		e.Roughness = shininess.Read(values[0])
	case keyword == "pm":
		e.Metallic, e.hasMetal = share, true
	case keyword == "ka":
		e.ambient = share
	case keyword == "illum":
		e.illum = float32(values[0])
	case keyword == "tf":
		e.Transmission = share
	}
}

func (e *mtlEntry) resolve(from *reader) mesh.Material {
	material := e.Material
	if !e.hasMetal && (e.illum == illumMetal || e.illum == illumClearMetal) {
		material.Metallic = e.ambient
	}
	load := func(m mtlMap) *mesh.Texture { return m.load(from.Source, e.library, e.colorMap.uvs) }
	material.Texture, material.EmissiveTexture = load(e.colorMap), load(e.glowMap)
	// Maya writes black where a texture takes the colour's place.
	if material.Texture != nil && (!e.hasColor || e.Color.Vec3() == mgl32.Vec3{} || e.dialect == mtlBlender) {
		material.Color = mgl32.Vec4{1, 1, 1, e.Color[3]}
	}
	if material.EmissiveTexture != nil && (!e.hasGlow || e.dialect == mtlBlender && e.Emissive == mgl32.Vec3{}) {
		material.Emissive = mgl32.Vec3{1, 1, 1}
	}
	normals, bump := load(e.normalMap), load(e.bumpMap)
	if normals != nil {
		material.NormalTexture, material.NormalScale = normals, look.FactorOf(e.normalMap.strength)
	} else if bump != nil && from.holdsNormals(bump) {
		material.NormalTexture, material.NormalScale = bump, look.FactorOf(e.bumpMap.strength)
	}
	if mask := load(e.alphaMap); mask != nil {
		if e.alphaMap.file != e.colorMap.file {
			material.Texture = cmp.Or(from.combined(masking, material.Texture, mask), material.Texture)
		}
		material.Blend = material.AlphaCutoff == 0
	}
	rough, metal := load(e.roughMap), load(e.metalMap)
	material.MetallicRoughnessTexture = from.combined(packing, rough, metal)
	if material.MetallicRoughnessTexture != nil && rough != nil {
		material.Roughness = 1
	}
	if material.MetallicRoughnessTexture != nil && metal != nil {
		material.Metallic = 1
	}
	return material
}
