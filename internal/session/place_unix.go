//go:build unix

package session

import (
	"fmt"
	"os"
)

// spareFolder does not follow TMPDIR, which may be long, and may differ between two shells.
func spareFolder() string { return fmt.Sprint("/tmp/framestep.sessions.", os.Getuid()) }
