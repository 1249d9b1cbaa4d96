// Lockstep shares one world among three processes on the loopback address. A host and a guest send each other only
// commands, one of which comes late and is rolled back for. A watcher joins from a save. It fails if their worlds differ.
package main

import (
	"log"
	"maps"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/examples/game/courtyard"
)

const (
	delay    = 3 // steps from giving a command to doing it, in which it crosses the network
	joinStep = 65
	lastStep = 150
)

// script stands in for the players. Lag is the steps for which the network holds a command up.
var script = []struct {
	command
	lag int
}{
	{command{10, "host", "cut", mgl32.Vec3{0, 1.1, 0}}, 0},
	{command{30, "guest", "blast", mgl32.Vec3{0.3, 0.5, -0.2}}, 0},
	{command{60, "guest", "cut", mgl32.Vec3{0, 0.3, 0}}, 10},
	{command{90, "host", "blast", mgl32.Vec3{1.3, 0.4, 0.8}}, 0},
	{command{90, "guest", "cut", mgl32.Vec3{0, 0.6, 0}}, 0},
}

func main() {
	role, address := "host", ""
	if len(os.Args) == 3 {
		role, address = os.Args[1], os.Args[2]
	}
	log.SetFlags(0)
	log.SetPrefix(role + ": ")
	switch role {
	case "guest":
		beGuest(dial(address))
	case "watcher":
		beWatcher(dial(address))
	default:
		beHost()
	}
}

// takeTurn trades a step's commands with the other player, takes the step, and returns the commands that were new.
// Each waits for the message that the other sent some steps ago, so neither can run ahead.
func takeTurn(g *game, player string, other link, step int) (news []command) {
	var sending []command
	for _, line := range script {
		if line.Player == player && line.Step == step+delay {
			news = append(news, line.command)
		}
		if line.Player == player && line.Step+line.lag == step+delay {
			sending = append(sending, line.command)
		}
	}
	other.send(sending)
	if step >= delay {
		news = append(news, receive[[]command](other)...)
	}
	check(g.hear(news...))
	check(g.playTo(step + 1))
	return news
}

func beHost() {
	g, guest := newGame(must(courtyard.New())), invite("guest")
	for step := range joinStep {
		takeTurn(g, "host", guest, step)
	}
	watcher := invite("watcher")
	watcher.send(must(g.welcome()))
	check(g.playTo(joinStep))
	for step := joinStep; step < lastStep; step++ {
		watcher.send(takeTurn(g, "host", guest, step))
	}
	finish(g, guest)
	for _, other := range []link{guest, watcher} {
		if systems := g.differences(receive[map[string]uint64](other)); systems != nil {
			log.Fatalf("the worlds differ in %q", systems)
		}
		check(other.process.Wait())
	}
	log.Print("all three worlds agree")
}

func beGuest(host link) {
	g := newGame(must(courtyard.New()))
	for step := range lastStep {
		takeTurn(g, "guest", host, step)
	}
	finish(g, host)
	host.send(maps.Collect(g.world.Hashes()))
}

func beWatcher(host link) {
	start := receive[welcome](host)
	g := must(start.join())
	log.Printf("joining at step %d, from a save of step %d in %d kB", joinStep, start.Step, len(start.Save)/1000)
	check(g.playTo(joinStep))
	for step := joinStep; step < lastStep; step++ {
		check(g.hear(receive[[]command](host)...))
		check(g.playTo(step + 1))
	}
	report(g)
	host.send(maps.Collect(g.world.Hashes()))
}

// finish takes the messages that are still on their way, which are for steps past the last.
func finish(g *game, other link) {
	for range delay {
		receive[[]command](other)
	}
	report(g)
}

func report(g *game) {
	log.Printf("step %d has %d bodies and the hash %016x", g.step, g.world.Stats().Bodies, g.world.Hash())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
