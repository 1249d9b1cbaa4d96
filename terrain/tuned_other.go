//go:build !amd64 || purego

package terrain

func markSolid(signs []uint32, values []float32, level float32) bool {
	return markSolidPortable(signs, values, 0, level)
}

func writeCells(room []uint32, _ int, cases []uint8, next *counters, table *[256]recipe) {
	writeCellsPortable(room, cases, next, table)
}

func hash(s *stretch, keys *[4]uint32) { hashPortable(s, keys) }

func addRow(values []float32, s *stretch, r *row) { addRowPortable(values, s, r) }
