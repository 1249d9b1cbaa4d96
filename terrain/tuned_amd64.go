//go:build !purego

package terrain

import "golang.org/x/sys/cpu"

// markEights does eight values to a byte of signs, and reports whether all are finite.
//
//go:noescape
func markEights(signs *uint32, values *float32, eights int, level float32) bool

func markSolid(signs []uint32, values []float32, level float32) bool {
	if !cpu.X86.HasAVX2 || len(values) < 8 {
		return markSolidPortable(signs, values, 0, level)
	}
	_ = signs[(len(values)-1)/32]
	return markEights(&signs[0], &values[0], len(values)/8, level) && markSolidPortable(signs, values, len(values)&^7, level)
}

// permuteCells writes sixteen indices for every cell, and moves on by as many as it has.
//
//go:noescape
func permuteCells(out *uint32, cases []uint8, next *counters, table *[256]recipe)

func writeCells(room []uint32, count int, cases []uint8, next *counters, table *[256]recipe) {
	if cpu.X86.HasAVX2 && len(room) >= count+16 {
		permuteCells(&room[0], cases, next, table)
	} else {
		writeCellsPortable(room, cases, next, table)
	}
}

// hashColumns and blendColumns have a column in each lane.
//
//go:noescape
func hashColumns(s *stretch, keys *[4]uint32)

//go:noescape
func blendColumns(values []float32, s *stretch, r *row)

func hash(s *stretch, keys *[4]uint32) {
	if cpu.X86.HasAVX2 && s.columns > 2 {
		hashColumns(s, keys)
	} else {
		hashPortable(s, keys)
	}
}

func addRow(values []float32, s *stretch, r *row) {
	if cpu.X86.HasAVX2 {
		blendColumns(values, s, r)
	} else {
		addRowPortable(values, s, r)
	}
}
