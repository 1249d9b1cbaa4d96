// Package masonry keeps a structure's bonds true to its meshes: it finds them, hands them on
// when a part is cut or broken, and says which of them a blade takes. It knows no world.
package masonry

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/statics/touch"
	"github.com/sunder/sunder/internal/surface/contact"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// Terrain is the foundation of a bond to the terrain. No block has it as its key.
const Terrain = 0

// Ground reports whether a point is in the terrain. It is nil where there is none.
type Ground func(geom.Vec) bool

// Block is a part or a foundation, posed in the coordinates of its structure.
type Block struct {
	Key        uint64
	Solid      *poly.Solid
	Pose       geom.Pose
	Mass       mesh.Mass
	Friction   float64
	Foundation bool
	Hole       *geom.Box  // in the solid's coordinates: if it is set, the block is the same as its parent outside it
	Nick       float64    // m³ that the hole took, if a bond that is far larger may ignore it
	Cut        geom.Plane // in the structure's coordinates: the cut that made it; with no normal if none did
}

// Centre returns the centre of mass.
func (b *Block) Centre() geom.Vec { return b.Pose.Apply(geom.From(b.Mass.Centre)) }

// Reach returns a box that holds all that a solid in a pose can touch.
func Reach(solid *poly.Solid, pose geom.Pose) geom.Box {
	return contact.Bounds(solid, pose).Padded(touch.Gap(solid))
}

func (b *Block) bounds() geom.Box { return Reach(b.Solid, b.Pose) }

func (b *Block) part() statics.Part {
	axes := b.Pose.Rotation.Mat()
	inertia := axes.Mul(geom.FromMat(b.Mass.Inertia)).Mul(axes.Transposed())
	return statics.Part{Key: b.Key, Mass: float64(b.Mass.Total), Centre: b.Centre(), Inertia: inertia}
}

// nears reports whether any of 27 points spread through the block's bounds, and a gap around them, is in the ground.
func (b *Block) nears(ground Ground, gap float64) bool {
	box := b.bounds().Padded(gap)
	for i := range 27 {
		if ground(box.Min.Add(box.Size().Mul(geom.V(float64(i%3), float64(i/3%3), float64(i/9))).Scale(0.5))) {
			return true
		}
	}
	return false
}

// Build bonds blocks wherever they touch each other or the ground, and sorts them into islands.
// The mortar's friction is ignored: each bond has that of its blocks.
func Build(blocks []Block, mortar statics.Mortar, ground Ground) []*statics.Island {
	s := site{island: new(statics.Island), ground: ground}
	for _, block := range blocks {
		s.add(block)
	}
	condition := statics.Intact
	if mortar.Tension == 0 && mortar.Shear == 0 {
		condition = statics.Cracked
	}
	mortars := map[float64]*statics.Mortar{}
	withFriction := func(friction float64) *statics.Mortar {
		if mortars[friction] == nil {
			mortar.Friction = friction
			mortars[friction] = new(mortar)
		}
		return mortars[friction]
	}
	for _, pair := range contact.Pairs(s.boxes) {
		a, b := int(pair[0]), int(pair[1])
		s.propose(joint{a: a, b: b, mortar: withFriction(math.Sqrt(blocks[a].Friction * blocks[b].Friction)), condition: condition})
	}
	for i := range blocks {
		if ground != nil && blocks[i].nears(ground, 0) {
			s.propose(joint{a: i, b: onTerrain, mortar: withFriction(blocks[i].Friction), condition: condition})
		}
	}
	s.bond()
	return statics.Split(s.island.Parts, s.island.Bonds)
}

// Merge returns a copy of several islands as one, which is not connected. It collapses at the pace of the largest.
func Merge(islands []*statics.Island) *statics.Island {
	if len(islands) == 0 {
		return &statics.Island{Grounded: true}
	}
	largest := 0
	for i, island := range islands {
		if len(island.Parts) > len(islands[largest].Parts) {
			largest = i
		}
	}
	merged := islands[largest].Clone()
	for i, island := range islands {
		if i == largest {
			continue
		}
		offset := int32(len(merged.Parts))
		merged.Parts = append(merged.Parts, island.Parts...)
		for _, bond := range island.Bonds {
			bond.A += offset
			if bond.B != statics.Ground {
				bond.B += offset
			}
			merged.Bonds = append(merged.Bonds, bond)
		}
	}
	return merged
}

