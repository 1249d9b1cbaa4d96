package sound

import "math"

// timbre is how a material sounds.
type timbre struct {
	pitch    float64    // Hz of the lowest mode of a piece 10 cm long
	ratios   [4]float64 // of the modes' pitches
	loss     float64    // a mode is damped by π times this times its pitch, per second
	damping  float64    // per second more, from what the piece touches
	hardness float64    // Hz above which a blow excites little
	knock    float64    // the level of the noise of a blow, beside its ring

	crackle float64 // Hz at the centre of the noise of a crack
	grains  float64 // per second in that noise
	wet     bool    // it bursts into drops, and not shards
}

// timbreOf goes by the name of a fracture material. Any other sounds as stone.
func timbreOf(material string) timbre {
	plate := [4]float64{1, 1.59, 2.33, 3.62}
	bar := [4]float64{1, 2.76, 5.40, 8.93}
	lump := [4]float64{1, 1.37, 1.84, 2.45}
	switch material {
	case "glass":
		return timbre{pitch: 3400, ratios: plate, loss: 0.0009, damping: 8, hardness: 12000, knock: 0.25, crackle: 6000, grains: 700}
	case "ceramic":
		return timbre{pitch: 2300, ratios: plate, loss: 0.004, damping: 15, hardness: 8000, knock: 0.4, crackle: 3200, grains: 400}
	case "ice":
		return timbre{pitch: 1900, ratios: lump, loss: 0.009, damping: 20, hardness: 7000, knock: 0.4, crackle: 4200, grains: 900}
	case "steel":
		return timbre{pitch: 1500, ratios: bar, loss: 0.0004, damping: 3.5, hardness: 9000, knock: 0.3, crackle: 3600, grains: 1500}
	case "wood":
		return timbre{pitch: 950, ratios: bar, loss: 0.022, damping: 22, hardness: 3000, knock: 0.45, crackle: 1600, grains: 160}
	case "melon":
		return timbre{pitch: 330, ratios: lump, loss: 0.05, damping: 25, hardness: 700, knock: 0.5, crackle: 1100, grains: 260, wet: true}
	case "flesh":
		return timbre{pitch: 280, ratios: lump, loss: 0.1, damping: 30, hardness: 500, knock: 0.6, crackle: 800, grains: 350, wet: true}
	case "brick":
		return timbre{pitch: 1200, ratios: lump, loss: 0.02, damping: 28, hardness: 3600, knock: 0.8, crackle: 1500, grains: 420}
	case "concrete":
		return timbre{pitch: 1100, ratios: lump, loss: 0.04, damping: 35, hardness: 3400, knock: 1, crackle: 1000, grains: 650}
	case "rooftile":
		return timbre{pitch: 1800, ratios: plate, loss: 0.008, damping: 22, hardness: 6000, knock: 0.5, crackle: 2500, grains: 350}
	case "plaster":
		return timbre{pitch: 700, ratios: plate, loss: 0.06, damping: 40, hardness: 2000, knock: 0.9, crackle: 1900, grains: 1100}
	case "plastic":
		return timbre{pitch: 850, ratios: plate, loss: 0.03, damping: 30, hardness: 4500, knock: 0.5, crackle: 2600, grains: 120}
	case "earth", "soil", "turf":
		return timbre{pitch: 300, ratios: lump, loss: 0.15, damping: 50, hardness: 900, knock: 1, crackle: 700, grains: 450}
	case "rubber":
		return timbre{pitch: 240, ratios: lump, loss: 0.04, damping: 20, hardness: 450, knock: 0.25, crackle: 600, grains: 90}
	case "cloth":
		return timbre{pitch: 200, ratios: lump, loss: 0.25, damping: 70, hardness: 600, knock: 0.5, crackle: 2200, grains: 1400}
	case "paper":
		return timbre{pitch: 480, ratios: plate, loss: 0.14, damping: 60, hardness: 2800, knock: 0.8, crackle: 3400, grains: 1200}
	case "thatch", "foliage": // a rustle, with hardly a note
		return timbre{pitch: 2600, ratios: lump, loss: 0.3, damping: 90, hardness: 7000, knock: 0.5, crackle: 4500, grains: 800}
	default:
		return timbre{pitch: 1400, ratios: lump, loss: 0.035, damping: 30, hardness: 4000, knock: 0.9, crackle: 1300, grains: 500}
	}
}

// pitchAt returns the lowest mode of a piece of some size. A true scale model's would go as 1/size,
// but large pieces are the thicker, and small speakers must be able to play them.
func (t *timbre) pitchAt(size float64) float64 {
	return min(max(t.pitch*math.Pow(0.1/size, 0.75), 50), 11000)
}
