//go:build framestep_overlay

package gametime

import (
	"os"
	"runtime"
	"time"
)

func init() {
	runtime.GameEscape = noteEscape
	_, _ = os.Unsetenv(SeedVariable), os.Unsetenv(EpochVariable) // a program that the game starts is not stepped
}

// These are documented in plain.go.

func InGame(isInGame bool) bool { return runtime.GameMode(isInGame) }
func Leave()                    { runtime.GameLeave() }
func Join()                     { runtime.GameJoin() }

func Loads() (loads []Load) {
	for _, load := range os.GameLoads() {
		loads = append(loads, Load(load))
	}
	return loads
}

func now() time.Duration { return time.Duration(runtime.GameNow()) }
func expelled() uintptr  { return runtime.GameExpelled() }

func advance(end time.Duration) {
	if runtime.GameTakesTurns() {
		runtime.GameAdvance(int64(end))
	}
}
