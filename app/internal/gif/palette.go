package gif

import (
	"cmp"
	"math"
	"slices"
)

const (
	transparent = 255 // the palette's last place; those before it are colours
	cellBits    = 6   // for each channel, where colours are counted and looked up
	cellCount   = 1 << (3 * cellBits)
)

type rgb [3]uint8

// channelWeights follow the eye, which is keenest for green.
var channelWeights = [3]int{3, 4, 2}

func (c rgb) distance(to rgb) int {
	r, g, b := int(c[0])-int(to[0]), int(c[1])-int(to[1]), int(c[2])-int(to[2])
	return channelWeights[0]*r*r + channelWeights[1]*g*g + channelWeights[2]*b*b
}

func (c rgb) lighter(by int) rgb {
	for i, v := range c {
		c[i] = uint8(min(max(int(v)+by, 0), 255))
	}
	return c
}

func (c rgb) cell() int {
	const drop = 8 - cellBits
	return int(c[0]>>drop)<<(2*cellBits) | int(c[1]>>drop)<<cellBits | int(c[2]>>drop)
}

// palette is the colours that suit one picture.
type palette struct {
	colors [256]rgb
	used   int
	found  []uint8 // for each cell, one more than the place of its nearest colour, or zero until it is asked for
}

type shade struct {
	color  rgb
	weight float64
}

// cluster is shades that will share a colour.
type cluster struct {
	shades []shade
	mean   [3]float64
	widest int     // the channel in which they differ most
	spread float64 // their squared error in it
}

// newPalette splits the cluster with the greatest error until the palette is full.
func newPalette(pixels []rgb) *palette {
	cells := make([]shade, cellCount)
	for _, c := range pixels {
		cells[c.cell()] = shade{c, cells[c.cell()].weight + 1}
	}
	cells = slices.DeleteFunc(cells, func(s shade) bool { return s.weight == 0 })
	for i := range cells { // so that a small vivid thing isn't outvoted by the sky
		cells[i].weight = math.Pow(cells[i].weight, 0.7)
	}
	clusters := []cluster{newCluster(cells)}
	for len(clusters) < transparent {
		slices.SortFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		worst := clusters[0]
		if worst.spread < 0.01 {
			break
		}
		slices.SortFunc(worst.shades, func(a, b shade) int { return cmp.Compare(a.color[worst.widest], b.color[worst.widest]) })
		split := slices.IndexFunc(worst.shades, func(s shade) bool { return float64(s.color[worst.widest]) > worst.mean[worst.widest] })
		clusters[0] = newCluster(worst.shades[:split])
		clusters = append(clusters, newCluster(worst.shades[split:]))
	}
	p := &palette{used: len(clusters), found: make([]uint8, cellCount)}
	for i, c := range clusters {
		p.colors[i] = rgb{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5)}
	}
	return p
}

func newCluster(shades []shade) cluster {
	c := cluster{shades: shades}
	for channel, weight := range channelWeights {
		var total, sum, squares float64
		for _, s := range shades {
			v := float64(s.color[channel])
			total, sum, squares = total+s.weight, sum+s.weight*v, squares+s.weight*v*v
		}
		c.mean[channel] = sum / total
		if spread := float64(weight) * (squares - sum*sum/total); spread > c.spread {
			c.widest, c.spread = channel, spread
		}
	}
	return c
}

func (p *palette) nearest(c rgb) uint8 {
	found := &p.found[c.cell()]
	if *found == 0 {
		least := math.MaxInt
		for i, candidate := range p.colors[:p.used] {
			if d := c.distance(candidate); d < least {
				least, *found = d, uint8(i+1)
			}
		}
	}
	return *found - 1
}

// misfits counts the pixels that the palette has nothing near.
func (p *palette) misfits(pixels []rgb) int {
	count := 0
	for _, c := range pixels {
		if c.distance(p.colors[p.nearest(c)]) > misfit {
			count++
		}
	}
	return count
}
