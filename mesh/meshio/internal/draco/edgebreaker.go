package draco

import "slices"

// Edgebreaker (Rossignac 1999) gives each face a symbol for how it meets those before it. They are
// decoded last first, so each adds a face at an open edge: the gate (Isenburg and Snoeyink 2001).
const (
	symbolC = iota // it closes the fan of a vertex
	symbolS        // it joins two gates
	symbolL        // it adds a vertex, and leaves the gate on one side
	symbolR        // or on the other
	symbolE        // it starts a new patch
)

// The valence coding keeps apart the symbols that follow each valence, within these bounds.
const leastValence, mostValence = 2, 7

// split is an edge of a face that a later symbol S joins, as where a handle closes. Faces are numbered as they are decoded.
type split struct {
	face, joiner int
	onRight      bool
}

// builder grows a corner table, a face at a time.
type builder struct {
	cornerTable
	faces   int32
	gates   []int32       // the corners opposite them; the last is in use
	waiting map[int]int32 // the gates of splits, by the face that will join them
	valence []int32       // by vertex
	mergers []int32       // the vertices that have been merged with others, in order
	merged  []int32       // by vertex: itself, or one that it was merged with
}

func (d *decoder) edgebreaker() {
	const bytesPerFace, bytesPerSeamedFace = 100, 36
	coding := d.byte()
	vertices, faces, seamed, symbols, joins := d.count(), d.count(), d.byte(), d.count(), d.count()
	// A face with no symbol closes a patch of at least three.
	if faces > maxFaces || symbols > faces || faces-symbols > symbols/3 || vertices > 3*faces || joins > symbols {
		d.damaged("its counts of %d vertices, %d faces and %d symbols don't agree", vertices, faces, symbols)
	}
	if !d.reserve(faces, bytesPerFace+bytesPerSeamedFace*seamed) {
		return
	}
	splits := d.splits(symbols)
	source := symbolSource{coding: coding}
	source.readPlain(d)
	closers, seams := d.flags(), make([]flags, seamed)
	for i := range seams {
		seams[i] = d.flags()
	}
	source.readByValence(d, symbols)
	if d.fault != nil {
		return
	}
	b := &builder{waiting: map[int]int32{}}
	b.vertex, b.opposite = make([]int32, 3*faces), slices.Repeat([]int32{none}, 3*faces)
	if !b.addFaces(&source, symbols, splits) || !b.closePatches(closers) || !b.finish() {
		d.damaged("its faces don't fit together")
		return
	}
	d.whole = &b.cornerTable
	if seamed == 0 {
		d.mesh.Indices, d.mesh.Points = b.compacted()
		return
	}
	for _, edges := range seams {
		d.seamed = append(d.seamed, b.cutAlong(edges))
	}
	d.mesh.Indices, d.mesh.Points = b.points(d.seamed)
}

// splits returns them with the first to be needed last.
func (d *decoder) splits(symbols int) []split {
	count := d.count()
	if count > len(d.rest)/2 {
		d.stop(errCutShort)
		return nil
	}
	splits, face := make([]split, count), symbols-1
	for i := range splits {
		face -= d.count()
		ahead := d.count()
		if face < 0 || ahead >= symbols-face {
			d.damaged("a split is at a face that does not exist")
			return nil
		}
		splits[i] = split{face: face, joiner: face + ahead}
	}
	sides := bitReader{bytes: d.bytes((count + 7) / 8)}
	for i := range splits {
		splits[i].onRight = sides.read(1) == 1
	}
	return splits
}

// symbolSource gives symbols from plain bits, or from a list for each valence of the gate's vertex.
type symbolSource struct {
	coding    int
	plain     bitReader
	byValence [mostValence - leastValence + 1][]int32
}

const plainCoding, valenceCoding = 0, 2

func (s *symbolSource) readPlain(d *decoder) {
	if s.coding == plainCoding {
		s.plain.bytes = d.bytes(d.count())
	} else if s.coding != valenceCoding {
		d.unknown("coding of faces", s.coding)
	}
}

func (s *symbolSource) readByValence(d *decoder, symbols int) {
	if s.coding != valenceCoding {
		return
	}
	for i := range s.byValence {
		count := d.count()
		if symbols -= count; symbols < 0 {
			d.damaged("it has more symbols than faces")
			return
		}
		s.byValence[i] = make([]int32, count)
		d.symbols(s.byValence[i], 1)
	}
}

// next returns none if the symbols have run out.
func (s *symbolSource) next(b *builder) int32 {
	switch {
	case s.coding == plainCoding && s.plain.read(1) == 0:
		return symbolC
	case s.coding == plainCoding:
		return symbolS + int32(s.plain.read(2))
	case b.faces == 0:
		return symbolE
	}
	valence := b.valence[b.vertexAt(3*b.faces-2)]
	list := &s.byValence[min(max(valence, leastValence), mostValence)-leastValence]
	if len(*list) == 0 {
		return none
	}
	return pop(list)
}

