package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

const (
	canyonCell = 0.3

	gorgeWidth  = 19 // m from the middle of the floor to its walls
	narrowWidth = 9  // the same, at a bridge
	gorgeHeight = 13
	lean        = 0.13 // m that a cliff leans back for each metre up

	firstBridge = -16 // its z
	bridgeEvery = 70  // m
	bridgeReach = 4   // m from its middle to its sides, at the most
)

// Canyon winds along z for ever, between tiers of cliffs, with a natural bridge every 70 m. Its floor is near zero.
type Canyon struct {
	Seed      uint64
	Frequency float32 // of the buttresses in its walls, per metre
	Amplitude float32 // m: the unit of height of the cliffs above the gorge
}

// tierHeights are how far the top of each cliff is above the gorge's, in amplitudes. The last are mesas.
var tierHeights = [...]float32{0, 1.7, 4.4, 13}

// desert is sand and sage on red rock.
var desert = play.Palette{
	Layers: [terrain.MaxLayers]mgl32.Vec3{{0.43, 0.275, 0.13}, {0.22, 0.095, 0.045}},
	Strata: [6]mgl32.Vec3{{0.4, 0.15, 0.06}, {0.52, 0.33, 0.17}, {0.27, 0.085, 0.045}, {0.48, 0.22, 0.085}, {0.56, 0.43, 0.29}, {0.24, 0.125, 0.09}},
	Bed:    0.55, Scrub: mgl32.Vec3{0.115, 0.15, 0.045}, Tufts: 1,
}

// Settle stands a stage in the canyon, in place of any ground that it has.
func (c Canyon) Settle(on *stage.Stage) { on.SetGround(c.Def(), desert) }

// Def returns the canyon's terrain, with an arch near the origin.
func (c Canyon) Def() destruct.TerrainDef {
	return groundDef(field[cliffs]{canyon{c}, []Outcrop{Arch(mgl32.Vec3{-6, 4, 6}, 4.2)}}, canyonCell, desert)
}

// canyon is a relief.
type canyon struct{ Canyon }

// cliffs is a column of the canyon.
type cliffs struct {
	floor float32
	tiers [len(tierHeights)]struct {
		face float32 // m into the cliff, at a height of zero; negative before it
		top  float32
	}
	ledging float32 // how strongly the beds stand out, from 0 to 1

	across, along float32 // m from the middle of the nearest bridge
	span          float32 // the height of its underside there
}

func (c canyon) Heights() (low, high float32) {
	return -4, gorgeHeight + float32(tierHeights[len(tierHeights)-1]*c.Amplitude) + 12
}

// middle returns the x of the canyon's middle, which is straight near the origin.
func (c canyon) middle(z float32) float32 {
	wander := terrain.At(terrain.Noise{Seed: c.Seed, Frequency: 1.0 / 260, Octaves: 1}, mgl32.Vec3{0, 0, z})
	return float32(70 * wander * vec.Ramp(30, 330, mgl32.Abs(z)))
}

func (c canyon) Survey(columns []cliffs, xs []float32, z float32) {
	bridge := firstBridge + float32(bridgeEvery*float32(math.Round(float64((z-firstBridge)/bridgeEvery))))
	if bridge > 0 && bridge < bridgeEvery { // that one would stand behind the camera's home, and shade it
		bridge = firstBridge
	}
	middle, open := c.middle(z), vec.Ramp(3, 20, mgl32.Abs(z-bridge))
	span := 9.4 + float32(0.8*vec.Sin(bridge-firstBridge))
	bays, buttresses := noiseAlong(xs, z, c.Seed+1, 75, 2), noiseAlong(xs, z, c.Seed+2, 1/c.Frequency, 3)
	branches, swells := noiseAlong(xs, z, c.Seed+3, 800, 2), noiseAlong(xs, z, c.Seed+4, 45, 2)
	mesas := noiseAlong(xs, z, c.Seed+5, 420, 2)
	for i, x := range xs {
		across := x - middle
		fromHome := vec.Hypot(x, z-10)
		out := mgl32.Abs(across) - narrowWidth - float32(open*(gorgeWidth-narrowWidth+float32(12*bays[i]*vec.Ramp(20, 60, fromHome))))
		// Side canyons follow the lines along which a noise is zero. They narrow to nothing near home.
		out = min(out, float32(520*mgl32.Abs(branches[i]))-gorgeWidth+float32(300*vec.Ramp(260, 70, fromHome)))
		faces := [...]float32{
			out + float32(2.6*buttresses[i]),
			out - 17 + float32(15*bays[i]) - float32(3.5*buttresses[i]),
			out - 48 - float32(26*bays[i]) + float32(22*swells[i]) + float32(4*buttresses[i]),
			min(out-190, float32(260*mesas[i])-45) + float32(30*bays[i]) + float32(4*buttresses[i]),
		}
		scree := vec.Ramp(-7, 3, faces[0])
		col := &columns[i]
		*col = cliffs{
			floor: float32(0.7*swells[i]) + float32(0.25*buttresses[i]) + float32(3.2*scree*scree), ledging: 0.65 + float32(0.7*bays[i]),
			across: across, along: mgl32.Abs(z - bridge + float32(0.012*across*across) + float32(0.9*buttresses[i])), span: span,
		}
		for tier, height := range tierHeights {
			top := gorgeHeight + float32(height*c.Amplitude)
			col.tiers[tier].face, col.tiers[tier].top = faces[tier]-1+float32(lean*top), top+float32(2.2*swells[i])
			if tier < 2 { // its top rises into the scree at the foot of the next
				col.tiers[tier].top += float32(0.45 * mgl32.Clamp(faces[tier+1]+9, 0, 14))
			}
		}
	}
}

func (canyon) FillRow(values []float32, columns []cliffs, y float32) {
	// Soft beds are worn back, and hard ones stand out as ledges.
	worn := float32(0.42*vec.Sin(float32(1.15*y)+1)) + float32(0.14*vec.Sin(2.9*y))
	for i := range columns {
		col := &columns[i]
		wear, value := float32(worn*col.ledging), y-col.floor
		for _, tier := range &col.tiers {
			if before, over := float32(lean*y)+wear-tier.face, y-tier.top; before < value && over < value {
				value = min(value, blendMax(before, over, 0.9))
			}
		}
		if col.along-bridgeReach < value {
			value = min(value, col.bridge(y, wear))
		}
		values[i] = value
	}
}

// bridge is a fin of rock across the gorge, worn through from below. It is thinnest in the middle.
func (c *cliffs) bridge(y, wear float32) float32 {
	out := float32(c.across * c.across)
	faces := c.along - 1.5 - float32(0.012*min(out, 150)) + float32(0.5*wear)
	ends := mgl32.Abs(c.across) - gorgeWidth
	if ends > gorgeWidth { // it has no bearing on any surface there
		return max(faces, ends)
	}
	opening := float32(c.span * (1 - vec.Hypot(c.across/(narrowWidth+0.5), y/c.span)))
	return max(blendMax(blendMax(faces, opening, 0.9), y-c.span-2.5-float32(0.004*out), 0.7), ends)
}
