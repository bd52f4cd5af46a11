package signal

import (
	"os"
	"runtime"
)

// These start and wait for goroutines that sit in the system, which must not take turns.

func Notify(c chan<- os.Signal, signals ...os.Signal) {
	defer runtime.GameMode(runtime.GameMode(false))
	realNotify(c, signals...)
}

func Stop(c chan<- os.Signal) {
	defer runtime.GameMode(runtime.GameMode(false))
	realStop(c)
}

func cancel(signals []os.Signal, action func(int)) {
	defer runtime.GameMode(runtime.GameMode(false))
	realCancel(signals, action)
}
