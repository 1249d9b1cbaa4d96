package safefile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// unfinished is process-wide because signals are. Its lock also covers each batch's fields and renames.
var unfinished = struct {
	sync.Mutex
	batches map[*Batch]bool
}{batches: map[*Batch]bool{}}

// CleanUpOnSignal makes Ctrl-C, a request to terminate and a hang-up discard every
// unfinished batch before they end the program. Only a main package's code should call it.
func CleanUpOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		caught := <-signals
		unfinished.Lock() // for good, so that nothing more is written
		for b := range unfinished.batches {
			b.discard()
		}
		dieOf(caught)
	}()
}

// hangUp is SIGHUP, which has this number wherever it exists.
const hangUp = syscall.Signal(1)

// dieOf ends the program by the signal itself, or a shell's loop would go on to its next file.
func dieOf(s os.Signal) {
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	const interrupted = 130
	os.Exit(interrupted)
}
