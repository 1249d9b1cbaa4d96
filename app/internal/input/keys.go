package input

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is a GLFW key code. Those of printable keys are the capitals, in ASCII, of a US keyboard.
type Key int

const (
	keyEscape     Key = 256
	keyEnter      Key = 257
	keyTab        Key = 258
	keyRight      Key = 262
	keyLeft       Key = 263
	keyDown       Key = 264
	keyUp         Key = 265
	keyF3         Key = 292
	keyF5         Key = 294
	keyF9         Key = 298
	keyF12        Key = 301
	keyLeftShift  Key = 340
	keyRightShift Key = 344

	keyJump Key = -2 // Space, when it is pressed on foot
)

// Modifiers are GLFW's bits for the keys that are held with another, or with a button.
type Modifiers int

const (
	modControl Modifiers = 2
	modAlt     Modifiers = 4
	modSuper   Modifiers = 8
)

// Button is a GLFW mouse button.
type Button int

const (
	leftButton Button = iota
	rightButton
	middleButton
)

const (
	movementKeys = "WASD"                      // they stay where they are, on any layout
	markedKeys   = "BCEFGHIJKLMNOPQRTUVXYZ[]." // they follow the marks on the keyboard
	spareKeys    = ",/;'-=\\`"                 // they have no use of their own
)

// Layout says which key of the player's keyboard stands for each of the game's. The zero value is a US keyboard.
type Layout struct {
	meanings map[Key]Key  // from a place on the keyboard to the game's key
	marks    map[Key]rune // from the game's key to what is printed on its place
	z        Key          // the place that is marked Z, even if that is a movement key
}

// NewLayout reads a keyboard's layout from the text that each place types.
//
// A letter goes to the key that is marked with it. If there is none, or that key is needed for
// movement, the letter stays in its US place, or failing that takes any that is free.
func NewLayout(typed func(place Key) string) Layout {
	l := Layout{meanings: map[Key]Key{}, marks: map[Key]rune{}}
	markAt := func(place Key) rune {
		mark, _ := utf8.DecodeRuneInString(typed(place))
		if !unicode.In(mark, unicode.Latin, unicode.Punct) && mark > unicode.MaxASCII {
			return rune(place) // keyboards for other scripts carry the US marks too
		}
		return unicode.ToUpper(mark)
	}
	free := []Key(nil)
	for _, place := range markedKeys + spareKeys + movementKeys {
		free = append(free, Key(place))
		l.meanings[Key(place)] = 0
		if markAt(Key(place)) == 'Z' {
			l.z = Key(place)
		}
	}
	assign := func(keys string, suits func(k, place Key) bool) {
		for _, char := range keys {
			k := Key(char)
			at := slices.IndexFunc(free, func(place Key) bool { return suits(k, place) })
			if l.marks[k] == 0 && at >= 0 {
				l.meanings[free[at]] = k
				l.marks[k] = markAt(free[at])
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	inPlace := func(k, place Key) bool { return place == k }
	assign(movementKeys, inPlace)
	assign(markedKeys, func(k, place Key) bool { return markAt(place) == rune(k) })
	assign(markedKeys, inPlace)
	assign(markedKeys, func(_, _ Key) bool { return true })
	return l
}

// meaning returns the game's key for a place on the keyboard. With Ctrl or Command, Z undoes wherever it is.
func (l Layout) meaning(place Key, mods Modifiers) Key {
	if place == l.z && mods&(modControl|modSuper) != 0 {
		return 'Z'
	}
	if k, printable := l.meanings[place]; printable {
		return k
	}
	return place
}

// Marked returns the marks on the player's keyboard for some of the game's keys, such as "WASD" or "[ ]".
// A key's name, such as "Shift", stays as it is.
func (l Layout) Marked(keys string) string {
	if keys != strings.ToUpper(keys) || strings.ContainsAny(keys, "0123456789") {
		return keys
	}
	return strings.Map(func(char rune) rune { return cmp.Or(l.marks[Key(char)], char) }, keys)
}
