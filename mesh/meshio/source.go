package meshio

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/mesh"
)

// maxWarnings keeps a file with one fault on every line from flooding the terminal.
const maxWarnings = 20

var errMissing error = missing{}

type missing struct{}

func (missing) Error() string { return "there is no such file" }
func (missing) Unwrap() error { return fs.ErrNotExist }

// source is a model file and the files around it, as every format's reader sees them.
type source struct {
	fsys      fs.FS
	name      string
	options   LoadOptions
	model     Model    // what is known of it so far
	offset    geom.Vec // the model's origin, in the file's units and axes
	done      float64  // the share of the work that has been reported
	opened    map[string]bool
	unchecked int64                    // bytes allocated since memory was last checked
	textures  map[string]*mesh.Texture // by path, so that materials share them

	// What was worked out from pixels, which many materials may need.
	texels       int64 // how many have been converted
	normalMaps   map[*byte]bool
	combinations map[combination]*mesh.Texture

	// A reader sets these if the file holds a character.
	skeleton   mesh.Skeleton
	animations []mesh.Animation
}

func (s *source) warn(format string, args ...any) {
	warnings, warning := &s.model.Warnings, fmt.Sprintf(format, args...)
	switch {
	case len(*warnings) > maxWarnings || slices.Contains(*warnings, warning):
	case len(*warnings) == maxWarnings:
		enlist(warnings, "there are more warnings than these")
	default:
		enlist(warnings, warning)
	}
}

// creditComment matches the start of a comment that names an author or a licence.
var creditComment = regexp.MustCompile(`^(?i:(?:credit|author|licen[cs]e)s?\s*:|copyright\b|©|\(c\))`)

// noteCredit adds a comment to the model's copyright, if it is about that.
func (s *source) noteCredit(comment words) {
	const longest = 4 << 10
	if line := comment.trimmed(); len(s.model.Copyright) < longest && creditComment.Match(line) {
		credit := strings.TrimPrefix(strings.ToValidUTF8(string(line), ""), creditMark)
		s.model.Copyright = withCredit(s.model.Copyright, credit)
	}
}

// size refuses what can't be read whole: a pipe or a device might never end.
func (s *source) size(name string, limit int64) (int64, error) {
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

func (s *source) read(name string, limit int64) ([]byte, error) {
	size, err := s.size(name, limit)
	if err != nil {
		return nil, err
	}
	if err := s.afford(size); err != nil {
		return nil, err
	}
	if !s.opened[name] {
		if s.opened == nil {
			s.opened = map[string]bool{}
		}
		s.opened[name] = true
		enlist(&s.model.Files, name)
	}
	content, err := fs.ReadFile(s.fsys, name)
	return content, cause(err)
}

// head returns the first bytes of the model's file. Any fault is left for reading it all to report.
func (s *source) head() []byte {
	const enough = 16 << 10
	file, err := s.fsys.Open(s.name)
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

// find returns the path of a file that the file at from refers to. An absolute
// path or a URL belongs to the author's machine, so only its last part is used.
func (s *source) find(from, reference string) (string, bool) {
	reference = strings.ReplaceAll(strings.Trim(reference, `"`), `\`, "/")
	candidates := []string{reference, path.Base(reference), "textures/" + path.Base(reference)}
	if path.IsAbs(reference) || strings.Contains(reference, ":") {
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		if found, ok := s.walk(path.Dir(from), path.Clean(candidate)); ok {
			return found, true
		}
	}
	return "", false
}

// walk follows a relative path, forgiving the differences of case that Windows and macOS do.
func (s *source) walk(at, relative string) (string, bool) {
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

// texture returns the image that the file at from refers to, or warns and returns nil.
func (s *source) texture(from, reference string) *mesh.Texture {
	name, found := s.find(from, reference)
	if !found {
		s.warn("the texture %q is missing", reference)
		return nil
	}
	if texture, ok := s.textures[name]; ok {
		return texture
	}
	content, err := s.read(name, maxTextureBytes)
	if err == nil {
		_, err = imageFormat(content)
	}
	var texture *mesh.Texture
	if err != nil {
		s.warn("the texture %q was left out: %v", reference, err)
	} else {
		texture = &mesh.Texture{Name: path.Base(name), Data: content}
	}
	if s.textures == nil {
		s.textures = map[string]*mesh.Texture{}
	}
	s.textures[name] = texture
	return texture
}

// imageFormat returns a name such as "png", if content begins as an image within the limits.
func imageFormat(content []byte) (string, error) {
	config, name, err := images.Header(content)
	switch {
	case errors.Is(err, image.ErrFormat):
		return "", errors.New("it is not a PNG, JPEG, GIF, BMP, TIFF or WebP image")
	case err != nil:
		return "", fmt.Errorf("the image is damaged: %w", err)
	case max(config.Width, config.Height) > maxTextureSide:
		return "", fmt.Errorf("it is %dx%d pixels; the limit is %d a side", config.Width, config.Height, maxTextureSide)
	}
	return name, nil
}