func pop(stack *[]int32) int32 {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// addFaces and the steps below it report whether the faces fit.
func (b *builder) addFaces(source *symbolSource, symbols int, splits []split) bool {
	for face := range symbols {
		corner, fits := 3*b.faces, false
		switch symbol := source.next(b); {
		case symbol == symbolE:
			fits = b.startPatch(corner)
		case len(b.gates) == 0:
		case symbol == symbolC:
			fits = b.closeFan(corner, pop(&b.gates))
		case symbol == symbolS:
			fits = b.joinGates(corner, pop(&b.gates))
		case symbol == symbolL:
			fits = b.addVertex(corner+1, pop(&b.gates))
		case symbol == symbolR:
			fits = b.addVertex(corner+2, pop(&b.gates))
		}
		if !fits {
			return false
		}
		b.gates = append(b.gates, corner)
		b.faces++
		for ; len(splits) > 0 && splits[len(splits)-1].face == face; splits = splits[:len(splits)-1] {
			if s := splits[len(splits)-1]; s.onRight {
				b.waiting[s.joiner] = corner + 1
			} else {
				b.waiting[s.joiner] = corner + 2
			}
		}
	}
	return true
}

// vertexAt follows mergers, and shortens their chains. Renumbering a fan at each merger could take quadratic time.
func (b *builder) vertexAt(corner int32) int32 {
	vertex := b.vertex[corner]
	for b.merged[vertex] != vertex {
		b.merged[vertex] = b.merged[b.merged[vertex]]
		vertex = b.merged[vertex]
	}
	return vertex
}

func (b *builder) newVertex(corner int32) {
	b.vertex[corner] = int32(len(b.leftmost))
	b.merged = append(b.merged, b.vertex[corner])
	b.leftmost = append(b.leftmost, corner)
	b.valence = append(b.valence, 2)
}

// glue makes a new face's corner opposite an earlier one, whose edge must be open.
func (b *builder) glue(corner, gate int32) bool {
	if b.opposite[gate] != none {
		return false
	}
	b.opposite[corner], b.opposite[gate] = gate, corner
	b.vertex[next(corner)], b.vertex[previous(corner)] = b.vertexAt(previous(gate)), b.vertexAt(next(gate))
	return true
}

// openEdge counts a new face's edge, opposite a corner, at both its vertices. It is the leftmost of one of them.
func (b *builder) openEdge(corner int32) {
	b.valence[b.vertex[next(corner)]]++
	b.valence[b.vertex[previous(corner)]]++
	b.leftmost[b.vertex[previous(corner)]] = previous(corner)
}

// gateBeyond returns the open edge that meets a gate at the vertex after its corner.
func (b *builder) gateBeyond(gate int32) int32 { return next(b.leftmost[b.vertexAt(next(gate))]) }

func (b *builder) startPatch(corner int32) bool {
	for i := range int32(3) {
		b.newVertex(corner + i)
	}
	return true
}

func (b *builder) addVertex(tip, gate int32) bool {
	if !b.glue(tip, gate) {
		return false
	}
	b.newVertex(tip)
	b.valence[b.vertex[next(tip)]]++
	b.valence[b.vertex[previous(tip)]]++
	b.leftmost[b.vertex[next(tip)]] = next(tip)
	return true
}

func (b *builder) closeFan(corner, gate int32) bool {
	if !b.glue(corner+2, b.gateBeyond(gate)) || !b.glue(corner+1, gate) {
		return false
	}
	b.openEdge(corner)
	return true
}

// joinGates makes one vertex of the two at which the gates meet.
func (b *builder) joinGates(corner, gate int32) bool {
	other, waits := b.waiting[int(b.faces)]
	if !waits && len(b.gates) == 0 {
		return false
	} else if !waits {
		other = pop(&b.gates)
	}
	kept, lost := b.vertexAt(previous(other)), b.vertexAt(next(gate))
	if kept == lost || !b.glue(corner+1, gate) || !b.glue(corner+2, other) {
		return false
	}
	b.openEdge(corner)
	b.valence[kept] += b.valence[lost]
	b.leftmost[kept], b.leftmost[lost] = b.leftmost[lost], none
	b.merged[lost] = kept
	b.mergers = append(b.mergers, lost)
	return true
}

// closePatches adds the last face of each patch that has no boundary. The encoder began from those.
func (b *builder) closePatches(closed flags) bool {
	for _, first := range slices.Backward(b.gates) {
		if !closed.next() {
			continue
		}
		corner, second := 3*b.faces, b.gateBeyond(first)
		third := b.gateBeyond(second)
		if int(corner) == len(b.vertex) || !b.glue(corner, first) || !b.glue(corner+1, second) || !b.glue(corner+2, third) {
			return false
		}
		b.faces++
	}
	return true
}

func (b *builder) finish() bool {
	if int(3*b.faces) != len(b.vertex) {
		return false
	}
	for corner := range b.vertex {
		b.vertex[corner] = b.vertexAt(int32(corner))
	}
	return b.sound()
}

// compacted returns points for a mesh with no seams. The last vertices take the numbers of those that were merged.
func (b *builder) compacted() (points []int32, count int) {
	points = slices.Clone(b.vertex)
	count = len(b.leftmost) - len(b.mergers)
	starts, last := slices.Clone(b.leftmost), int32(len(b.leftmost)-1)
	for _, gap := range b.mergers {
		for starts[last] == none {
			last--
		}
		if last > gap {
			starts[gap], starts[last] = starts[last], none
		}
	}
	for point, first := range starts[:count] {
		for c := range b.rightwards(first) {
			points[c] = int32(point)
		}
	}
	return points, count
}
