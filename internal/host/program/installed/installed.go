// Package installed finds a game engine on this machine.
package installed

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
)

// patience is how long an engine has to say its version.
const patience = time.Minute

var versionPattern = regexp.MustCompile(`(?m)^(?:LOVE )?((\d+)\.(\d+)(?:\.(\d+))?)`)

// Engine says how to find an engine, and which of its versions work.
type Engine struct {
	Name     string
	Variable string            // in the environment, names a program to use in place of any other
	Programs []string          // names and paths, the likeliest first
	Install  map[string]string // the command or step, by system
	Oldest   [3]int            // every later one of that major version works too
	Wanted   string            // those versions in words
}

// Program is an engine that is there.
type Program struct{ Path, Version string }

func (p Program) String() string { return p.Version + " at " + p.Path }

// Find gives the first program of a version that works. Its error is inconclusive, and says how to get one.
func (e Engine) Find() (Program, error) {
	candidates, chosen := e.Programs, os.Getenv(e.Variable)
	advice := "Install " + e.Wanted + " (" + e.Install[runtime.GOOS] + "), or set " + e.Variable + " to its path"
	if chosen != "" {
		candidates = []string{chosen}
	}
	var refusal error
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		version, numbers := versionOf(path)
		if e.supports(numbers) {
			return Program{path, version}, nil
		}
		refusal = cmp.Or(refusal, verdict.Inconclusivef("%s is %s %s, and framestep supports %s. %s", path, e.Name, version, e.Wanted, advice))
	}
	if refusal == nil && chosen != "" {
		return Program{}, verdict.Inconclusivef("%s is %q, which is not a program. %s", e.Variable, chosen, advice)
	}
	return Program{}, cmp.Or(refusal, verdict.Inconclusivef("%s is not installed. %s", e.Name, advice))
}

func (e Engine) supports(version [3]int) bool {
	return version[0] == e.Oldest[0] && cmp.Or(version[1]-e.Oldest[1], version[2]-e.Oldest[2]) >= 0
}

func versionOf(path string) (text string, numbers [3]int) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, path, "--version")
	child.Isolate(command)
	printed, _ := child.CombinedOutput(command) // Godot 3 ends with a failure after it has answered
	found := versionPattern.FindStringSubmatch(string(printed))
	if found == nil {
		return "of no known version", numbers
	}
	for i := range numbers {
		numbers[i], _ = strconv.Atoi(found[i+2]) // a missing part is 0
	}
	return found[1], numbers
}
