package sysrand

import "runtime"

// Read stays random, since keys may be made from it.
func Read(b []byte) {
	runtime.GameEscapes("crypto/rand")
	defer runtime.GameMode(runtime.GameMode(false))
	realRead(b)
}
