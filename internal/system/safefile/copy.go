package safefile

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// AddCopy adds a copy of the file that path leads to, beside it and under a name that is
// not in use, such as "vase-original.obj". It returns the copy's path.
func (b *Batch) AddCopy(path string) (string, error) {
	original, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer original.Close() //nolint:errcheck // it is only read
	info, err := original.Stat()
	if err != nil {
		return "", err
	}
	spare := unusedName(resolved(path))
	err = b.Add(spare, func(w io.Writer) error {
		_, err := io.Copy(w, original)
		return err
	})
	if err != nil {
		return "", err
	}
	// Not every file system has these to keep.
	draft := b.files[len(b.files)-1].draft
	_ = os.Chmod(draft, info.Mode().Perm())
	_ = os.Chtimes(draft, info.ModTime(), info.ModTime())
	return spare, nil
}

func unusedName(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-original"
	name := stem + extension
	for number := 2; exists(name); number++ {
		name = stem + "-" + strconv.Itoa(number) + extension
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
