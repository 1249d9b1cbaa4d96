package sound

// rifle is a supersonic crack, a short bark and its echo, and the bolt.
func (c *composer) rifle() {
	c.loudness = 0.32
	c.hiss(band{level: 0.8, from: 5500, to: 2500, sharpness: 0.4, decay: 0.007})
	c.hiss(band{level: 0.6, from: c.between(1000, 1250), to: 350, decay: 0.03})
	c.hiss(band{level: 0.06, from: 900, to: 300, attack: 0.03, decay: 0.22})
	c.tone(0.8, 170, 0.03, -12)
	c.delay = 0.045
	c.ring(latch(), 0.05, 0.08)
}

// shotgun is a broad boom, and later the gun as it is opened and shut.
func (c *composer) shotgun() {
	c.loudness = 0.42
	c.hiss(band{level: 0.6, from: 3200, to: 1200, sharpness: 0.4, decay: 0.016})
	c.hiss(band{level: 0.7, from: 620, to: 120, decay: 0.08})
	c.hiss(band{level: 0.08, from: 500, to: 150, attack: 0.04, decay: 0.35})
	c.tone(1, 105, 0.08, -5)
	c.delay = 0.38
	c.clicks(0.13, 0.12)
}

// latch is steel that a hand holds, and so damps.
func latch() timbre {
	t := timbreOf("steel")
	t.damping = 130
	return t
}

// clicks sounds two of a latch, some seconds apart.
func (c *composer) clicks(level, apart float64) {
	for _, size := range []float64{0.07, 0.11} {
		c.ring(latch(), size, level)
		c.hiss(band{level: level / 2, from: 3500, decay: 0.006})
		c.delay += apart
	}
}

func (c *composer) wield() {
	c.loudness = 0.1
	c.clicks(0.7, 0.07)
}

func (c *composer) swing() {
	c.loudness = 0.08
	c.delay = 0.1 // while it is drawn back
	c.hiss(band{level: 1, from: 250, to: c.between(600, 750), sharpness: 1.8, attack: 0.11, decay: 0.04})
}

func (c *composer) thud() {
	c.tone(1, 95, 0.06, -6)
	c.hiss(band{level: 0.5, from: 450, to: 130, decay: 0.035})
}

func (c *composer) beep() {
	c.loudness = 0.1
	c.tone(1, 2350, 0.04, 0)
}

// torch swells and fades over the time until the next, so that they join up.
func (c *composer) torch() {
	c.loudness = 0.05
	c.hiss(band{level: 0.6, from: 4200, sharpness: 1.2, attack: 0.06, decay: 0.08})
	c.hiss(band{level: 0.5, from: 380, attack: 0.06, decay: 0.08})
	c.hiss(band{level: 0.3, from: 7000, attack: 0.02, decay: 0.08, grains: 70})
}
