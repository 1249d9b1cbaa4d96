package command

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/system/safefile"
)

// modelJob does a command's work on one model, and saves the result as the flags say.
type modelJob func(path string, output outputFlags) (fmt.Stringer, error)

// checkModels refuses outputs that several models would share.
func (o outputFlags) checkModels(paths []string) error {
	switch {
	case len(paths) == 1:
		return nil
	case o.fileFormat() != "":
		return fmt.Errorf("--out %s is one file, but there are %d models: name a folder, which gets a file for each", o.Out, len(paths))
	case o.Preview != "":
		return errors.New("--preview draws one model, but there are several")
	}
	models := map[string]string{}
	for _, path := range paths {
		models[safefile.Target(path)] = path
	}
	files, taken := o.filesFor(paths), map[string]string{}
	for _, path := range paths {
		file := files[path]
		if earlier, found := taken[strings.ToLower(file)]; found {
			return fmt.Errorf("%s and %s would both be saved as %s", earlier, path, file)
		}
		if other, found := models[safefile.Target(file)]; found && other != path {
			return fmt.Errorf("%s would be saved as %s, which is another of the models", path, file)
		}
		taken[strings.ToLower(file)] = path
	}
	return nil
}

// filesFor returns the file for each model. Those of one name keep the folders that tell them apart, or else their extensions.
func (o outputFlags) filesFor(models []string) map[string]string {
	namesakes := map[string][]string{}
	for _, model := range models {
		name := strings.ToLower(withoutExtension(filepath.Base(model)))
		namesakes[name] = append(namesakes[name], model)
	}
	files := map[string]string{}
	for _, group := range namesakes {
		names, uses := distinctEnds(group), map[string]int{}
		for _, name := range names {
			uses[strings.ToLower(withoutExtension(name))]++
		}
		for i, name := range names {
			if uses[strings.ToLower(withoutExtension(name))] == 1 {
				name = withoutExtension(name)
			}
			files[group[i]] = filepath.Join(o.Out, name+"."+o.format())
		}
	}
	return files
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// distinctEnds returns the paths from the deepest folder that holds them all.
func distinctEnds(paths []string) []string {
	steps, shared := make([][]string, len(paths)), math.MaxInt
	for i, path := range paths {
		path = filepath.Join(safefile.Target(filepath.Dir(path)), filepath.Base(path))
		steps[i] = strings.Split(strings.TrimPrefix(path, filepath.VolumeName(path)), string(filepath.Separator))
		shared = min(shared, len(steps[i])-1)
		for !slices.Equal(steps[i][:shared], steps[0][:shared]) {
			shared--
		}
	}
	ends := make([]string, len(paths))
	for i := range ends {
		ends[i] = filepath.Join(steps[i][shared:]...)
	}
	return ends
}

// runEach does a job for each model and reports. Of several, one that fails doesn't stop the others.
func (o outputFlags) runEach(c *console, paths []string, asJSON bool, job modelJob) error {
	if err := o.ready(); err != nil {
		return err
	}
	files := o.filesFor(paths)
	return c.reportEach(paths, asJSON, func(path string) (fmt.Stringer, error) {
		own := o
		if len(paths) > 1 {
			own.Out = files[path]
		}
		return job(path, own)
	})
}

// reportEach prints the result for one model. For several it prints a list, without those that failed.
func (c *console) reportEach(paths []string, asJSON bool, job func(path string) (fmt.Stringer, error)) error {
	if len(paths) == 1 {
		result, err := job(paths[0])
		if err != nil {
			return err
		}
		return c.report(result, asJSON)
	}
	results := reports{}
	for _, path := range paths {
		result, err := job(path)
		if err != nil {
			c.fail(err)
			continue
		}
		results = append(results, result)
	}
	if err := c.report(results, asJSON); err != nil || len(results) == len(paths) {
		return err
	}
	return fmt.Errorf("%d of the %d models failed", len(paths)-len(results), len(paths))
}

type reports []fmt.Stringer

func (r reports) String() string {
	var texts []string
	for _, report := range r {
		texts = append(texts, report.String())
	}
	return strings.Join(texts, "\n")
}
