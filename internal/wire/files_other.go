//go:build !unix

package wire

import (
	"io"
	"os"
)

var output = os.Stdout

func inherit(handle uintptr) *os.File { return os.NewFile(handle, "framestep") }

// printedSoFar gives the position in the file that framestep has made standard output and error.
func printedSoFar() int64 {
	position, _ := output.Seek(0, io.SeekCurrent) // without one, no line gets a tick of its own
	return position
}
