package framestep

import (
	"context"
	"runtime"

	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/host/program/display"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/host/program/love"
	"example.com/framestep/internal/host/web"
	"example.com/framestep/internal/media/video"
)

// Requirement is something outside framestep that some games need.
type Requirement struct {
	Name    string // what it is
	Purpose string // what needs it
	Found   string // its version and place, if it works
	Problem string // otherwise why not, and how to get it
	// IsOptional is for what only the games of one engine need.
	IsOptional bool
}

// Requirements tries each thing that framestep needs from the machine.
func Requirements(ctx context.Context) []Requirement {
	try := func(name, purpose string, probe func(context.Context) (string, error)) Requirement {
		found, err := probe(ctx)
		if err != nil {
			return Requirement{Name: name, Purpose: purpose, Problem: err.Error()}
		}
		return Requirement{Name: name, Purpose: purpose, Found: found}
	}
	optional := func(name, purpose string, probe func(context.Context) (string, error)) Requirement {
		requirement := try(name, purpose, probe)
		requirement.IsOptional = true
		return requirement
	}
	requirements := []Requirement{
		try("browser", "web games", web.Probe), try("go", "Go games", golang.Probe), try("ffmpeg", "video", video.Probe),
		optional("ebitengine", "Ebitengine games", golang.ProbeEbitengine),
		optional("love", "LÖVE games", love.Probe), optional("godot", "Godot games", godot.Probe),
		optional("mono", "the village example", mailbox.ProbeMono),
	}
	if runtime.GOOS == "linux" {
		requirements = append(requirements, optional("display", "Ebitengine, LÖVE and Godot games", display.Probe))
	}
	return requirements
}
