package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/slicer"
)

// rollback is how many steps a game can take back.
const rollback = 15

// A command is all that one player tells the others.
type command struct {
	Step   int // that it comes before
	Player string
	Action string // "cut", level with the point, or "blast"
	Point  mgl32.Vec3
}

func (c command) do(world *destruct.World) error {
	if c.Action == "cut" {
		return world.Cut(slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}, Offset: c.Point.Y()})
	}
	return world.Explode(c.Point, 20_000)
}

// A game is one process's copy of the shared world.
type game struct {
	world    *destruct.World
	step     int                        // the next to take
	commands map[int][]command          // by step
	before   map[int]*destruct.Snapshot // the world before each recent step
}

func newGame(world *destruct.World) *game {
	return &game{world: world, commands: map[int][]command{}, before: map[int]*destruct.Snapshot{}}
}

// hear takes commands from any player. If one is late, the game goes back to its step.
func (g *game) hear(commands ...command) error {
	for _, c := range commands {
		if c.Step < g.step {
			log.Printf("the %s's %s for step %d came at step %d: rolling back", c.Player, c.Action, c.Step, g.step)
			if err := g.rewind(c.Step); err != nil {
				return err
			}
		}
		g.commands[c.Step] = append(g.commands[c.Step], c)
		// Every game must do them in one order, whichever came first.
		slices.SortStableFunc(g.commands[c.Step], func(a, b command) int { return cmp.Compare(a.Player, b.Player) })
	}
	return nil
}

func (g *game) rewind(step int) error {
	if g.before[step] == nil {
		return fmt.Errorf("step %d is too long ago to go back to", step)
	}
	g.step = step
	return g.world.Restore(g.before[step])
}

// playTo takes steps until it comes to one. After a rewind, that plays the past again.
func (g *game) playTo(step int) error {
	for ; g.step < step; g.step++ {
		g.before[g.step] = g.world.Snapshot()
		for _, c := range g.commands[g.step] {
			if err := c.do(g.world); err != nil {
				return err
			}
		}
		g.world.Step(1.0 / 60)
		delete(g.before, g.step-rollback)
		delete(g.commands, g.step-rollback)
	}
	return nil
}

// A welcome is what a newcomer needs: a save that no late command can change, and the commands since.
type welcome struct {
	Step     int
	Save     []byte
	Commands map[int][]command
}

func (g *game) welcome() (welcome, error) {
	var save bytes.Buffer
	if err := g.rewind(max(g.step-rollback, 0)); err != nil {
		return welcome{}, err
	}
	err := g.world.Save(&save)
	return welcome{g.step, save.Bytes(), g.commands}, err
}

func (w welcome) join() (*game, error) {
	world, err := destruct.Load(bytes.NewReader(w.Save), nil)
	if err != nil {
		return nil, err
	}
	g := newGame(world)
	g.step = w.Step
	maps.Copy(g.commands, w.Commands)
	return g, nil
}

// differences names the systems in which another game's world is not as this one is.
func (g *game) differences(theirs map[string]uint64) (systems []string) {
	for system, hash := range g.world.Hashes() {
		if theirs[system] != hash {
			systems = append(systems, system)
		}
	}
	return systems
}
