package mailbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/wire"
	"github.com/zeebo/xxh3"
)

const recordVersion = 1

// record says that framestep has launched a game. It is kept in the user's cache, so that it is found from any folder.
type record struct {
	Version  int      `json:"version"`
	Mailbox  string   `json:"mailbox"`
	Launcher sighting `json:"launcher"`
	// Game is zero until its agent has announced itself, which it must do by Deadline.
	Game     sighting  `json:"game"`
	Deadline time.Time `json:"deadline"`
	Build    string    `json:"build"`
	Stamp    string    `json:"stamp"` // of Build
}

func recordFolder() (string, error) { return private.Cache("live") }

func recordPath(dir string) (string, error) {
	folder, err := recordFolder()
	return filepath.Join(folder, fmt.Sprintf("%016x.json", xxh3.HashString(dir))), err
}

// recordOf gives the last launch for dir, or the zero record.
func recordOf(dir string) record {
	path, _ := recordPath(dir) // without a cache nothing has been launched
	return readRecord(path)
}

func readRecord(path string) record {
	var r record
	if text, err := os.ReadFile(path); err != nil || wire.Unmarshal(text, &r) != nil || r.Version != recordVersion {
		return record{}
	}
	return r
}

func (r record) save() error {
	r.Version = recordVersion
	path, err := recordPath(r.Mailbox)
	if err != nil {
		return err
	}
	text, err := wire.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, text)
}

func (r record) forget() {
	if path, err := recordPath(r.Mailbox); err == nil {
		_ = os.Remove(path) // a record of a process that has ended is never believed
	}
}

// isStarting is true of a launch whose runner died before the game had announced itself.
func (r record) isStarting() bool {
	return r.Game.PID == 0 && time.Now().Before(r.Deadline) && r.Launcher.isRunning()
}

// covers tells whether this launch started the game that agent is in.
func (r record) covers(agent announcement) bool {
	if r.Game.PID != 0 {
		return r.Game.PID == agent.PID && r.Game.isRunning()
	}
	return !agent.Loaded.Before(r.Launcher.At) && agent.Loaded.Before(r.Deadline)
}

// process gives the game's, or while there is none yet its launcher's.
func (r record) process() sighting {
	if agent, isRunning := runningAgent(r.Mailbox); r.Game.PID == 0 && isRunning && r.covers(agent) {
		return agent.process()
	} else if r.isStarting() {
		return r.Launcher
	}
	return r.Game
}

// Quit ends the games that framestep has launched for the mailboxes dirs, or for any if there is none.
// It gives the mailboxes of those that were running.
func Quit(ctx context.Context, dirs []string) (ended []string, err error) {
	dirs = slices.Clone(dirs)
	for i, dir := range dirs {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dirs[i] = resolved
		}
	}
	folder, _ := recordFolder() // without a cache nothing has been launched
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		r := readRecord(filepath.Join(folder, entry.Name()))
		if r.Mailbox == "" || len(dirs) > 0 && !slices.Contains(dirs, r.Mailbox) {
			continue
		}
		if game := r.process(); game.isRunning() {
			if problem := game.end(ctx); problem != nil {
				err = errors.Join(err, fmt.Errorf("the game of %s: %w", r.Mailbox, problem))
				continue
			}
			ended = append(ended, r.Mailbox)
		}
		r.forget()
	}
	return ended, err
}
