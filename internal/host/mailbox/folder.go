package mailbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/verdict"
)

// The files of a mailbox.
const (
	commandsFile     = "commands.jsonl"
	resultsFile      = "results.jsonl"
	lastResultFile   = "last-result.json"
	announcementFile = "agent.json"
	lockFile         = "runner.lock"
	holderFile       = "runner.txt"
	launchLog        = "launch.log"
	ignoreFile       = ".gitignore"
)

// prepare makes the folder, closes it to other users, and gives its path without links.
func prepare(dir string) (string, error) {
	dir, err := claim(dir)
	if err != nil {
		return "", verdict.Inconclusivef("cannot use the mailbox: %w", err)
	}
	return dir, nil
}

func claim(dir string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	entries, _ := os.ReadDir(dir) // it need not exist yet
	isMark := func(entry os.DirEntry) bool {
		return slices.Contains([]string{commandsFile, resultsFile, announcementFile, lockFile}, entry.Name())
	}
	stranger := slices.IndexFunc(entries, func(entry os.DirEntry) bool {
		return entry.Name() != ignoreFile && entry.Name() != lastResultFile && filepath.Ext(entry.Name()) != ".log"
	})
	if stranger >= 0 && !slices.ContainsFunc(entries, isMark) {
		return "", fmt.Errorf("%s holds %s, and no agent has used it. A mailbox is a folder of its own: the one that the game gives its agent",
			dir, entries[stranger].Name())
	}
	if err := private.Folder(dir); err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(dir, ignoreFile)); err != nil {
		if err := os.WriteFile(filepath.Join(dir, ignoreFile), []byte("*\n"), 0o600); err != nil {
			return "", err
		}
	}
	return filepath.EvalSymlinks(dir)
}
