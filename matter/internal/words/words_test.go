package words

import (
	"strings"
	"testing"

	"github.com/sunder/sunder/fracture"
)

func TestNamesAsArtistsWriteThem(t *testing.T) {
	for want, names := range map[string]string{
		"wood":     "OakWood.001|M_Wood_Planks|woodplanks|HDWoodMat|Wood_Window|WindowFrame|Silver_Birch|wall_doorway_door|Holzboden|Bois_Chêne|Дерево|木材|Roof_Wood",
		"brick":    "M_Brick_Wall|BRICKS|redbrick|Brick_Red|ladrillo|レンガ",
		"rooftile": "roofTiles|RoofTiles_Red|Roof_Red_Tiles|slate roof|Dachziegel|clay_roof|roof_window",
		"stone":    "Stone_Light|StoneBricks|Sandstone|bedrock|mármol|Steinmauer|marble statue",
		"glass":    "Windows|Fensterglas|mat_glass2|ガラス|bottle_A_green",
		"steel":    "Metal.002|rusty_iron|Gold|CarPaint|Métal",
		"cloth":    "Gold_Fabric|Carpet|leather-seat",
		"foliage":  "Oak_Leaves|Pine_Needles|house_plant",
		"plaster":  "Plâtre|stucco",
		"":         "Environment|Police|Hollywood|Spine|Street|Rocket|SteelBlue|Ice_Cream|Iron Man|Glasses|non_metal|MetallicRoughness|Strawberry|colormap|Material.001|wall_window|",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := Read(name).Material; got != want {
				t.Errorf("%q is of %q, want %q", name, got, want)
			}
		}
	}
}

func TestTheLastThingIsWhatANameIsFor(t *testing.T) {
	for name, want := range map[string]Class{
		"House_1": Building, "building-type-a": Building, "lighthouse": Building, "house_door": Fitting, "CesiumMilkTruck": Vehicle, "police_car": Vehicle,
		"cart_wheel": Wheel, "wheel-front-left": Wheel, "statue_of_a_car": Figure, "wall_window": Fabric, "Carrot": None, "Vanity": None,
	} {
		if got := Read(name).Class; got != want {
			t.Errorf("%q is of class %d, want %d", name, got, want)
		}
	}
}

func TestEveryWordIsListedOnceAndCanBeFound(t *testing.T) {
	seen := map[string]bool{}
	for _, list := range lists {
		if _, err := fracture.Named(list.material); err != nil && list.material != "" {
			t.Error(err)
		}
		for _, word := range strings.Fields(list.words) {
			if found := entries(word); seen[word] || len(found) == 0 || found[0].word != word {
				t.Errorf("%q is listed twice, or is read as %v", word, found)
			}
			seen[word] = true
		}
	}
}
