package command

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

type sliceCommand struct {
	Models []string `arg:"" name:"model" sep:"none" help:"The models to cut (${formats})."`
	JSON   bool     `help:"Print the result as JSON."`

	Planes planeList `group:"The cut" name:"plane" required:"" placeholder:"NX,NY,NZ,D" help:"The points p with n·p = d; n need not be unit. Repeat it to cut every piece again."`
	Tier   tierFlag  `group:"The cut" default:"auto" placeholder:"auto|1..8" help:"The slicer: 1 convex, 2 concave mesh, 3 multiple parts, 4 concave sections, 5 sections with holes; for characters 6 into rigid pieces, 7 into skinned pieces, 8 bones first. The default, auto, does the least work that is right."`
	Pose   poseFlags `embed:""`

	pieceFlags `embed:""`
}

// pieceFlags say how a model is read and its pieces are made and written, for both slice and carve.
type pieceFlags struct {
	Inside  interiorFlags `embed:""`
	Density numberFlag    `group:"What it is made of" placeholder:"KG/M3" help:"The mass of a cubic metre of any part (default: its material's)."`
	Input   modelFlags    `embed:""`
	Solid   solidFlags    `embed:""`
	Output  outputFlags   `embed:""`
}

func (f *pieceFlags) check(models []string) error {
	return cmp.Or(
		f.Output.checkStill(), f.Output.checkModels(models), f.Input.check(), f.Solid.check(), f.Inside.check(),
		checkDensity(f.Density.or(1)), refuseWith("--density", f.Density.given, flagSet{"--mass": f.Inside.Made.Mass.given}),
	)
}

func (f *pieceFlags) pipeline(output outputFlags, pose poseFlags, skin skinUse) pipeline {
	return pipeline{input: f.Input, inside: &f.Inside, solid: f.Solid, density: f.Density, output: output, pose: pose, skin: skin}
}

func (*sliceCommand) Help() string {
	return `Pieces are capped, and keep the model's coordinates, materials and textures.
With tier 7 or 8 and glTF output, a character's pieces keep their skins and animations.

Examples:

	sunder slice statue.obj --plane 0,1,0,0.5 -o halves.obj
	sunder slice statue.glb --plane 1,1,0,0.5 --material stone --physics -o halves.glb --preview halves.png
	sunder slice statue.obj --plane -1,0,0,0 --plane 0,0,1,0 -o quarters/
	sunder slice fox.glb --animation Run --time 0.4 --tier 7 --plane 0,0,1,-20 -o fox_cut.glb`
}

func (s *sliceCommand) Validate() error {
	if s.Output.Engine.Physics && s.Tier.tier > slicer.SkinnedToRigid {
		return fmt.Errorf("--physics makes rigid bodies, so it can't go with --tier %d, whose pieces keep their skins", s.Tier.tier)
	}
	return cmp.Or(s.Pose.check(), s.check(s.Models))
}

// cutReport says what one plane did to all the pieces.
type cutReport struct {
	Plane    string      `json:"plane"`
	Severed  bool        `json:"severed"`
	Tier     slicer.Tier `json:"tier"` // the highest that a piece needed
	Area     float64     `json:"area"`
	Bridged  int         `json:"bridged"`
	Uncapped int         `json:"uncapped"`
}

type sliceReport struct {
	savedPieces
	Cuts []cutReport `json:"cuts"`
}

func (s *sliceCommand) Run(c *console) error {
	c.protect(s.Inside.Texture)
	return s.Output.runEach(c, s.Models, s.JSON, func(path string, output outputFlags) (fmt.Stringer, error) {
		return s.slice(c, path, output)
	})
}

func (s *sliceCommand) slice(c *console, path string, output outputFlags) (report sliceReport, err error) {
	steps := s.pipeline(output, s.Pose, skinPosed)
	if s.Tier.tier > slicer.SkinnedToRigid {
		steps.skin = skinKept
	}
	model, err := steps.load(c, path)
	if err != nil {
		return report, err
	}
	lots, err := s.makePieces(c, model, &report)
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	report.savedPieces, err = steps.save(c, path, model, piecesOfLots(lots))
	return report, err
}

