package results

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// Header says what a run is.
type Header struct {
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	Dir     string    `json:"dir"` // in which it was started
	PID     int32     `json:"pid"`
	Plan    *Plan     `json:"plan,omitzero"` // of a run of tests
}

// Plan is what a run of tests has set out to do.
type Plan struct {
	Shard     Shard  `json:"shard,omitzero"`
	Resumed   string `json:"resumed,omitzero"` // the name of the run that this one carries on
	Reference string `json:"reference,omitzero"`

	// Suite stands for the jobs of all the shards and their code. It is "" until they have been listed.
	Suite string `json:"suite,omitzero"`
	// Split gives the number of jobs, in all the shards, of each game that this shard shares with another.
	Split map[string]int `json:"split,omitempty"`
}

// Shard is one of Count parts of a run, from 1. The zero value is all of it.
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText writes the shard as I/N.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	const most = 100_000
	index, count, _ := strings.Cut(string(text), "/")
	var badIndex, badCount error
	s.Index, badIndex = strconv.Atoi(index)
	s.Count, badCount = strconv.Atoi(count)
	if errors.Join(badIndex, badCount) != nil || s.Index < 1 || s.Index > s.Count || s.Count > most {
		return fmt.Errorf("%q is not a shard. Write I/N with I from 1 to N and N at most %d, as in 2/4", text, most)
	}
	return nil
}

// ReadHeader gives the header of the run in dir.
func ReadHeader(dir string) (header Header, err error) {
	path := filepath.Join(dir, headerFile)
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &header, AnyText)
	}
	if err == nil {
		err = checkVersion(header.Version)
	}
	if err != nil {
		return Header{}, fmt.Errorf("%s cannot be read: %w", Display(path), err)
	}
	return header, nil
}

func checkVersion(version int) error {
	if version != Version {
		return fmt.Errorf("it has version %d, and this framestep reads version %d", version, Version)
	}
	return nil
}

// runsIn lists the folders of the runs in an output folder, oldest first.
func runsIn(out string) (dirs []string) {
	entries, _ := os.ReadDir(out) // a folder that cannot be listed has none
	for _, entry := range entries {
		if entry.IsDir() && runName.MatchString(entry.Name()) {
			dirs = append(dirs, filepath.Join(out, entry.Name()))
		}
	}
	return dirs
}
