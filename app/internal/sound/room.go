package sound

// room adds a short, dull echo: four delay lines that feed each other through a Hadamard matrix (Jot and Chaigne, 1991).
type room struct {
	lines  [4][4096]float32
	dulled [4]float32
	now    uint
}

func (r *room) echo(b *block) {
	const (
		wet        = 0.1
		feedback   = 0.34 // the matrix doubles it
		brightness = 0.45
		length     = uint(len(r.lines[0]))
	)
	delays := [4]uint{1327, 1811, 2399, 3061} // frames; primes, so that echoes don't coincide
	for i := range b {
		for line, delay := range delays {
			r.dulled[line] = flushed(r.dulled[line] + brightness*(r.lines[line][(r.now-delay)%length]-r.dulled[line]))
		}
		w, x, y, z := r.dulled[0], r.dulled[1], r.dulled[2], r.dulled[3]
		for line, sum := range [4]float32{w + x + y + z, w - x + y - z, w + x - y - z, w - x - y + z} {
			r.lines[line][r.now%length] = b[i][line%2] + feedback*sum
		}
		r.now++
		b[i][0] += wet * (w - y)
		b[i][1] += wet * (x - z)
	}
}
