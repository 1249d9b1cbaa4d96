// Package app is the sunder program: its commands and its window.
package app

import (
	"os"

	"github.com/sunder/sunder/app/internal/command"
)

// Main runs the program on the process's arguments, and exits. Call it from the main goroutine.
func Main() {
	os.Exit(command.Run(os.Args[1:], os.Stdout, os.Stderr))
}
