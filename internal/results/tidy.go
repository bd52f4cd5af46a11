package results

import "os"

// CloseTidily is Close for a run that is there only for its media. If none have been written, it removes the folder.
func (r *Run) CloseTidily() error {
	entries, _ := os.ReadDir(r.Dir) // if it cannot be listed, it is gone
	for _, entry := range entries {
		if entry.Name() != headerFile && entry.Name() != resultsFile {
			return r.Close()
		}
	}
	return r.Discard()
}
