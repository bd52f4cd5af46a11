package sweep

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/shirou/gopsutil/v4/process"
)

// Path cannot have a file removed once framestep has ended. Instead, each run removes the temporary folders of dead ones.
func Path(string) (spare func()) {
	removeAbandoned()
	return func() {}
}

var removeAbandoned = sync.OnceFunc(func() {
	entries, _ := os.ReadDir(os.TempDir()) // the next run tries again
	for _, entry := range entries {
		var owner int32
		if _, err := fmt.Sscanf(entry.Name(), prefix+"%d-", &owner); err != nil {
			continue
		}
		if isAlive, err := process.PidExists(owner); err == nil && !isAlive {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
})
