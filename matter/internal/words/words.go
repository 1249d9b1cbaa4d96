// Package words reads what the name of a material, an object or a file says that a thing is.
//
// It goes by whole words, so that there is no ice in "Office" and no iron in "Environment".
package words

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Class is the sort of thing that a word names.
type Class uint8

// The classes.
const (
	None      Class = iota
	Fitting         // a part of something larger, such as a door
	Fabric          // a wall, a floor or a roof, whose name may go on to list its fittings, as in "wall_window"
	Wheel           // a fitting that only vehicles have
	Prop            // a thing by itself, which has no room inside
	Plant           // a prop that is wood or leaves
	Figure          // a statue or a creature, whatever else its name says
	Building        // it has rooms
	Vehicle         // so has this
	hint            // a substance that may be just a colour or a tree, such as gold or oak
	substance       // what something is made of
	filler          // a word that says nothing, but may be run together with one that does
)

// Meaning is what a name says.
type Meaning struct {
	Material string // a built-in one's name, or empty
	Word     string // that says so
	Certain  bool   // that word is a substance, and not a thing that is usually made of it
	Class    Class  // of the thing that the name is for
	Thing    string // the word for that
}

type entry struct {
	word, material string
	class          Class
}

// Read returns what a name says. The first substance in it is the material, as in "Stone_Bricks", and the last thing is
// what it is for, as in "house_door".
func Read(name string) Meaning {
	var made, thing entry
	roofed := false
	for _, e := range entries(name) {
		roofed = roofed || e.material == "rooftile"
		switch {
		case (e.class == substance || e.class == hint) && made.class != substance:
			made = e
		case e.class >= hint, thing.class == Figure:
		case thing.class != Fabric || e.word == "door" || e.class == Figure:
			thing = e
		}
	}
	m := Meaning{Material: thing.material, Word: thing.word, Class: thing.class, Thing: thing.word}
	if made.class != None && (made.class == substance || thing.material != "foliage") {
		m.Material, m.Word, m.Certain = made.material, made.word, true
	}
	if thing.class == None && slices.Contains(lumps, made.word) {
		m.Class, m.Thing = Prop, made.word
	}
	if roofed && (m.Material == "ceramic" || m.Word == "slate") {
		m.Material = "rooftile"
	}
	return m
}

// entries returns the known words of a name, in order.
func entries(name string) (found []entry) {
	all := split(name)
	for i := 0; i < len(all); i++ {
		if all[i] == "no" || all[i] == "non" || all[i] == "without" {
			i++
			continue
		}
		if i+1 < len(all) {
			if pair, known := lookUp(all[i] + all[i+1]); known {
				found = append(found, pair)
				i++
				continue
			}
		}
		found = append(found, compound(all[i])...)
	}
	return found
}

// compound finds a word, or the two that it is run together from, as in "brickwall".
func compound(word string) (found []entry) {
	const shortest, longest = 3, 40
	if whole, known := lookUp(word); known {
		return []entry{whole}
	}
	for cut := shortest; cut <= len(word)-shortest && len(word) <= longest; cut++ {
		first, firstKnown := lookUp(word[:cut])
		second, secondKnown := lookUp(word[cut:])
		if firstKnown && secondKnown {
			return []entry{first, second}
		}
	}
	// Chinese and Japanese put no gaps between words.
	for _, e := range unspaced {
		if strings.Contains(word, e.word) {
			found = append(found, e)
		}
	}
	return found
}

func lookUp(word string) (entry, bool) {
	for _, plural := range [...]string{"", "s", "es"} {
		if stem, ends := strings.CutSuffix(word, plural); ends {
			if e, known := vocabulary[stem]; known {
				return e, true
			}
		}
	}
	return entry{}, false
}

// split parts a name at all that is no letter, and where its case changes, as in "M_HDOakWood". The words are in lower case, with no accents.
func split(name string) []string {
	const longest = 256
	letters := slices.DeleteFunc([]rune(norm.NFD.String(name[:min(len(name), longest)])), isAccent)
	var spaced []rune
	for i, r := range letters {
		afterLower := i > 0 && unicode.IsLower(letters[i-1])
		beforeLower := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if unicode.IsUpper(r) && (afterLower || beforeLower) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(norm.NFC.String(string(spaced)), func(r rune) bool { return !unicode.IsLetter(r) })
}

// isAccent leaves alone the marks that voice Japanese syllables.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }
