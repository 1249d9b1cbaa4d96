package command

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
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
	taken := map[string]string{}
	for _, path := range paths {
		file := o.fileFor(path)
		if earlier, found := taken[strings.ToLower(file)]; found {
			return fmt.Errorf("%s and %s would both be saved as %s", earlier, path, file)
		}
		taken[strings.ToLower(file)] = path
	}
	return nil
}

func (o outputFlags) fileFor(model string) string {
	return filepath.Join(o.Out, strings.TrimSuffix(filepath.Base(model), filepath.Ext(model))+"."+o.format())
}

// runEach does a job for each model and reports. Of several, one that fails doesn't stop the others.
func (o outputFlags) runEach(c *console, paths []string, asJSON bool, job modelJob) error {
	if err := o.ready(); err != nil {
		return err
	}
	return c.reportEach(paths, asJSON, func(path string) (fmt.Stringer, error) {
		own := o
		if len(paths) > 1 {
			own.Out = o.fileFor(path)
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