// onTerrain stands in a joint for the block that the terrain doesn't have.
const onTerrain = -1

// joint is two blocks of a site that may touch, and how they are bonded if they do.
type joint struct {
	a, b      int
	mortar    *statics.Mortar
	condition statics.Condition
	siblings  bool // pieces of one mesh, which can't overlap
}

// site is blocks that are being bonded into an island.
type site struct {
	island *statics.Island
	ground Ground
	blocks []Block
	boxes  []geom.Box
	parts  []int32 // for each block: its index in the island, or statics.Ground for a foundation
	joints []joint
}

// add brings in a block that the island lacks, and returns its index in the site.
func (s *site) add(block Block) int {
	if block.Foundation {
		return s.include(block, statics.Ground)
	}
	s.island.Parts = append(s.island.Parts, block.part())
	return s.include(block, int32(len(s.island.Parts)-1))
}

func (s *site) include(block Block, part int32) int {
	s.blocks = append(s.blocks, block)
	s.boxes = append(s.boxes, block.bounds())
	s.parts = append(s.parts, part)
	return len(s.blocks) - 1
}

// propose keeps a joint if its blocks are near, and one is a part. That one comes first.
func (s *site) propose(j joint) {
	if j.b != onTerrain && s.blocks[j.a].Foundation {
		j.a, j.b = j.b, j.a
	}
	if s.blocks[j.a].Foundation || j.b == onTerrain && s.ground == nil {
		return
	}
	if j.b == onTerrain || s.boxes[j.a].Padded(j.mortar.Reach).Overlaps(s.boxes[j.b]) {
		s.joints = append(s.joints, j)
	}
}

// bond adds a bond to the island for each section of each joint, on all cores.
func (s *site) bond() {
	surfaces := s.surfaces()
	sections := make([][]*statics.Section, len(s.joints))
	task.For(len(s.joints), func(i int) {
		j := s.joints[i]
		gap := touch.Gap(s.blocks[j.a].Solid)
		switch {
		case j.b == onTerrain:
			sections[i] = touch.Buried(surfaces[j.a], s.ground, max(gap, j.mortar.Reach))
		case j.siblings:
			sections[i] = touch.Facing(surfaces[j.a], surfaces[j.b], min(gap, touch.Gap(s.blocks[j.b].Solid)))
		default:
			sections[i] = touch.Between(surfaces[j.a], surfaces[j.b], min(gap, touch.Gap(s.blocks[j.b].Solid)))
		}
		if len(sections[i]) == 0 && j.b != onTerrain && j.mortar.Reach > 0 {
			sections[i] = touch.Tie(surfaces[j.a], surfaces[j.b], j.mortar.Reach)
		}
	})
	for i, j := range s.joints {
		bond := statics.Bond{A: s.parts[j.a], B: statics.Ground, Mortar: j.mortar, Condition: j.condition}
		if j.b != onTerrain {
			bond.B = s.parts[j.b]
			if bond.B == statics.Ground {
				bond.Foundation = s.blocks[j.b].Key
			}
		}
		for _, bond.Section = range sections[i] {
			s.island.Bonds = append(s.island.Bonds, bond)
		}
	}
}

// surfaces poses only the faces that the joints can reach, since a foundation may be a whole level.
func (s *site) surfaces() []*contact.Posed {
	regions := slices.Repeat([]geom.Box{geom.EmptyBox()}, len(s.blocks))
	for _, j := range s.joints {
		if j.b == onTerrain {
			regions[j.a] = regions[j.a].Union(s.boxes[j.a])
			continue
		}
		regions[j.a] = regions[j.a].Union(s.boxes[j.b].Padded(j.mortar.Reach))
		regions[j.b] = regions[j.b].Union(s.boxes[j.a].Padded(j.mortar.Reach))
	}
	surfaces := make([]*contact.Posed, len(s.blocks))
	task.For(len(s.blocks), func(i int) {
		const fewFaces = 64 // a block with no more is posed whole, so that it can be known for convex
		block, region := &s.blocks[i], regions[i]
		if region == geom.EmptyBox() {
			return
		}
		faces, _ := block.Solid.Counts()
		if faces <= fewFaces {
			region = s.boxes[i]
		}
		surfaces[i] = contact.NewPosed(block.Solid, block.Pose, region)
	})
	return surfaces
}
