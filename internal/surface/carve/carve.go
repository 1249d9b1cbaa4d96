// Package carve takes one closed surface, the tool, out of another, the solid.
//
// The stages are: gather, shrink, cross, dice, wind, outline, zip, tile and pack. They unpack only
// the patches near the tool, and the result shares all others with the solid.
//
// Every decision is the exact sign of a determinant (Shewchuk, "Adaptive Precision Floating-Point Arithmetic
// and Fast Robust Geometric Predicates", 1997), taken on a copy of the solid that is shrunk by its tolerance
// and shaken a little (Halperin and Shelton, "A Perturbation Scheme for Spherical Arrangements", 1998). So
// nothing is flush: a tool that lies against the solid misses it, and one that is level with it breaks through.
// Positions are then taken from the true surfaces, and what has no width there is zipped up.
//
// How often each part of a face is kept follows from the other surface's winding number, and outlines are
// linked by index (Smith and Dodgson, "A Topologically Robust Algorithm for Boolean Operations on Polyhedral
// Shapes Using Approximate Arithmetic", 2007). So the result closes even where rounding has folded the solid.
package carve

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
)

const none = poly.None

// wall stands for the material of the tool's faces until all are made. No mesh has so many materials.
const wall = math.MaxUint16

// Distances, in tolerances of the solid.
const (
	mostShrink = 8        // how far a sharp edge may move
	shake      = 1.0 / 32 // far above float64 rounding, and far below the shrinking
	leastSink  = 1.0 / 2  // under a face, for a point to count as shrunk
	thinnest   = 1.0 / 2  // a new shell with no more thickness is dropped
	snapReach  = 16       // how far a crossing may be from the true one that it stands for
	weldReach  = 2        // a new edge that is shorter, or a strip that is narrower, collapses
)

// errOpened guards the promise that a result is closed. It takes a shell that only looks closed, with a crack of no width.
var errOpened = errors.New("the mesh's surface has a crack at the tool: make it solid first")

// Result is what a tool left of a solid.
type Result struct {
	Changed bool
	Pieces  []poly.Solid // if it changed: one for each connected solid
	Area    float64      // of the new faces
}

// Options say how what is left is shared among pieces.
type Options struct {
	Material uint16 // of the new faces
	// MaxPieces, if it is two or more, has neighbours stay together so that there are no more pieces than that.
	MaxPieces int
	// KeepParts has parts that were apart already stay together.
	KeepParts bool
}

// carver holds the working memory of all the stages.
type carver struct {
	tolerance float64
	result    Result
	several   bool          // the solid had more than one body, and they may touch
	parted    bool          // a body may have come apart
	split     bool          // one has for certain
	carved    int           // how many times a body has been changed
	made      []*poly.Patch // all the new patches, even those that a later part of the tool replaced

	region    region
	tool      toolShape
	solid     surface // the faces of the region that are near the tool
	blade     surface // the tool's faces
	shrinker  shrinker
	crossings crossings
	outline   outline
	zipper    zipper
	tiler     tiler
	shells    shellSearch
}

var carvers = sync.Pool{New: func() any { return new(carver) }}

// Subtract takes a closed tool out of a solid. Closed shells stay closed.
func Subtract(solid, tool *poly.Solid, o Options) (Result, error) {
	c := carvers.Get().(*carver)
	defer c.release()
	c.tolerance, c.result = poly.Tolerance(solid.Box), Result{}
	c.several, c.parted, c.split, c.carved = false, false, false, 0
	left := poly.Solid{Traits: solid.Traits, Patches: solid.Patches, Box: solid.Box, SeamCount: solid.SeamCount, Connected: solid.Connected}

	switch hasInside, err := c.carveWith(&left, tool); {
	case err != nil:
		return Result{}, err
	case !hasInside:
		return Result{}, ErrEmptyTool
	}
	c.paintWalls(o.Material)

	result := c.result
	switch {
	case !result.Changed || len(left.Patches) == 0:
	case !c.several && !c.parted:
		result.Pieces = []poly.Solid{left}
	case c.several && o.KeepParts:
		result.Pieces = c.keepParts(solid, left, o.MaxPieces)
	default:
		result.Pieces = cut.Bodies(&left, c.several, o.MaxPieces)
	}
	return result, nil
}

