package draco

import (
	"encoding/binary"
	"math"
)

// How an attribute's values are stored.
const (
	storedPlain = iota
	storedAsIntegers
	storedQuantized
	storedAsNormals // two integers on an octahedron
)

// column is an attribute while it is decoded. Until it is spread over the points, its Data is by entry.
type column struct {
	Attribute
	order
	isPosition bool
	storage    int
	integers   []int32 // by entry
}

// group is attributes whose values are in the same order.
type group struct {
	table    *cornerTable
	byDegree bool
	columns  []column
}

func (d *decoder) attributes() {
	groups := make([]group, d.byte())
	if d.whole != nil {
		for i := range groups {
			groups[i] = d.group()
		}
	}
	for i := range groups {
		groups[i].columns = d.columns()
	}
	for _, g := range groups {
		if d.reserve(len(d.mesh.Indices), 16) {
			d.decodeGroup(g)
		}
	}
}

func (d *decoder) group() group {
	const byVertex, depthFirst, byDegree = 0, 0, 1
	seams, element, traversal := d.byte(), d.byte(), d.byte()
	switch {
	case traversal > byDegree:
		d.unknown("traversal", traversal)
	case element == byVertex:
		return group{table: d.whole, byDegree: traversal != depthFirst}
	case seams < len(d.seamed):
		return group{table: d.seamed[seams]}
	default:
		d.damaged("an attribute follows seams that do not exist")
	}
	return group{}
}

func (d *decoder) columns() []column {
	const position, leastBytes, bytesEach = 0, 6, 200
	count := d.count()
	if count > len(d.rest)/leastBytes {
		d.stop(errCutShort)
	}
	if !d.reserve(count, bytesEach) {
		return nil
	}
	columns := make([]column, count)
	for i := range columns {
		c := &columns[i]
		c.isPosition = d.byte() == position
		c.Attribute = Attribute{Type: Type(d.byte()), Width: d.byte(), Normalized: d.byte() != 0, ID: d.count()}
	}
	for i := range columns {
		c := &columns[i]
		c.storage = d.byte()
		fits := c.storage == storedPlain || c.storage == storedAsIntegers && c.Type <= Uint32 ||
			c.Type == Float32 && (c.storage == storedQuantized || c.storage == storedAsNormals && c.Width == 3)
		if !fits || c.Type < Int8 || c.Type > Bool || c.Width == 0 {
			d.damaged("the type of attribute %d does not suit the way that it is stored", c.ID)
		}
	}
	return columns
}

func (d *decoder) decodeGroup(g group) {
	var sequence order
	entries := d.mesh.Points
	if g.table != nil {
		sequence = walk(g.table, g.byDegree)
		entries = len(sequence.corners)
	}
	for i := range g.columns {
		c := &g.columns[i]
		c.order = sequence
		if !d.reserve(d.mesh.Points, c.Width*(4+2*c.Type.Size())) {
			return
		}
		if c.storage == storedPlain {
			c.Data = d.bytes(entries * c.Width * c.Type.Size())
			continue
		}
		d.integers(c, entries)
		if c.isPosition && c.Width == 3 && c.storage != storedAsNormals && d.positions == nil {
			d.positions = c
		}
	}
	for i := range g.columns {
		c := &g.columns[i]
		if d.fault == nil {
			d.restore(c)
		}
		if d.fault == nil {
			d.mesh.Attributes = append(d.mesh.Attributes, d.spread(c))
		}
	}
}

// integers reads what is left of each value after prediction, and adds the predictions back.
func (d *decoder) integers(c *column, entries int) {
	width, transform := c.Width, wrapTransform
	if c.storage == storedAsNormals {
		width, transform = 2, octahedronTransform
	}
	scheme := d.byte()
	if scheme != noPrediction {
		if stated := d.byte(); stated != transform {
			d.unknown("transform", stated)
		}
	}
	c.integers = make([]int32, entries*width)
	if coded := d.byte() != 0; coded {
		d.symbols(c.integers, width)
	} else if size := d.byte(); size > 4 {
		d.damaged("an integer has %d bytes", size)
	} else {
		for i := range c.integers {
			c.integers[i] = int32(d.unsigned(size))
		}
	}
	if scheme == noPrediction || transform == wrapTransform {
		for i, zigzag := range c.integers {
			c.integers[i] = int32(uint32(zigzag)>>1) ^ -(zigzag & 1)
		}
	}
	if scheme != noPrediction && d.fault == nil {
		d.predict(c, scheme)
	}
}

// restore turns integers into the attribute's own type.
func (d *decoder) restore(c *column) {
	switch c.storage {
	case storedAsIntegers:
		size := c.Type.Size()
		c.Data = make([]byte, 0, size*len(c.integers)+4)
		for _, value := range c.integers {
			c.Data = binary.LittleEndian.AppendUint32(c.Data, uint32(value))[:len(c.Data)+size]
		}
	case storedQuantized:
		d.dequantize(c)
	case storedAsNormals:
		surface := d.octahedron(d.byte())
		c.Data = make([]byte, 0, 6*len(c.integers))
		for i := 0; i < len(c.integers); i += 2 {
			for _, x := range surface.direction(c.integers[i], c.integers[i+1]) {
				c.Data = binary.LittleEndian.AppendUint32(c.Data, math.Float32bits(x))
			}
		}
	}
}

const mostBits = 30

func (d *decoder) dequantize(c *column) {
	least := make([]float32, c.Width)
	for i := range least {
		least[i] = d.float()
	}
	span, bits := d.float(), d.byte()
	if bits < 1 || bits > mostBits {
		d.damaged("it is quantised to %d bits", bits)
		return
	}
	step := span / float32(int32(1)<<bits-1)
	c.Data = make([]byte, 0, 4*len(c.integers))
	for at := 0; at < len(c.integers); at += c.Width {
		for i, from := range least {
			value := float32(float32(c.integers[at+i])*step) + from // the conversion forbids a fused multiply-add
			c.Data = binary.LittleEndian.AppendUint32(c.Data, math.Float32bits(value))
		}
	}
}

// spread gives each point the value of its entry.
func (d *decoder) spread(c *column) Attribute {
	spread := c.Attribute
	if c.table == nil {
		return spread
	}
	size, done := c.Width*c.Type.Size(), make([]bool, d.mesh.Points)
	spread.Data = make([]byte, size*d.mesh.Points)
	for corner, point := range d.mesh.Indices {
		if !done[point] {
			done[point] = true
			copy(spread.Data[size*int(point):][:size], c.Data[size*int(c.entries[corner]):])
		}
	}
	return spread
}
