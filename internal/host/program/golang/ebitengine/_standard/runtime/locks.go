package runtime

// mostSpins bounds the wait for a cleanup, which may itself be waiting for one of the game's goroutines.
const mostSpins = 100_000

// Cleanups and finalizers run outside the turns. If one of them holds a mutex, the game must wait for
// it without ending its turn, or the garbage collector would decide who runs next.
func internal_sync_runtime_canSpin(spins int) bool {
	if !getg().isInGame {
		return realInternal_sync_runtime_canSpin(spins)
	}
	return spins < mostSpins && (gcCleanups.running.Load() > 0 || fingStatus.Load()&fingRunningFinalizer != 0)
}

func internal_sync_runtime_doSpin() {
	if realInternal_sync_runtime_doSpin(); getg().isInGame {
		realGosched()
		osyield()
	}
}
