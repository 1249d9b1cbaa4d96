package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The words are singular, in lower case and with no accents. A pair of words is found by running them together.
// After English come German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Chinese and Japanese,
// but for any word that means something else in English.
var lists = []struct {
	class           Class
	material, words string
}{
	{substance, "glass", "glass glazing crystal glas verre vitre vidrio cristal vidro vetro szklo steklo стекло 玻璃 ガラス 硝子"},
	{substance, "wood", "wood wooden timber lumber plank plywood hardwood softwood driftwood firewood ironwood bark bamboo wicker cork parquet " +
		"holz bois madera madeira legno hout drewno drevo derevo дерево доски 木"},
	{substance, "steel", "steel metal iron chrome aluminium aluminum brass titanium stainless zinc pewter " +
		"stahl eisen chrom kupfer metall acier fer acero hierro ferro acciaio metallo metaal staal ijzer stal металл сталь железо 金属 铁 鉄 钢"},
	{substance, "stone", "stone rock marble granite basalt sandstone limestone cobblestone cobble flagstone masonry boulder pebble " +
		"stein marmor fels pierre marbre roche piedra roca marmol pedra rocha pietra marmo roccia steen kamien kamen камень мрамор 石 岩"},
	{substance, "brick", "brick brickwork ziegel backstein brique ladrillo tijolo mattone mattoni baksteen cegla kirpich кирпич 砖 レンガ 煉瓦"},
	{substance, "concrete", "concrete cement asphalt tarmac beton hormigon concreto cemento cimento calcestruzzo бетон 混凝土 水泥 コンクリート"},
	{substance, "plaster", "plaster plastered stucco drywall gypsum adobe daub whitewash " +
		"putz gips platre crepi enduit yeso reboco gesso intonaco tynk штукатурка 漆喰"},
	{substance, "rooftile", "rooftile shingle pantile dachziegel tuile ardoise teja telha tegola tegole dakpan dachowka черепица 瓦"},
	{substance, "thatch", "thatch thatched straw hay stroh chaume paille paja palha paglia riet солома 茅 藁"},
	{substance, "earth", "dirt soil mud gravel erde tierra земля"},
	{substance, "ceramic", "ceramic porcelain pottery clay terracotta stoneware earthenware " +
		"keramik porzellan ceramique porcelaine ceramica porcelana porcellana керамика 陶 瓷"},
	{substance, "plastic", "plastic pvc acrylic plexiglass fiberglass fibreglass vinyl nylon plastik kunststoff plastique plastico plastica пластик 塑料 プラスチック"},
	{substance, "rubber", "rubber gummi caoutchouc goma borracha gomma резина 橡胶 ゴム"},
	{substance, "cloth", "cloth fabric textile linen cotton wool silk velvet denim burlap leather upholstery rope " +
		"stoff leder tissu cuir tela cuero tecido couro tessuto stoffa ткань кожа 布"},
	{substance, "paper", "paper cardboard parchment papier pappe papel бумага 纸 紙"},
	{substance, "foliage", "foliage leaf leaves ivy laub blatter feuille feuillage hoja folha foglia foglie листва листья 叶 葉"},
	{substance, "ice", "ice icicle eis hielo gelo ghiaccio ijs лед 冰 氷"},
	{substance, "melon", "melon watermelon pumpkin"},

	{hint, "wood", "oak pine birch maple walnut mahogany teak cedar spruce beech kiefer fichte buche eiche chene roble"},
	{hint, "steel", "gold golden silver copper bronze tin rust"},
	{hint, "stone", "slate"},
	{hint, "earth", "sand"},

	{Fabric, "", "wall floor ceiling wand mauer boden mur pared muro parede piso стена пол 墙 壁"},
	{Fabric, "rooftile", "roof roofing dach toit toiture techo tejado telhado tetto dak крыша 屋顶 屋根"},
	{Fitting, "glass", "window pane windscreen windshield headlight taillight mirror bulb fenster fenetre ventana janela finestra окно 窗 窓"},
	{Fitting, "wood", "door frame beam rafter shutter sill board deck mast tur balken brett porte poutre planche puerta porta дверь 门"},
	{Fitting, "steel", "pipe hinge nail bolt chain grate railing antenna engine exhaust bumper rim axle blade carpaint"},
	{Fitting, "ceramic", "tile fliese carrelage azulejo плитка"},
	{Fitting, "cloth", "seat curtain awning sail carpet rug"},
	{Fitting, "", "trim handle stair step chimney column pillar arch balcony gate sign lamp lantern key battery interior"},
	{Wheel, "", "wheel roue rueda roda ruota колесо"},
	{Wheel, "rubber", "tyre tire reifen pneu"},

	{Prop, "wood", "crate barrel keg cask chest chair stool table desk bench shelf shelves bookcase bookshelf cabinet cupboard wardrobe bed " +
		"basket fence ladder pallet log stump branch trunk kiste fass stuhl tisch tonneau chaise barril silla mesa бочка ящик стол стул"},
	{Prop, "glass", "bottle jar flask flasche bouteille botella бутылка"},
	{Prop, "ceramic", "vase pot teapot jug mug cup bowl urn amphora toilet"},
	{Prop, "steel", "sword dagger knife anvil helmet coin cannon hydrant"},
	{Prop, "cloth", "banner flag sack pillow cushion mattress sofa couch blanket"},
	{Prop, "paper", "book scroll"},
	{Prop, "earth", "ground terrain grass lawn"},
	{Prop, "stone", "cliff mountain rubble gravestone tombstone obelisk fountain"},
	{Prop, "", "box block cube bridge road well pedestal"},
	{Plant, "wood", "tree baum arbre arbol"},
	{Plant, "foliage", "plant bush shrub hedge fern flower needle"},
	{Figure, "", "statue sculpture bust monument estatua statua статуя"},

	{Building, "plaster", "house home cottage building inn tavern shop store villa mansion manor farmhouse townhouse bakery blacksmith hotel school room " +
		"windmill mill haus gebaude maison batiment casa edificio huis дом здание 房 家"},
	{Building, "wood", "hut cabin shed barn shack stable sawmill gazebo pavilion kiosk outhouse hutte cabane изба"},
	{Building, "stone", "castle tower watchtower church chapel cathedral temple fort fortress palace barracks burg turm kirche chateau eglise castillo torre iglesia замок башня"},
	{Building, "concrete", "skyscraper apartment office warehouse factory garage hospital station bunker"},
	{Building, "steel", "hangar silo"},
	{Building, "glass", "greenhouse"},
	{Building, "cloth", "tent"},
	{Vehicle, "steel", "vehicle car truck lorry van bus taxi sedan suv hatchback jeep ambulance firetruck tractor trailer caravan train tram locomotive " +
		"aeroplane airplane aircraft helicopter spaceship fahrzeug voiture camion coche carro машина автомобиль 车 車"},
	{Vehicle, "cloth", "balloon airship"},
	{Vehicle, "wood", "cart wagon carriage boat ship"},

	{filler, "", "old new dark light small big large side mat material tex texture mesh red green blue white black grey gray brown yellow " +
		// These only look like substances.
		"glasses steelblue steelgrey steelgray slategrey slategray slateblue icecream iceblue ironman goldleaf sandpaper wallpaper tablecloth"},
}

// lumps are the substances that are things too.
var lumps = strings.Fields("rock boulder pebble fels roche roca rocha roccia 岩")

var vocabulary, unspaced = index()

// index returns the words by their spelling, and apart from those the ones in scripts that have no gaps.
func index() (spaced map[string]entry, unspaced []entry) {
	spaced = map[string]entry{}
	for _, list := range lists {
		for _, word := range strings.Fields(list.words) {
			e := entry{word, list.material, list.class}
			if first, _ := utf8.DecodeRuneInString(word); unicode.In(first, unicode.Han, unicode.Katakana) {
				unspaced = append(unspaced, e)
			} else {
				spaced[word] = e
			}
		}
	}
	return spaced, unspaced
}
