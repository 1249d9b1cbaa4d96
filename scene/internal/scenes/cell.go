package scenes

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/inspect"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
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

func init() {
	stage.Register(stage.Scene{
		Name: "cell", Order: 5, Summary: "One marching cube, to take apart corner by corner",
		Hint:  "Click a corner to switch it between solid (orange) and air (white).",
		Home:  play.Camera{Target: mgl32.Vec3{0, 1.42, 0}, Yaw: 0.42, Pitch: 0.3, Distance: 6.7},
		Build: func(s *stage.Stage) { s.Add(buildCell(s)) },
	})
}

// cell is one marching cube, or a grid of them around a sphere.
type cell struct {
	cellState

	solidBead, airBead, crossingBead *mesh.Mesh
	ghost                            mesh.Data // a coarse bead, to show through the surface

	triangles mesh.Data
	surface   *mesh.Mesh // nil if there are no triangles
}

type cellState struct {
	Solid  uint8 // a bit for each corner
	Notch  int   // the iso-level, in steps of cellNotch
	Growth int   // an index into cellGrids
	Smooth bool
}

func buildCell(s *stage.Stage) *cell {
	landscape.Meadow{Clearing: landscape.Around(8)}.Settle(s)
	top := s.Fixture("step", mgl32.Vec3{}, mgl32.Vec3{2.8, 0.1, 2.8}, stage.Paint("step", 0.3, 0.29, 0.27, 0.8), stone)
	s.Fixture("dais", top, mgl32.Vec3{2.5, 0.12, 2.5}, stage.Paint("slate", 0.075, 0.085, 0.11, 0.7), stone)
	s.Views = []stage.View{inspect.Wireframe()}
	m := &cell{
		cellState:    cellState{Solid: openingCase},
		solidBead:    bead(cellBead, cellSolidInk),
		airBead:      bead(cellBead, cellAirInk),
		crossingBead: bead(cellBead/2, cellVertexInk),
		ghost:        ballOf(0.95*cellBead, 6),
	}
	m.polygonise()
	return m
}

func bead(radius float32, color mgl32.Vec4) *mesh.Mesh {
	data := ballOf(radius, 12)
	data.Materials = []mesh.Material{{Name: "bead", Color: color, Roughness: 0.35}}
	return stage.Must(mesh.New(data))
}

func ballOf(radius float32, cells int) mesh.Data {
	half := float32(1.15 * radius)
	grid := terrain.Grid{Cells: [3]int{cells, cells, cells}, CellSize: 2 * half / float32(cells), Origin: mgl32.Vec3{-half, -half, -half}}
	return stage.Must(terrain.Bake(terrain.Sphere{Radius: radius}, grid, nil))
}

func (m *cell) cells() int            { return cellGrids[m.Growth] }
func (m *cell) level() float32        { return float32(float32(m.Notch) * cellNotch) }
func (m *cell) isSolid(at uint8) bool { return m.Solid>>at&1 != 0 }

// cellPoint places a point that is given in shares of the cube's side.
func cellPoint(x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{(x - 0.5) * cellSide, y*cellSide + cellFloor, (z - 0.5) * cellSide}
}

func cellCorner(i uint8) mgl32.Vec3 { return cellPoint(float32(i&1), float32(i>>1&1), float32(i>>2)) }

func (m *cell) Do(c play.Command) bool {
	switch c.Action {
	case play.Click:
		corner, hit := cornerUnder(c)
		if !hit || m.Growth > 0 {
			return true
		}
		m.Solid ^= 1 << corner
	case play.Knob:
		m.turn(rune(c.Value))
	default:
		return false
	}
	m.polygonise()
	return true
}

func (m *cell) turn(key rune) {
	switch key {
	case '←':
		m.Solid, m.Growth = m.Solid-1, 0
	case '→':
		m.Solid, m.Growth = m.Solid+1, 0
	case '↓':
		m.Notch = max(m.Notch-1, -cellNotches)
	case '↑':
		m.Notch = min(m.Notch+1, cellNotches)
	case 'B':
		m.Growth = (m.Growth + 1) % len(cellGrids)
	case 'N':
		m.Smooth = !m.Smooth
	}
}

