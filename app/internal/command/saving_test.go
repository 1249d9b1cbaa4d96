package command

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/sunder/sunder/app/internal/window"
)

// everything returns the content of each file under the working folder, and "/" for each folder.
func everything(t *testing.T) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		content := []byte("/")
		if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(name)
		}
		all[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestAReplacedInputIsKept(t *testing.T) {
	inModelFolder(t)
	if err := os.Symlink("u.obj", "link.obj"); err != nil {
		t.Skip(err)
	}
	for _, run := range [][2]string{{"link.obj", "u-original.obj"}, {"./u.obj", "u-original-2.obj"}} {
		before := everything(t)["u.obj"]
		o := typeCommand("shatter u.obj --pieces 3 -o " + run[0])
		after := everything(t)
		if o.status != exitSuccess || after[run[1]] != before || after["u.obj"] == before || !strings.Contains(o.notes, run[1]) {
			t.Errorf("-o %s: exit %d, %q, and the files %v", run[0], o.status, o.notes, slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestAnInputThatTheWindowWillReplaceIsKept(t *testing.T) {
	inModelFolder(t)
	putFile(t, "gone.mtl", "newmtl a\n")
	loadTwice := func(options window.Options) error {
		_, first := options.Load("open.obj")
		_, second := options.Load("open.obj")
		return errors.Join(first, second)
	}
	runCommand(strings.Fields("open.obj --stats gone.mtl"), &console{results: io.Discard, notes: io.Discard, openWindow: loadTwice})
	if after := everything(t); after["gone-original.mtl"] != "newmtl a\n" || after["gone-original-2.mtl"] != "" {
		t.Errorf("the files are %v, want one copy of the materials", slices.Sorted(maps.Keys(after)))
	}
}

type failingWriter struct{ error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.error }

func TestAResultThatCannotBePrintedLeavesOutAsItWas(t *testing.T) {
	inModelFolder(t)
	typeCommand("shatter u.obj --pieces 4 -o out")
	before := everything(t)
	run := func(out string, fault error) int {
		return Run(strings.Fields("shatter u.obj --pieces 6 -o "+out), failingWriter{fault}, io.Discard)
	}
	for _, out := range []string{"out", "u.obj", "new/folder"} {
		if status := run(out, errors.New("no space left")); status != exitFailure || !maps.Equal(everything(t), before) {
			t.Errorf("-o %s: exit %d, and the files %v", out, status, slices.Sorted(maps.Keys(everything(t))))
		}
	}
	if status := run("piped.stl", syscall.EPIPE); status != exitSuccess || everything(t)["piped.stl"] == "" {
		t.Errorf("with a reader that has gone, the exit is %d or the file is missing", status)
	}
}

func TestOddFileNamesAreReadAndShownAsText(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems refuse such names")
	}
	inModelFolder(t)
	const name, shown = "caf\xe9\x1b[2J\u009b\u202e", `caf\xe9\u001b[2J\u009b\u202e`
	putFile(t, name+".obj", "mtllib gone.mtl\n"+uModel+uLid)
	for _, line := range []string{"info N.obj", "slice N.obj --plane 0,1,0,2 -o N.stl", "info N.ply", "info u.obj --N"} {
		o := typeCommand(strings.ReplaceAll(line, "N", name))
		text := o.results + o.notes
		if !strings.Contains(text, shown) || strings.ContainsAny(text, "\x1b\u009b\u202e") {
			t.Errorf("%s printed %q", line, text)
		}
	}
	if _, err := os.Stat(name + ".stl"); err != nil {
		t.Error(err)
	}
}
