//go:build unix

package wire

import (
	"io"
	"os"
	"syscall"
)

// inherit takes over a pipe, and keeps it from the programs that the game starts.
func inherit(descriptor uintptr) *os.File {
	syscall.CloseOnExec(int(descriptor))
	return os.NewFile(descriptor, "framestep")
}

// printedSoFar gives the position in the file that framestep has made standard output and error.
func printedSoFar() int64 {
	position, _ := syscall.Seek(syscall.Stdout, 0, io.SeekCurrent) // without one, no line gets a tick of its own
	return max(position, 0)
}