// cornerUnder returns the corner that is nearest to a click's ray.
func cornerUnder(c play.Command) (corner uint8, hit bool) {
	ray, nearest := vec.Unit(c.To.Sub(c.Eye)), float32(math.MaxFloat32)
	for i := range uint8(8) {
		offset := cellCorner(i).Sub(c.Eye)
		if miss := fmath.Len(fmath.Cross(offset, ray)); fmath.Dot(offset, ray) > 0 && miss < nearest {
			corner, nearest = i, miss
		}
	}
	return corner, nearest < cellReach
}

func (*cell) Step(float32) {}

func (m *cell) State() stage.State {
	return stage.State{Name: "cell", Scene: &m.cellState, Restored: m.restored}
}

func (m *cell) restored() (valid bool) {
	if m.Growth < 0 || m.Growth >= len(cellGrids) || m.Notch < -cellNotches || m.Notch > cellNotches {
		return false
	}
	m.polygonise()
	return true
}

func (m *cell) samples() []float32 {
	n := m.cells()
	side := n + 1
	values := make([]float32, side*side*side)
	for i := range values {
		switch {
		case m.Growth > 0:
			// Scaled so that the sphere holds a sample and stays in the grid at every level.
			const radius, slope = 0.8, 5
			at := cellPoint(float32(i%side)/float32(n), float32(i/side%side)/float32(n), float32(i/side/side)/float32(n))
			values[i] = slope * (fmath.Len(at.Sub(cellPoint(0.5, 0.5, 0.5))) - radius)
		case m.isSolid(uint8(i)):
			values[i] = -1
		default:
			values[i] = 1
		}
	}
	return values
}

func (m *cell) polygonise() {
	n := m.cells()
	grid := terrain.Grid{Cells: [3]int{n, n, n}, CellSize: cellSide / float32(n), Origin: cellCorner(0), Level: m.level()}
	m.triangles, m.surface = stage.Must(terrain.Extract(m.samples(), grid)), nil
	if len(m.triangles.Indices) > 0 {
		m.surface = stage.Must(mesh.New(twoFaced(m.triangles, m.Smooth)))
	}
}

// twoFaced gives each triangle a back of another colour, and flat or averaged normals.
func twoFaced(d mesh.Data, smooth bool) mesh.Data {
	faceNormals, sums := make([]mgl32.Vec3, len(d.Indices)/3), make([]mgl32.Vec3, len(d.Positions))
	for face := range faceNormals {
		corners := d.Indices[3*face:][:3]
		a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
		faceNormals[face] = fmath.Cross(b.Sub(a), c.Sub(a))
		for _, i := range corners {
			sums[i] = sums[i].Add(faceNormals[face])
		}
	}
	both := mesh.Data{Materials: []mesh.Material{stage.Paint("air side", 0.03, 0.33, 0.62, 0.45), stage.Paint("solid side", 0.85, 0.26, 0.04, 0.6)}}
	for side, order := range [2][3]int{{0, 1, 2}, {0, 2, 1}} {
		for face, normal := range faceNormals {
			for _, corner := range order {
				i := d.Indices[3*face+corner]
				if smooth {
					normal = sums[i]
				}
				both.Indices = append(both.Indices, uint32(len(both.Positions)))
				both.Positions = append(both.Positions, d.Positions[i])
				both.Normals = append(both.Normals, fmath.Scale(vec.Unit(normal), float32(1-2*side)))
			}
			both.FaceMaterials = append(both.FaceMaterials, uint16(side))
		}
	}
	return both
}

func (m *cell) knobs() []play.KnobKeys {
	growth, normals := "Grow to a sphere", "Normals: flat"
	if m.Growth == len(cellGrids)-1 {
		growth = "Back to one cube"
	} else if m.Growth > 0 {
		growth = "Finer grid"
	}
	if m.Smooth {
		normals = "Normals: smooth"
	}
	return []play.KnobKeys{
		{Keys: "←→", Label: fmt.Sprintf("Case %d", m.Solid)},
		{Keys: "↑↓", Label: fmt.Sprintf("Iso-level %.1f", m.level())},
		{Keys: "B", Label: growth},
		{Keys: "N", Label: normals},
	}
}
