package mailbox

import (
	"os"
	"path/filepath"
	"time"

	"example.com/framestep/internal/wire"
)

// announcement is agent.json: what an agent says of itself when it starts.
type announcement struct {
	Boot   string    `json:"boot"` // stands for this run of the agent
	PID    int32     `json:"pid"`
	Birth  string    `json:"birth"`
	Loaded time.Time `json:"loaded"`
	Build  string    `json:"build"`
	Built  time.Time `json:"built"`
}

func (a announcement) process() sighting { return sighting{a.PID, a.Loaded, a.Birth} }

// runningAgent gives the announcement in dir, unless an earlier run has left it.
func runningAgent(dir string) (announcement, bool) {
	var found announcement
	text, err := os.ReadFile(filepath.Join(dir, announcementFile))
	isRunning := err == nil && wire.Unmarshal(text, &found) == nil && found.Boot != "" && found.process().isRunning()
	return found, isRunning
}
