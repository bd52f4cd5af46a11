package godot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProjectWithNoSectionGetsTheAgent(t *testing.T) {
	const own = "application/run/main_scene=\"res://main.tscn\"\n"
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, projectFile), []byte(own), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := readSettings(folder)
	if err != nil {
		t.Fatal(err)
	}
	if text := read.withAgent(false); !strings.HasPrefix(text, own+"\n"+autoload) {
		t.Errorf("the settings are\n%s", text)
	}
}
