package command

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

func TestARecordKeepsTheFlagsThatReadItsModels(t *testing.T) {
	inModelFolder(t)
	words := []string{"--level", "--object=a*", "--object=-b,c", "--scale=1e-05", "--up=z", "--material=ice", "--material=*,b=wood", "--mass=12", "--solid=all", "--thickness=0.1", "--hollow=0.25"}
	if fields := 1 + reflect.TypeFor[modelFlags]().NumField() + reflect.TypeFor[materialFlags]().NumField() + reflect.TypeFor[solidFlags]().NumField(); fields != len(words)-2 {
		t.Fatalf("there are %d flags: a new one needs a word, and a new version of the record", fields)
	}
	options := typeCommand("play u.obj " + strings.Join(words, " ")).window
	made := options.Config.Matter
	if !slices.Equal(options.Flags, words) || !options.Config.Level || len(made.Rules) != 2 || made.Mass != 12 || made.Solid.Hollow != 0.25 {
		t.Errorf("the window gets %+v", options)
	}
	flags, err := parsePropFlags(words)
	if err != nil || !slices.Equal(flags.words(), words) {
		t.Errorf("they read back as %v, with error %v", flags.words(), err)
	}
	for _, wrong := range []string{"--help", "--stats=x.json", "--scale=0"} {
		if _, err := parsePropFlags([]string{wrong}); err == nil {
			t.Errorf("a record may say %s", wrong)
		}
	}
}

func TestARecordOfALevelPlaysAsALevel(t *testing.T) {
	inModelFolder(t)
	file, err := record.Identify("u.obj")
	if err != nil {
		t.Fatal(err)
	}
	start := "sunder-record 2\nbuild \"\"\nscene level\nseed 1\n"
	rest := "model " + file.String() + "\n1 do walk\n"
	putFile(t, "level.sunder", start+"flag \"--level\"\nflag \"--solid=all\"\n"+rest)
	if o := typeCommand("replay level.sunder --headless"); o.status != exitSuccess {
		t.Errorf("got %+v", o)
	}
	putFile(t, "level.sunder", start+rest)
	if o := typeCommand("replay level.sunder --headless"); o.status != exitFailure || !strings.Contains(o.notes, "no scene") {
		t.Errorf("with no flag, got %+v", o)
	}
}

func TestTheWindowSaysOnceThatItCannotDrawKTX2(t *testing.T) {
	inModelFolder(t)
	d, packed := specimen.Cube(1).Data(), &mesh.Texture{KTX2: []byte("\xabKTX 20\xbb\r\n\x1a\n")}
	d.Materials = []mesh.Material{{Texture: packed, NormalTexture: packed}}
	box, err := mesh.New(d)
	if err != nil || meshio.Save("a.glb", []meshio.Piece{{Mesh: box}, {Mesh: box}}) != nil {
		t.Fatal("the model can't be made")
	}
	for _, words := range [][]string{nil, {"--level"}} {
		var notes strings.Builder
		flags, _ := parsePropFlags(words)
		model, err := flags.loader(&console{notes: &notes})("a.glb")
		if err != nil || len(model.Warnings) != 1 || strings.Count(notes.String(), "KTX2") != 1 {
			t.Errorf("%q gave %+v, %v and the notes %q", words, model, err, &notes)
		}
	}
}
