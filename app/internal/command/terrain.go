package command

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/alecthomas/kong"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/terrain"
)

// Past these, a float32 can't tell neighbouring vertices apart or hold their products.
const (
	fewestCells               = 4
	smallestCell, largestCell = 1e-6, 1e6
	largestAmplitude          = 1e12
)

type terrainCommand struct {
	Field  string      `required:"" enum:"hills,caves,sphere" placeholder:"NAME" help:"What to bake: hills, caves or sphere."`
	Size   int         `default:"128" placeholder:"CELLS" help:"The cells along each side of the grid, up to ${cells} (default ${default})."`
	Seed   uint64      `placeholder:"N" help:"The same seed gives the same land."`
	Output outputFlags `embed:""`
	JSON   bool        `help:"Print the result as JSON."`

	CellSize  numberFlag `group:"Changes to the field" placeholder:"M" help:"The width of a cell (default 0.5)."`
	Level     signedFlag `group:"Changes to the field" placeholder:"M" help:"The iso-level: above zero the solid grows, and below it shrinks."`
	Frequency numberFlag `group:"Changes to the field" placeholder:"1/M" help:"The noise's frequency (default: a few hills across the grid)."`
	Amplitude numberFlag `group:"Changes to the field" placeholder:"M" help:"The noise's strength (default: in proportion to the grid)."`
}

func (*terrainCommand) Help() string {
	return `The mesh is closed and has smooth normals. The grid stands on y = 0, around the y axis.

Examples:

	sunder terrain --field hills -o hills.obj
	sunder terrain --field caves --size 256 --seed 7 -o caves.glb --preview caves.png`
}

func (t *terrainCommand) cellSize() float64 { return t.CellSize.or(0.5) }

func (t *terrainCommand) Validate() error { return cmp.Or(t.checkField(), t.Output.checkStill()) }

func (t *terrainCommand) checkField() error {
	switch cell := t.cellSize(); {
	case t.Size < fewestCells || t.Size > terrain.MaxCells:
		return fmt.Errorf("--size is %d; it must be from %d to %d", t.Size, fewestCells, terrain.MaxCells)
	case cell < smallestCell || cell > largestCell:
		return fmt.Errorf("--cell-size is %g; it must be from %g to %g", cell, smallestCell, largestCell)
	case t.Field == "sphere" && (t.Frequency.given || t.Amplitude.given):
		return errors.New("--frequency and --amplitude shape noise, and --field sphere has none")
	case t.Frequency.given && (float32(t.Frequency.value) == 0 || t.Frequency.value*cell > 0.5):
		return fmt.Errorf("--frequency must be above zero and at most %g, which is one wave to two cells", 0.5/cell)
	case t.Amplitude.value > largestAmplitude:
		return fmt.Errorf("--amplitude must be at most %g", largestAmplitude)
	}
	return nil
}

// volume scales the field to the grid, so that a larger size shows the same land in more detail.
func (t *terrainCommand) volume() (terrain.Field, terrain.Grid) {
	side := float64(t.Size) * t.cellSize()
	share := func(x float64) float32 { return float32(x * side) }
	grid := terrain.Grid{
		Cells: [3]int{t.Size, t.Size, t.Size}, CellSize: float32(t.cellSize()),
		Origin: mgl32.Vec3{share(-0.5), 0, share(-0.5)}, Level: t.Level.value,
	}
	if t.Field == "sphere" {
		return terrain.Sphere{Centre: mgl32.Vec3{0, share(0.5), 0}, Radius: share(0.42)}, grid
	}
	waves, height, amplitude, caves := 2.5, 0.2, 0.17, 0.0
	if t.Field == "caves" {
		waves, height, amplitude, caves = 2.6, 0.34, 0.3, 0.055
	}
	noise := terrain.Noise{Seed: t.Seed, Frequency: float32(t.Frequency.or(waves / side)), Octaves: 1}
	// The finest octave keeps about six cells to a wave; any finer is only roughness.
	for noise.Octaves < 6 && float64(noise.Frequency*grid.CellSize)*float64(int(1)<<noise.Octaves) < 1.0/6 {
		noise.Octaves++
	}
	return terrain.Land{Noise: noise, Height: share(height), Amplitude: float32(t.Amplitude.or(amplitude * side)), Caves: share(caves)}, grid
}

type terrainReport struct {
	savedPieces
	Field    string  `json:"field"`
	Size     int     `json:"size"`
	CellSize float64 `json:"cell_size"`
	Seed     uint64  `json:"seed"`
}

func (t *terrainCommand) Run(c *console) error {
	if err := t.Output.ready(); err != nil {
		return err
	}
	bar := c.startProgress("baking")
	m, err := t.bake(bar)
	bar.finish()
	if err != nil {
		return fmt.Errorf("--field %s: %w", t.Field, err)
	}
	saved, err := t.Output.save(c, meshio.SaveOptions{}, []meshio.Piece{{Name: t.Field + "_001", Mesh: m}})
	if err != nil {
		return err
	}
	return c.report(terrainReport{saved, t.Field, t.Size, t.cellSize(), t.Seed}, t.JSON)
}

func (t *terrainCommand) bake(bar *progress) (*mesh.Mesh, error) {
	const baking = 0.6 // of the bar
	field, grid := t.volume()
	data, err := terrain.Bake(field, grid, func(share float64) { bar.show(baking * share) })
	if err != nil {
		return nil, err
	}
	if len(data.Indices) == 0 {
		return nil, fmt.Errorf("nothing is solid at --level %g; try a higher one", grid.Level)
	}
	bar.begin("joining", baking)
	return mesh.New(data)
}

// signedFlag is a finite number whose text may begin with a minus sign.
type signedFlag struct{ value float32 }

func (s *signedFlag) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a number")
	}
	value, err := strconv.ParseFloat(fmt.Sprint(token.Value), 32)
	if err != nil || !geom.Finite(value) {
		return fmt.Errorf("%q is not a finite number", token.Value)
	}
	s.value = float32(value)
	return nil
}
