package level_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// These make buildings in the ways that artists do.

type point = mgl32.Vec3

// painted is faces of one material, which goes by its name.
type painted struct {
	name  string
	faces specimen.Faces
}

func block(x0, y0, z0, x1, y1, z1 float32) specimen.Faces {
	return specimen.Box(point{x0, y0, z0}, point{x1, y1, z1})
}

func isUnderside(face []point) bool {
	return face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Normalize()[1] < -0.99
}

func bottomless(faces specimen.Faces) specimen.Faces { return slices.DeleteFunc(faces, isUnderside) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// object makes one mesh of all the layers.
func object(name string, at point, layers ...painted) meshio.Object {
	var faces specimen.Faces
	var materials []mesh.Material
	var faceMaterials []uint16
	for i, layer := range layers {
		faces = faces.With(layer.faces)
		materials = append(materials, mesh.Material{Name: layer.name, Color: mgl32.Vec4{0.5, 0.5, 0.5, 1}, Roughness: 1})
		faceMaterials = append(faceMaterials, slices.Repeat([]uint16{uint16(i)}, len(layer.faces))...)
	}
	data := faces.Data()
	data.Materials, data.FaceMaterials = materials, faceMaterials
	m, _, err := mesh.Mend(data)
	return meshio.Object{Name: name, Mesh: must(m, err), Position: at, Rotation: mgl32.QuatIdent()}
}

func modelOf(objects ...meshio.Object) *meshio.Model {
	return &meshio.Model{Name: "download", Objects: objects}
}

func scaled(model *meshio.Model, scale float32) *meshio.Model {
	objects := slices.Clone(model.Objects)
	for i := range objects {
		objects[i].Mesh, objects[i].Position = objects[i].Mesh.Transformed(mgl32.Scale3D(scale, scale, scale)), objects[i].Position.Mul(scale)
	}
	return modelOf(objects...)
}

// filledHouse is a full box, with a full roof pushed into it, and a beam, a window and a chimney pushed into those.
func filledHouse() []painted {
	return []painted{
		{"Plaster", bottomless(block(-2, 0, -2.5, 2, 3.2, 2.5))},
		{"RoofTiles", specimen.Prism(-2.8, 2.8, mgl32.Vec2{-2.4, 3}, mgl32.Vec2{2.4, 3}, mgl32.Vec2{0, 5.2})},
		{"Wood", block(-2.1, 0, 2.4, -1.9, 3.1, 2.6)},
		{"Glass", specimen.Faces{{{0, 1, 2.51}, {1, 1, 2.51}, {1, 2, 2.51}, {0, 2, 2.51}}}},
		{"Brick", bottomless(block(0.8, 3.5, 0, 1.4, 5.5, 0.6))},
	}
}

// skinHouse is one connected skin with no floor: its walls, its roof and a window are only faces of different materials.
func skinHouse() []painted {
	walls := specimen.Faces{
		{{2, 0, 2.5}, {2, 0, -2.5}, {2, 3, -2.5}, {2, 3, 2.5}},
		{{-2, 0, -2.5}, {-2, 0, 2.5}, {-2, 3, 2.5}, {-2, 3, -2.5}},
		{{2, 0, -2.5}, {-2, 0, -2.5}, {-2, 3, -2.5}, {0, 5, -2.5}, {2, 3, -2.5}},
		{{-2, 3, 2.5}, {2, 3, 2.5}, {0, 5, 2.5}},
	}
	outer := []point{{-2, 0, 2.5}, {2, 0, 2.5}, {2, 3, 2.5}, {-2, 3, 2.5}}
	inner := []point{{-0.5, 1, 2.5}, {0.5, 1, 2.5}, {0.5, 2, 2.5}, {-0.5, 2, 2.5}}
	for i := range 4 {
		walls = append(walls, []point{outer[i], outer[(i+1)%4], inner[(i+1)%4], inner[i]})
	}
	roof := specimen.Faces{{{2, 3, 2.5}, {2, 3, -2.5}, {0, 5, -2.5}, {0, 5, 2.5}}, {{-2, 3, -2.5}, {-2, 3, 2.5}, {0, 5, 2.5}, {0, 5, -2.5}}}
	return []painted{{"Brick", walls}, {"Roof", roof}, {"Window", specimen.Faces{inner}}}
}

// cardHouse is faces that share no corner, and miss or cross each other by a little.
func cardHouse() []painted {
	var walls specimen.Faces
	for quarter := range 4 {
		wall := specimen.Faces{{{-2.45, 0.02, 2.5}, {2.46, 0.02, 2.5}, {2.46, 5, 2.5}, {-2.45, 5, 2.5}}}
		walls = walls.With(wall.Moved(mgl32.HomogRotate3DY(float32(quarter) * math.Pi / 2)))
	}
	return []painted{{"Brick", walls}, {"Wood", specimen.Faces{{{-3, 5.12, 3}, {3, 5.12, 3}, {3, 5.12, -3}, {-3, 5.12, -3}}}}}
}

// doubled gives every face a twin, as some exporters do.
func doubled(layers []painted) []painted {
	for i := range layers {
		d := layers[i].faces.Mesh().Triangles()
		var triangles specimen.Faces
		for corners := range slices.Chunk(d.Indices, 3) {
			triangles = append(triangles, []point{d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]})
		}
		layers[i].faces = triangles.With(triangles.Inverted())
	}
	return layers
}

