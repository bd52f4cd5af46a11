package results

import (
	"path/filepath"
	"strings"
	"testing"
)

// FuzzResult requires that any line is refused or read, and that no path below a run leads out of it.
func FuzzResult(f *testing.F) {
	for _, seed := range []string{
		`{"version":1,"id":"a","verdict":"pass","media":["20250101-120000.000-k3xq/a.png"]}`, `{"version":1,"id":"a","verdict":"fail","media":["20250101-120000.000-k3xq/../b","/c"],"calls":"../d"}`,
		`{"version":9}`, `{"version":1,"id":"a","verdict":"maybe"}`, `{"version":1,`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		result, err := parse(line)
		if err != nil {
			return
		}
		for _, file := range result.within("moved").Files() {
			if below := Below(file); below != "" && !strings.HasPrefix(filepath.ToSlash(filepath.Join("run", below))+"/", "run/") {
				t.Errorf("%q leads out of its run", file)
			}
		}
	})
}
