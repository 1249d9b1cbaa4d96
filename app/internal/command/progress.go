package command

import (
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressSteps = 100

// progress is a bar that is wiped when its job ends. A nil one shows nothing.
type progress struct{ bar *progressbar.ProgressBar }

// startProgress shows a bar among the notes, but only on a terminal: in a log it would be noise.
func (c *console) startProgress(job string) *progress {
	if file, ok := c.notes.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return newProgress(c.notes, job)
}

// progressOfEach returns a function that shows a bar for each job in turn. A share of one ends a job.
func (c *console) progressOfEach(job string) func(share float64) {
	var bar *progress
	return func(share float64) {
		if bar == nil {
			bar = c.startProgress(job)
		}
		if bar.show(share); share == 1 {
			bar.finish()
			bar = nil
		}
	}
}

func newProgress(to io.Writer, job string) *progress {
	return &progress{progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(to), progressbar.OptionSetDescription(fmt.Sprintf("%-10s", job)),
		progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(),
	)}
}

// show sets the share of the job that is done.
func (p *progress) show(share float64) {
	if p != nil {
		// A full bar would wipe itself early. One that can't be drawn is no reason to fail the job.
		_ = p.bar.Set(min(int(share*progressSteps), progressSteps-1))
	}
}

// begin names the stage that starts at this share of the job.
func (p *progress) begin(job string, share float64) {
	if p != nil {
		p.show(share)
		p.bar.Describe(fmt.Sprintf("%-10s", job))
	}
}

// finish wipes the bar. It may be called more than once.
func (p *progress) finish() {
	if p != nil && !p.bar.IsFinished() {
		_ = p.bar.Finish()
	}
}