// carveWith lets the tool's parts take turns, so they may overlap, or lie flush against each other.
func (c *carver) carveWith(left, tool *poly.Solid) (hasInside bool, err error) {
	for _, part := range c.shells.bodies(tool) {
		if !c.tool.prepare(tool, part) {
			continue
		}
		hasInside = true
		if blocks := c.tool.blocks(); blocks != nil {
			_, err = c.carveWith(left, blocks)
		} else if err = c.tool.untangle(); err == nil {
			err = c.carveBodies(left)
		}
		if err != nil {
			return false, err
		}
	}
	return hasInside, nil
}

// release gives the carver back, holding on to no mesh.
func (c *carver) release() {
	clear(c.made)
	c.made, c.region.patches = c.made[:0], nil
	carvers.Put(c)
}

// paintWalls gives the tool's faces their material, while the new patches are still the carver's own.
func (c *carver) paintWalls(material uint16) {
	for _, patch := range c.made {
		for i := range patch.Faces {
			if face := &patch.Faces[i]; face.Material == wall {
				face.Material = material
			}
		}
	}
}

// carveBodies takes the tool's part out of what is left of the solid.
func (c *carver) carveBodies(left *poly.Solid) error {
	if len(left.Patches) == 0 || !c.tool.mayMeet(&left.Box, 0) {
		return nil
	}
	c.placeTool()
	bodies := c.shells.bodies(left)
	c.several = c.several || len(bodies) > 1 && !c.parted
	for i, body := range bodies {
		if !c.tool.mayMeet(&body.box, 0) {
			continue
		}
		c.region.reset(left, body)
		changed, err := c.carve()
		if err != nil {
			return err
		}
		if changed {
			bodies[i].patches = c.finish(left)
			c.result.Changed = true
			c.carved++
		}
	}
	left.Patches = slices.Clip(bodies[0].patches)
	for _, body := range bodies[1:] {
		left.Patches = append(left.Patches, body.patches...)
	}
	left.Box = poly.Bounds(left.Patches)
	return nil
}

// carve takes the tool's part out of the region's faces.
func (c *carver) carve() (changed bool, err error) {
	c.shrinker.copies = c.shrinker.copies[:0]
	c.region.gather(func(box *geom.Box) bool { return c.tool.mayMeet(box, c.margin()) })
	c.cross()
	if c.dice() {
		c.cross()
	}
	c.wind()
	c.addPoints()
	c.traceOutlines()
	if len(c.outline.faces) == 0 {
		return false, nil
	}
	c.zipper.zip(&c.outline, &c.region, c.crossings.firstPoint, c.shrinker.copies, weldReach*c.tolerance)
	return c.tileFaces()
}

// margin is how near the tool a face must be for shrinking to make them meet.
func (c *carver) margin() float64 { return float64((mostShrink + 1) * c.tolerance) }

// finish returns the patches of the body that was carved, and brings the solid's seams and connection up to date.
func (c *carver) finish(left *poly.Solid) []*poly.Patch {
	patches, made := c.region.pack()
	c.made = append(c.made, patches[len(patches)-made:]...)
	left.SeamCount = c.region.packer.SeamCount
	if len(c.crossings.list) > 0 && c.shells.stillOne(patches, made, left.SeamCount) {
		return patches
	}
	left.Connected, c.parted = false, true
	shells, labels := c.shells.split(patches, left.SeamCount)
	if !c.region.open && !isFilm(c.region.patches, c.tolerance) { // a sheet never had a volume
		shells = dropFilms(shells, labels[len(labels)-made:], c.tolerance)
		patches = slices.Concat(shells...)
	}
	if !c.region.open {
		shells = slices.DeleteFunc(shells, isCavity)
	}
	c.split = c.split || len(shells) > 1
	return patches
}
