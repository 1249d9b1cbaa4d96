package input

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// Picker is the list of scenes to choose from. While it is open it takes the keys and the buttons.
type Picker struct {
	Open bool
	Row  int // among [scene.Names]

	Corner, Size mgl32.Vec2 // of all its rows, in pixels; whoever draws them sets these
}

// rowAt returns the row under a pixel, and whether there is one.
func (p *Picker) rowAt(pixel mgl32.Vec2) (int, bool) {
	in := pixel.Sub(p.Corner)
	if !p.Open || min(in[0], in[1]) < 0 || in[0] >= p.Size[0] || in[1] >= p.Size[1] {
		return 0, false
	}
	rows := len(scene.Names())
	return min(int(in[1]/p.Size[1]*float32(rows)), rows-1), true
}

func (p *Picker) hover(pixel mgl32.Vec2) {
	if row, over := p.rowAt(pixel); over {
		p.Row = row
	}
}

func openPicker(c *Controls, _ Key) {
	if c.frame.Solo || c.Watching {
		return
	}
	c.Sheathe()
	c.ShowsHelp = false
	c.Picker.Open = true
	c.Picker.Row = max(slices.Index(scene.Names(), c.frame.Scene), 0)
}

func (c *Controls) pickByKey(k Key, repeated bool) {
	p, rows := &c.Picker, len(scene.Names())
	switch {
	case k == keyDown || k == keyTab:
		p.Row = (p.Row + 1) % rows
	case k == keyUp:
		p.Row = (p.Row + rows - 1) % rows
	case repeated: // the Enter that opened it is still down
	case k == keyEnter:
		c.pick(p.Row)
	case k >= '1' && k <= '9' && int(k-'1') < rows:
		c.pick(int(k - '1'))
	case k == '0' && rows >= 10:
		c.pick(9)
	case k == keyEscape:
		p.Open = false
	}
}

// pickByPointer closes the picker with no choice if the pointer is outside it.
func (c *Controls) pickByPointer() {
	if row, over := c.Picker.rowAt(c.pointer); over {
		c.pick(row)
	}
	c.Picker.Open = false
}

func (c *Controls) pick(row int) {
	c.Picker.Open = false
	c.send(scene.Command{Action: scene.ChooseScene, Value: float32(row)})
}
