package scene

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
)

const (
	cellSide    = 2
	cellFloor   = 0.6 // the height of the cube's underside
	cellBead    = 0.085
	cellReach   = 0.26 // how far from a corner a click may land
	cellNotch   = 0.1  // of iso-level, for one key press
	cellNotches = 9    // each way: corners hold ±1, and the level must stay between
	openingCase = 0b00011011
)

// cellGrids are the cubes along a side at each step of growth.
var cellGrids = [...]int{1, 3, 6, 12, 24}

func cellStage() stage {
	return stage{
		name: "cell", hint: "Click a corner to switch it between solid (orange) and air (white).",
		home:  Camera{Target: mgl32.Vec3{0, 1.42, 0}, Yaw: 0.42, Pitch: 0.3, Distance: 6.7},
		build: buildCell,
	}
}

// inspector is one marching cube, or a grid of them around a sphere.
type inspector struct {
	solid  uint8 // a bit for each corner
	notch  int   // the iso-level, in steps of cellNotch
	growth int   // an index into cellGrids
	smooth bool

	solidBead, airBead, crossingBead *mesh.Mesh
	ghost                            mesh.Data // a coarse bead, to show through the surface

	triangles mesh.Data
	surface   *mesh.Mesh // nil if there are no triangles
}

func buildCell(w *World) {
	w.flatGround(paint("lawn", 0.11, 0.2, 0.05, 0.95))
	top := w.place(assets.Block("step", mgl32.Vec3{2.8, 0.1, 2.8}, paint("step", 0.3, 0.29, 0.27, 0.8), assets.Plain), stone, placing{scenery: true})
	w.place(assets.Block("dais", mgl32.Vec3{2.5, 0.12, 2.5}, paint("slate", 0.075, 0.085, 0.11, 0.7), assets.Plain), stone, placing{at: top, scenery: true})
	in := &inspector{
		solid:        openingCase,
		solidBead:    bead(cellBead, cellSolidInk),
		airBead:      bead(cellBead, cellAirInk),
		crossingBead: bead(cellBead/2, cellVertexInk),
		ghost:        ballOf(0.95*cellBead, 6),
	}
	in.polygonise()
	w.toy = in
}

func bead(radius float32, color mgl32.Vec4) *mesh.Mesh {
	data := ballOf(radius, 12)
	data.Materials = []mesh.Material{{Name: "bead", Color: color, Roughness: 0.35}}
	return surely(mesh.New(data))
}

func ballOf(radius float32, cells int) mesh.Data {
	half := 1.15 * radius
	grid := terrain.Grid{Cells: [3]int{cells, cells, cells}, CellSize: 2 * half / float32(cells), Origin: mgl32.Vec3{-half, -half, -half}}
	return surely(terrain.Bake(terrain.Sphere{Radius: radius}, grid, nil))
}

