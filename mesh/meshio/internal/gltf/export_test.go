package gltf

import (
	"github.com/sunder/sunder/mesh/meshio/internal/input"
)

// The tests load and save through meshio, which imports this package, so they are outside it.

type (
	Document    = document
	NodeJSON    = nodeJSON
	MotionJSON  = motionJSON
	PieceExtras = pieceExtras
)

const CostlyCopies = costlyCopies

var (
	FieldsOf     = fieldsOf
	HasFlag      = hasFlag
	RoundedPivot = roundedPivot
	GlbSize      = glbSize
	OrDefault    = orDefault[float32]
)

// MorphWorkOf returns how many vertices have been moved.
func MorphWorkOf(found input.Contents) int { return found.(*contents).morphWork }
