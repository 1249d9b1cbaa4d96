// Package app is the sunder program: its commands and its window.
package app

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/sunder/sunder/app/internal/command"
	"github.com/sunder/sunder/internal/safefile"
)

// brokenPipe is SIGPIPE, which has this number wherever it exists.
const brokenPipe = syscall.Signal(13)

// Main runs the program on the process's arguments, and exits. Call it from the main goroutine.
func Main() {
	safefile.CleanUpOnSignal()
	signal.Ignore(brokenPipe) // a write then fails, and the command still finishes its files
	os.Exit(command.Run(os.Args[1:], os.Stdout, os.Stderr))
}
