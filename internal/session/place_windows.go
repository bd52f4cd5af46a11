package session

import (
	"os"
	"path/filepath"
)

func spareFolder() string { return filepath.Join(os.TempDir(), "framestep.sessions") }
