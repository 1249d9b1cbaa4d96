package play

// Weapon is what the player has in hand. Records and saves hold its number.
type Weapon uint8

// The weapons.
const (
	Blade Weapon = iota
	Rifle
	Shotgun
	Sledgehammer
	BreachingCharge
	Torch

	// Weapons is how many there are.
	Weapons
)

// String returns the weapon's name, such as "rifle".
func (w Weapon) String() string {
	return [Weapons]string{"blade", "rifle", "shotgun", "sledgehammer", "breaching charge", "torch"}[w%Weapons]
}

// Held is what a walker sees in their own hands. It moves with the view, so it is in
// the view's coordinates: x to the right, y up, and z backwards from the eye.
type Held struct {
	Piece     Piece
	Particles []Particle
}
