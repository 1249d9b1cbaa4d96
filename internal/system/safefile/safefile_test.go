package safefile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect compares everything under the working folder; a folder's content is "/".
func expect(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		content := []byte("/")
		if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(name)
		}
		got[name] = string(content)
		return err
	}))
	if delete(got, "."); !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestWriteMakesFoldersAndReplacesFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("a/b/file", text("first")))
	must(t, Write("a/b/file", text("second")))
	expect(t, map[string]string{"a": "/", "a/b": "/", "a/b/file": "second"})
}

func TestFailedWriteLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("old", text("earlier work")))
	full := errors.New("the disk is full")
	for _, path := range []string{"old", "new", "a/b/new"} {
		err := Write(path, func(w io.Writer) error { return errors.Join(text(strings.Repeat("x", 1<<20))(w), full) })
		if !errors.Is(err, full) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
	expect(t, map[string]string{"old": "earlier work"})
}

func TestWriteRefusesFoldersAndReadOnlyFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o777))
	must(t, os.WriteFile("locked", []byte("keep"), 0o444))
	for path, cause := range map[string]string{"folder": "a folder", "locked": "read-only", "locked/file": "locked/file"} {
		if err := Write(path, text("new")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", path, err)
		}
	}
	expect(t, map[string]string{"folder": "/", "locked": "keep"})
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither for ordinary users")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("private", nil, 0o600))
	must(t, os.Symlink("private", "link"))
	must(t, Write("link", text("new")))
	expect(t, map[string]string{"private": "new", "link": "new"})
	if info, err := os.Stat("private"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
}

func TestWriteFollowsLinksToWhatIsNotThereYet(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making links needs a privilege")
	}
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/er", 0o777))
	links := map[string]string{"first": "short/second", "short": "deep/er", "deep/er/second": "../new/file", "folder": "made/", "loop": "loop"}
	for link, target := range links {
		must(t, os.Symlink(target, link))
	}
	for path, target := range map[string]string{"first": "deep/new/file", "folder/a/file": "made/a/file"} {
		must(t, Write(path, text(path)))
		if content, err := os.ReadFile(target); string(content) != path {
			t.Errorf("%s did not reach %s: %v", path, target, err)
		}
	}
	if Write("loop", text("")) == nil {
		t.Error("a loop of links was written to")
	}
	for link, target := range links {
		if got, err := os.Readlink(link); got != target {
			t.Errorf("%s was replaced: %v", link, err)
		}
	}
}

func TestBatchIsAllOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("old", text("earlier work")))
	stage := func() *Batch {
		var b Batch
		for _, path := range []string{"old", "new", "last"} {
			must(t, b.Add(path, text("fresh")))
		}
		return &b
	}

	blocked := stage()
	must(t, os.Mkdir("last", 0o777))
	if err := blocked.Commit(); err == nil || !strings.Contains(err.Error(), "last") {
		t.Errorf("a blocked commit gave %v", err)
	}
	blocked.Discard()
	expect(t, map[string]string{"old": "earlier work", "last": "/"})

	must(t, os.Remove("last"))
	must(t, stage().Commit())
	expect(t, map[string]string{"old": "fresh", "new": "fresh", "last": "fresh"})
}

func TestPlacedFilesCanStillBePutBack(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("old.txt", text("earlier work")))
	var b Batch
	spare, err := b.AddCopy("old.txt")
	must(t, err)
	must(t, errors.Join(b.Add("old.txt", text("fresh")), b.Add("a/new", text("fresh")), b.Place()))
	for path, want := range map[string]string{"old.txt": "fresh", spare: "earlier work"} {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, want %q", path, got, want)
		}
	}
	b.Discard()
	expect(t, map[string]string{"old.txt": "earlier work"})
}

func TestASignalUndoesWhatIsUnfinished(t *testing.T) {
	if os.Getenv("SAFEFILE_CHILD") != "" {
		CleanUpOnSignal()
		var placed Batch
		must(t, errors.Join(placed.Add("old", text("fresh")), placed.Add("a/new", text("fresh")), placed.Place()))
		must(t, Write("half", func(io.Writer) error {
			self, _ := os.FindProcess(os.Getpid())
			must(t, self.Signal(syscall.SIGTERM))
			time.Sleep(time.Minute)
			return nil
		}))
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "js" {
		t.Skip("this system can't send a signal")
	}
	program, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	t.Setenv("SAFEFILE_CHILD", "1")
	must(t, Write("old", text("earlier work")))
	err = exec.CommandContext(t.Context(), program, "-test.run", t.Name()).Run()
	if errors.Is(err, syscall.ENOEXEC) {
		t.Skip("an emulated program can't start itself")
	}
	if err == nil || !strings.Contains(err.Error(), "terminated") {
		t.Errorf("the program ended with %v, want the signal", err)
	}
	expect(t, map[string]string{"old": "earlier work"})
}