// makePieces returns those of each part.
func (s *sliceCommand) makePieces(c *console, model *subject, report *sliceReport) ([][]slicer.Piece, error) {
	if tier := s.Tier.tier; model.Rig == nil && tier > slicer.Holes {
		return nil, fmt.Errorf("--tier %d (%s) is for characters, but %w: use tier 1 to %d or auto", tier, tier, mesh.ErrNoSkeleton, slicer.Holes)
	}
	lots := model.uncut()
	if s.Tier.tier > slicer.SkinnedToRigid {
		lots[0][0].Rig = model.Rig
	}
	for _, plane := range s.Planes {
		cut := cutReport{Plane: plane.text}
		for i := range lots {
			var err error
			if lots[i], err = s.cutEach(c, lots[i], model.pose, plane.in(model.Model), &cut); err != nil {
				return nil, fmt.Errorf("--plane %s: %w", plane.text, err)
			}
		}
		cut.explain(c, boxOf(model.Model), plane.plane)
		report.Cuts = append(report.Cuts, cut)
	}
	return lots, nil
}

// uncut returns one piece for each part.
func (s *subject) uncut() (lots [][]slicer.Piece) {
	for _, part := range s.parts {
		lots = append(lots, []slicer.Piece{{Mesh: part.Mesh}})
	}
	return lots
}

func piecesOfLots(lots [][]slicer.Piece) [][]meshio.Piece {
	pieces := make([][]meshio.Piece, len(lots))
	for i, lot := range lots {
		for _, piece := range lot {
			pieces[i] = append(pieces[i], meshio.Piece{Mesh: piece.Mesh, Rig: piece.Rig})
		}
	}
	return pieces
}

func (s *sliceCommand) cutEach(c *console, wholes []slicer.Piece, pose mesh.Pose, plane slicer.Plane, report *cutReport) ([]slicer.Piece, error) {
	bar := c.startProgress("cutting")
	defer bar.finish()
	var pieces []slicer.Piece
	for i, whole := range wholes {
		bar.show(float64(i) / float64(len(wholes)))
		result, err := s.cut(whole, pose, plane)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, result.Pieces...)
		report.Severed = report.Severed || result.Severed
		report.Tier = max(report.Tier, result.Tier)
		report.Area += result.Area
		report.Bridged += result.Bridged
		report.Uncapped += result.Uncapped
	}
	return pieces, nil
}

func (s *sliceCommand) cut(whole slicer.Piece, pose mesh.Pose, plane slicer.Plane) (slicer.Result, error) {
	options := slicer.Options{Tier: s.Tier.tier}
	if whole.Rig != nil {
		return slicer.CutRig(whole.Rig, pose, plane, &options)
	}
	if options.Tier == slicer.SkinnedToRigid { // once it is posed, that is an ordinary cut
		options.Tier = slicer.Auto
	}
	result, err := slicer.Cut(whole.Mesh, plane, &options)
	if s.Tier.tier == slicer.SkinnedToRigid {
		result.Tier = slicer.SkinnedToRigid
	}
	return result, err
}

func (r cutReport) explain(c *console, model geom.Box, plane geom.Plane) {
	if !r.Severed {
		from, to := plane.Span(model)
		if math.Signbit(from) == math.Signbit(to) {
			c.note("the plane %s misses the model, which lies %s", r.Plane, spanText(model))
		} else {
			c.note("the plane %s cuts nothing", r.Plane)
		}
	}
	if r.Bridged > 0 {
		c.note("the plane %s met %s with a small gap, closed to make a cap", r.Plane, phrase.Counted(r.Bridged, "outline"))
	}
	if r.Uncapped > 0 {
		c.note("the plane %s left %s uncapped, where the surface is an open sheet", r.Plane, phrase.Counted(r.Uncapped, "outline"))
	}
}
