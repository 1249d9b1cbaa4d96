// Package input is what every reader needs: the files around a model, its frame, the choice of objects and the limits.
package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/credit"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

var errMissing error = missing{}

type missing struct{}

func (missing) Error() string { return "there is no such file" }
func (missing) Unwrap() error { return fs.ErrNotExist }

// Options are those of meshio.LoadOptions that readers heed.
type Options struct {
	Only                   []string
	Scale                  float64
	ZUp, KeepUVs, Recentre bool
	Progress               func(done float64)
}

// Source is a model file and the files around it, as every format's reader sees them.
type Source struct {
	fsys    fs.FS
	Name    string
	Options Options

	// What is known of the model so far, as meshio.Model describes it.
	Warnings, Files    []string
	Origin             [3]float64
	Copyright          string
	Extras, FileExtras json.RawMessage
	Bodies             []*mesh.Body
	Body               *mesh.Body
	Mass               float64
	Skeleton           mesh.Skeleton
	Animations         []mesh.Animation

	offset    geom.Vec // the model's origin, in the file's units and axes
	done      float64  // the share of the work that has been reported
	opened    map[string]bool
	unchecked int64                    // bytes allocated since memory was last checked
	texels    int64                    // how many have been converted
	textures  map[string]*mesh.Texture // by path, so that materials share them
}

// New opens nothing yet.
func New(fsys fs.FS, name string, options Options) *Source {
	return &Source{fsys: fsys, Name: name, Options: options, opened: map[string]bool{}, textures: map[string]*mesh.Texture{}}
}

// Contents is the chosen objects of a file that has been parsed, in the frame that the options ask for.
type Contents interface {
	Names() []string
	Bounds() geom.Box
	Whole() (mesh.Data, error)
	Objects() ([]Object, error)
}

// Reader parses one format.
type Reader func(from *Source, content []byte) (Contents, error)

// Parse reads the model's file, and reads it again about a new origin if it needs one.
func (s *Source) Parse(read Reader) (found Contents, err error) {
	found, err = s.parseAs(read)
	if err == nil && s.checkDistance(found.Bounds()) {
		found, err = s.parseAs(read)
	}
	if err == nil {
		s.Reached(ParsingShare)
	}
	return found, err
}

// parseAs keeps no hold on the file's bytes, so that a reader can let go of them.
func (s *Source) parseAs(read Reader) (Contents, error) {
	content, err := s.Read(s.Name, MaxModelBytes)
	if err != nil {
		return nil, err
	}
	if len(content) == 0 {
		return nil, errors.New("the file is empty")
	}
	return read(s, content)
}

// RigOf puts a skinned mesh on the skeleton of the model.
func (s *Source) RigOf(skin *mesh.Mesh) (*mesh.Rig, error) {
	rig := &mesh.Rig{Mesh: skin, Skeleton: s.Skeleton, Animations: s.Animations}
	return rig, rig.Check()
}

// Warn notes something that was missing, skipped or assumed, once.
func (s *Source) Warn(format string, args ...any) {
	s.Warnings = naming.WithWarning(s.Warnings, fmt.Sprintf(format, args...))
}

// NoteCredit adds a comment to the model's copyright, if it is about that.
func (s *Source) NoteCredit(comment lex.Words) {
	s.Copyright = credit.WithComment(s.Copyright, comment.Trimmed())
}

// Size refuses what can't be read whole: a pipe or a device might never end.
func (s *Source) Size(name string, limit int64) (int64, error) {
	info, err := fs.Stat(s.fsys, name)
	switch {
	case err != nil:
		return 0, cause(err)
	case info.IsDir():
		return 0, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return 0, errors.New("it is not an ordinary file")
	case info.Size() > limit:
		return 0, fmt.Errorf("it has %d bytes; the limit is %d MiB", info.Size(), limit>>20)
	}
	return info.Size(), nil
}

// Read returns a whole file, and notes that the model needs it.
func (s *Source) Read(name string, limit int64) ([]byte, error) {
	size, err := s.Size(name, limit)
	if err != nil {
		return nil, err
	}
	if err := s.Afford(size); err != nil {
		return nil, err
	}
	if !s.opened[name] {
		s.opened[name] = true
		s.Files = append(s.Files, name)
	}
	content, err := fs.ReadFile(s.fsys, name)
	return content, cause(err)
}

// Head returns the first bytes of the model's file. Any fault is left for reading it all to report.
func (s *Source) Head() []byte {
	const enough = 16 << 10
	file, err := s.fsys.Open(s.Name)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it is only read
	head, _ := io.ReadAll(io.LimitReader(file, enough))
	return head
}

// cause strips the operation and the path from an error, as callers name the file themselves.
func cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errMissing
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// Find returns the path of a file that the file at from refers to. An absolute
// path or a URL belongs to the author's machine, so only its last part is used.
func (s *Source) Find(from, reference string) (string, bool) {
	reference = strings.ReplaceAll(strings.Trim(reference, `"`), `\`, "/")
	candidates := []string{reference, path.Base(reference), "textures/" + path.Base(reference)}
	if path.IsAbs(reference) || strings.Contains(reference, ":") {
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		if found, ok := s.Walk(path.Dir(from), path.Clean(candidate)); ok {
			return found, true
		}
	}
	return "", false
}

// Walk follows a relative path, forgiving the differences of case that Windows and macOS do.
func (s *Source) Walk(at, relative string) (string, bool) {
	for part := range strings.SplitSeq(relative, "/") {
		if _, err := fs.Stat(s.fsys, path.Join(at, part)); err != nil {
			entries, _ := fs.ReadDir(s.fsys, at) // a folder that can't be listed has no match
			i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
			if i < 0 {
				return "", false
			}
			part = entries[i].Name()
		}
		at = path.Join(at, part)
	}
	return at, true
}

// Texture returns the image that the file at from refers to, or warns and returns nil.
func (s *Source) Texture(from, reference string) *mesh.Texture {
	name, found := s.Find(from, reference)
	if !found {
		s.Warn("the texture %q is missing", reference)
		return nil
	}
	if texture, ok := s.textures[name]; ok {
		return texture
	}
	content, err := s.Read(name, MaxTextureBytes)
	if err == nil {
		_, err = look.ImageFormat(content)
	}
	var texture *mesh.Texture
	if err != nil {
		s.Warn("the texture %q was left out: %v", reference, err)
	} else {
		texture = look.NewTexture(path.Base(name), content)
	}
	s.textures[name] = texture
	return texture
}

// ParsingShare is roughly how much of loading is done once a file is parsed. The rest is mending.
const ParsingShare = 0.4

// Reached reports a share of the work, unless as much has been: a file may be parsed twice.
func (s *Source) Reached(share float64) {
	if s.Options.Progress != nil && share > s.done {
		s.done = share
		s.Options.Progress(share)
	}
}

// Statements is the function of that name, for the model's own text, with progress.
func (s *Source) Statements(text []byte) iter.Seq2[int, lex.Words] {
	if s.Options.Progress == nil {
		return lex.Statements(text)
	}
	const stride = 1 << 14
	lines := 1 + max(bytes.Count(text, []byte{'\n'}), bytes.Count(text, []byte{'\r'}))
	return func(yield func(int, lex.Words) bool) {
		next := stride
		for number, line := range lex.Statements(text) {
			if number >= next {
				s.Reached(ParsingShare * float64(number) / float64(lines))
				next = number + stride
			}
			if !yield(number, line) {
				return
			}
		}
	}
}
