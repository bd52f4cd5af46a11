package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDerivedFilesAreFresh(t *testing.T) {
	const root = "../../.."
	files, err := derive(root)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, path)); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is stale: run go generate ./internal/verbs", path)
		}
	}
}
