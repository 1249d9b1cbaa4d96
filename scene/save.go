package scene

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/player"
	"github.com/sunder/sunder/scene/internal/scenes"
	"github.com/sunder/sunder/scene/internal/stage"
)

// A save is its magic and its version, then a savedGame as JSON in gzip, then the
// models' meshes and then the world. Each of the last three has its own checksum.
const (
	saveMagic   = "\x89SUNDEMO"
	saveVersion = 1
	mostJSON    = 16 << 20 // bytes
	mostModels  = 1000
)

type savedGame struct {
	Scene   string
	Seed    uint64
	AsDrawn bool
	Matter  matter.Options `json:",omitzero"`
	Models  []savedModel
	View    *Camera

	Settings player.Settings
	Clock    clock
	Earlier  Stats
	Stage    stage.Saved
}

// IsSave reports whether a file is one for [Load], by its first eight bytes or more.
func IsSave(start []byte) bool {
	return bytes.HasPrefix(start, []byte(saveMagic)) || bytes.HasPrefix(start, []byte(destruct.SaveMagic))
}

// Save writes the whole game between steps, with its models, but not what there is to undo.
// The view, which may be nil, comes back in the frames of the game that is loaded.
func (w *World) Save(to io.Writer, view *Camera) error {
	models, art := packModels(w.config.Models)
	game := savedGame{
		Scene: w.stage.Name, Seed: w.config.Seed, AsDrawn: w.config.AsDrawn, Matter: w.config.Matter, Models: models, View: view,
		Settings: *w.settings, Clock: w.clock, Earlier: w.earlier,
	}
	var err error
	if game.Stage, err = w.stage.Save(); err != nil {
		return err
	}
	if err := game.write(to); err != nil {
		return err
	}
	if err := art.Save(to); err != nil {
		return err
	}
	return w.stage.World.Save(to)
}

func (g *savedGame) write(to io.Writer) error {
	text, err := json.Marshal(g)
	if err != nil {
		return err
	}
	if len(text) > mostJSON || len(g.Models) > mostModels {
		return fmt.Errorf("a save holds %d models and %d bytes of a scene's own state at most", mostModels, mostJSON)
	}
	return writeJSON(to, text)
}

func writeJSON(to io.Writer, text []byte) error {
	if _, err := to.Write(binary.LittleEndian.AppendUint32([]byte(saveMagic), saveVersion)); err != nil {
		return err
	}
	packer := gzip.NewWriter(to)
	if _, err := packer.Write(text); err != nil {
		return err
	}
	return packer.Close()
}

// Load returns a game that goes on exactly as the one from [World.Save] would. It builds the scene, which is slow, and is safe on any goroutine.
//
// It also opens a world that any game wrote with [destruct.World.Save], as [Config.World] would show it, unless that needs
// the game's own terrain field or assets. A save may come from a stranger: one that is cut off, altered or too large is an error.
func Load(from io.Reader) (*World, error) {
	file := bufio.NewReader(from)                                          // gzip then reads nothing past its own end
	if start, _ := file.Peek(len(saveMagic)); string(start) != saveMagic { // a failed read is met again
		world, err := stage.Saved{}.LoadWorld(file, destruct.TerrainDef{})
		if err != nil {
			return nil, err
		}
		return New(Config{World: world})
	}
	game, config, err := readGame(file)
	if err != nil {
		return nil, refusal(err)
	}
	if game.Scene == scenes.Own(nil, nil).Name {
		return game.resumeOwn(file)
	}
	w, err := game.resume(config)
	if err != nil {
		return nil, err
	}
	if w.stage.World, err = game.Stage.LoadWorld(file, w.stage.Ground); err != nil {
		return nil, err
	}
	return w, nil
}

func refusal(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it is cut off")
	}
	return fmt.Errorf("the save can't be loaded: %w", cause)
}

// readGame reads all that comes before the world, and returns the configuration that builds its scene.
func readGame(file *bufio.Reader) (*savedGame, Config, error) {
	text, err := readJSON(file)
	if err != nil {
		return nil, Config{}, err
	}
	game := new(savedGame)
	if err := json.Unmarshal(text, game); err != nil {
		return nil, Config{}, fmt.Errorf("it is damaged: %w", err)
	}
	art, err := destruct.LoadArt(file)
	if err != nil {
		return nil, Config{}, err
	}
	config := Config{Scene: game.Scene, Seed: game.Seed, AsDrawn: game.AsDrawn, Matter: game.Matter, Level: game.Scene == scenes.Level().Name}
	config.Models, err = unpackModels(game.Models, art)
	return game, config, err
}

func readJSON(file *bufio.Reader) ([]byte, error) {
	var header struct {
		Magic   [len(saveMagic)]byte
		Version uint32
	}
	if err := binary.Read(file, binary.LittleEndian, &header); err != nil {
		return nil, err
	}
	if header.Version == 0 || header.Version > saveVersion {
		return nil, fmt.Errorf("it is of version %d, and this release reads up to %d: it is newer, or damaged", header.Version, saveVersion)
	}
	var text []byte
	unpacker, err := gzip.NewReader(file)
	if err == nil {
		unpacker.Multistream(false)
		text, err = io.ReadAll(io.LimitReader(unpacker, mostJSON+1))
	}
	if err != nil {
		return nil, fmt.Errorf("it has been altered or damaged: %w", err)
	}
	if len(text) > mostJSON {
		return nil, fmt.Errorf("its scene's own state is over %d bytes", mostJSON)
	}
	return text, nil
}

// resume builds the scene, and takes all but its world to the saved moment.
func (g *savedGame) resume(config Config) (*World, error) {
	const farthest = 1e6 // m, or radians
	if !g.Settings.Valid() || g.View != nil && max(fmath.Len(g.View.Target), g.View.Yaw, -g.View.Yaw) > farthest {
		return nil, refusal(errors.New("its player is not as any game would leave one"))
	}
	w, err := New(config)
	if err == nil {
		err = w.stage.Resume(g.Stage)
	}
	if err != nil {
		return nil, refusal(err)
	}
	*w.settings, w.clock, w.earlier, w.view = g.Settings, g.Clock, g.Earlier, g.View
	return w, nil
}

// resumeOwn is for another game's world. No scene builds that, so a reset goes back to the saved moment.
func (g *savedGame) resumeOwn(file io.Reader) (*World, error) {
	world, err := g.Stage.LoadWorld(file, destruct.TerrainDef{})
	if err != nil {
		return nil, err
	}
	w, err := g.resume(Config{World: world, Seed: g.Seed, AsDrawn: g.AsDrawn, Matter: g.Matter})
	if err == nil {
		w.stage.StartHere()
	}
	return w, err
}

// Become takes over a game from [Load], as one more visit. Nothing else may use that game afterwards.
func (w *World) Become(loaded *World) {
	loaded.visit = w.visit + 1
	*w = *loaded
}

// Models returns the user's models that are in play.
func (w *World) Models() []*meshio.Model { return slices.Clone(w.config.Models) }