// surely unwraps a result whose inputs are all fixed in this scene, so that an error is a bug.
func surely[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (in *inspector) cells() int            { return cellGrids[in.growth] }
func (in *inspector) level() float32        { return float32(in.notch) * cellNotch }
func (in *inspector) isSolid(at uint8) bool { return in.solid>>at&1 != 0 }

// cellPoint places a point that is given in shares of the cube's side.
func cellPoint(x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{(x - 0.5) * cellSide, y*cellSide + cellFloor, (z - 0.5) * cellSide}
}

func cellCorner(i uint8) mgl32.Vec3 { return cellPoint(float32(i&1), float32(i>>1&1), float32(i>>2)) }

func (in *inspector) do(c Command) bool {
	switch c.Action {
	case Click:
		corner, hit := cornerUnder(c)
		if !hit || in.growth > 0 {
			return true
		}
		in.solid ^= 1 << corner
	case Knob:
		in.turn(rune(c.Value))
	default:
		return false
	}
	in.polygonise()
	return true
}

func (in *inspector) turn(key rune) {
	switch key {
	case '←':
		in.solid, in.growth = in.solid-1, 0
	case '→':
		in.solid, in.growth = in.solid+1, 0
	case '↓':
		in.notch = max(in.notch-1, -cellNotches)
	case '↑':
		in.notch = min(in.notch+1, cellNotches)
	case 'B':
		in.growth = (in.growth + 1) % len(cellGrids)
	case 'N':
		in.smooth = !in.smooth
	}
}

// cornerUnder returns the corner that is nearest to a click's ray.
func cornerUnder(c Command) (corner uint8, hit bool) {
	ray, nearest := geom.From(c.To.Sub(c.Eye)).Unit(), math.Inf(1)
	for i := range uint8(8) {
		offset := geom.From(cellCorner(i).Sub(c.Eye))
		if miss := offset.Cross(ray).Len(); offset.Dot(ray) > 0 && miss < nearest {
			corner, nearest = i, miss
		}
	}
	return corner, nearest < cellReach
}

func (*inspector) step(float32) {}

func (in *inspector) samples() []float32 {
	n := in.cells()
	side := n + 1
	values := make([]float32, side*side*side)
	for i := range values {
		switch {
		case in.growth > 0:
			// Scaled so that the sphere holds a sample and stays in the grid at every level.
			const radius, slope = 0.8, 5
			at := cellPoint(float32(i%side)/float32(n), float32(i/side%side)/float32(n), float32(i/side/side)/float32(n))
			values[i] = slope * (at.Sub(cellPoint(0.5, 0.5, 0.5)).Len() - radius)
		case in.isSolid(uint8(i)):
			values[i] = -1
		default:
			values[i] = 1
		}
	}
	return values
}

func (in *inspector) polygonise() {
	n := in.cells()
	grid := terrain.Grid{Cells: [3]int{n, n, n}, CellSize: cellSide / float32(n), Origin: cellCorner(0), Level: in.level()}
	in.triangles, in.surface = surely(terrain.Extract(in.samples(), grid)), nil
	if len(in.triangles.Indices) > 0 {
		in.surface = surely(mesh.New(twoFaced(in.triangles, in.smooth)))
	}
}

// twoFaced gives each triangle a back of another colour, and flat or averaged normals.
func twoFaced(d mesh.Data, smooth bool) mesh.Data {
	faceNormals, sums := make([]geom.Vec, len(d.Indices)/3), make([]geom.Vec, len(d.Positions))
	for face := range faceNormals {
		corners := d.Indices[3*face:][:3]
		a, b, c := geom.From(d.Positions[corners[0]]), geom.From(d.Positions[corners[1]]), geom.From(d.Positions[corners[2]])
		faceNormals[face] = b.Sub(a).Cross(c.Sub(a))
		for _, i := range corners {
			sums[i] = sums[i].Add(faceNormals[face])
		}
	}
	both := mesh.Data{Materials: []mesh.Material{paint("air side", 0.03, 0.33, 0.62, 0.45), paint("solid side", 0.85, 0.26, 0.04, 0.6)}}
	for side, order := range [2][3]int{{0, 1, 2}, {0, 2, 1}} {
		for face, normal := range faceNormals {
			for _, corner := range order {
				i := d.Indices[3*face+corner]
				if smooth {
					normal = sums[i]
				}
				both.Indices = append(both.Indices, uint32(len(both.Positions)))
				both.Positions = append(both.Positions, d.Positions[i])
				both.Normals = append(both.Normals, normal.Unit().Scale(float64(1-2*side)).Vec3())
			}
			both.FaceMaterials = append(both.FaceMaterials, uint16(side))
		}
	}
	return both
}

func (in *inspector) knobs() []KnobKeys {
	growth, normals := "Grow to a sphere", "Normals: flat"
	if in.growth == len(cellGrids)-1 {
		growth = "Back to one cube"
	} else if in.growth > 0 {
		growth = "Finer grid"
	}
	if in.smooth {
		normals = "Normals: smooth"
	}
	return []KnobKeys{
		{"←→", fmt.Sprintf("Case %d", in.solid)},
		{"↑↓", fmt.Sprintf("Iso-level %.1f", in.level())},
		{"B", growth},
		{"N", normals},
	}
}