// shelter is a roof on four posts.
func shelter() []painted {
	var posts specimen.Faces
	for i := range 4 {
		x, z := float32(i%2*4-2), float32(i/2*4-2)
		posts = posts.With(bottomless(block(x-0.1, 0, z-0.1, x+0.1, 4.05, z+0.1)))
	}
	return []painted{{"Wood", posts}, {"RoofTiles", specimen.Prism(-2.5, 2.5, mgl32.Vec2{-2.5, 4}, mgl32.Vec2{2.5, 4}, mgl32.Vec2{0, 5})}}
}

// tree is a trunk, and leaves that are cards and hardly touch.
func tree(x, z float32, leaves int) []painted {
	random := rand.New(rand.NewPCG(1, 2))
	var cards specimen.Faces
	for range leaves {
		at := point{x, 3.5, z}.Add(specimen.Direction(random).Mul(random.Float32()))
		along, across := specimen.Direction(random).Mul(0.25), specimen.Direction(random).Mul(0.25)
		cards = append(cards, []point{at, at.Add(along), at.Add(across)})
	}
	return []painted{{"Bark", bottomless(block(x-0.15, -0.3, z-0.15, x+0.15, 3.5, z+0.15))}, {"Leaves", cards}}
}

func lawn(half float32) painted {
	return painted{"Green", specimen.Faces{{{-half, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half}}}}
}

// houses are each one object, about 5 m high and standing on zero.
func houses() map[string]*meshio.Model {
	all := map[string]*meshio.Model{}
	for name, layers := range map[string][]painted{
		"filled": filledHouse(), "skin": skinHouse(), "cards": cardHouse(), "shelter": shelter(),
		"doubled filled": doubled(filledHouse()), "doubled skin": doubled(skinHouse()), "doubled cards": doubled(cardHouse()),
		"a plain box": {{"", block(-2, 0, -2.5, 2, 5, 2.5)}},
	} {
		all[name] = modelOf(object("Cube", point{}, layers...))
	}
	return all
}

// tiledHouse has about 1,200 triangles, most of them in tiles and stones, as a pack's houses do.
func tiledHouse() []painted {
	var tiles, stones specimen.Faces
	for i := range 96 {
		x, z := float32(i%8)*0.28+0.1, float32(i/8)*0.46-2.75
		tile := block(0, 0, 0, 0.45, 0.04, 0.42).Moved(mgl32.Translate3D(x, 5.19-x*2.2/2.4, z).Mul4(mgl32.HomogRotate3DZ(-0.7)))
		tiles = tiles.With(bottomless(tile))
	}
	for i := range 12 {
		y, z := float32(i%4)*0.7+0.2, float32(i/4)*1.5-2
		stones = stones.With(block(1.95, y, z, 2.06, y+0.2, z+0.4))
	}
	return append(filledHouse(), painted{"Shingles", tiles}, painted{"Stone", stones})
}

// town is one object of about so many triangles, with its ground.
func town(tb testing.TB, triangles int) *meshio.Model {
	tb.Helper()
	house := tiledHouse()
	count := triangles / object("", point{}, house...).Mesh.TriangleCount()
	side := int(math.Ceil(math.Sqrt(float64(count))))
	layers := make([]painted, len(house))
	for i := range count {
		place := mgl32.Translate3D(float32(9*(i%side)), 0, float32(9*(i/side))).Mul4(mgl32.HomogRotate3DY(float32(i)))
		for j, layer := range house {
			layers[j] = painted{layer.name, append(layers[j].faces, layer.faces.Moved(place)...)}
		}
	}
	return modelOf(object("Town", point{}, append(layers, lawn(float32(10*side)))...))
}
