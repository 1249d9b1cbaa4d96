//go:build cgo

package window

import (
	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/scene"
)

// origin is how a game began, for its record.
type origin struct {
	record.Start
	save []byte // that it went on from, or nil
}

// start returns the loop that the options ask for.
func (o Options) start() (*loop.Loop, origin, error) {
	from := origin{Start: record.Start{Seed: o.Config.Seed, Flags: o.Flags}}
	if o.Replay != nil {
		return o.Replay, from, nil
	}
	if o.Open != "" {
		world, save, err := loop.Read(o.Open, o.Record != "")
		if err != nil {
			return nil, from, err
		}
		game := loop.New(world)
		game.Send(scene.Command{Action: scene.LetGo})
		from.Scene, from.save = "cell", save // which is quick to build, and is left before the first step
		return game, from, nil
	}
	for _, path := range o.Models {
		model, file, err := o.load(path)
		if err != nil {
			return nil, from, err
		}
		o.Config.Models, from.Models = append(o.Config.Models, model), append(from.Models, file)
	}
	world, err := scene.New(o.Config)
	if err != nil {
		return nil, from, err
	}
	game := loop.New(world)
	from.Scene = game.Latest().Frame.Scene
	return game, from, nil
}

func (from origin) record(game *loop.Loop, path string) (err error) {
	game.Recorder, err = record.Create(path, from.Start)
	if err != nil || from.save == nil {
		return err
	}
	return game.Recorder.Load(0, from.save)
}
