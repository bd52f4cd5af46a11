package golang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
)

var (
	errNoGo = verdict.Inconclusivef("Go is not installed: there is no go on the PATH. Get it from https://go.dev/dl")
	// machineFault finds what the go command prints when it is not the source that is wrong.
	machineFault = regexp.MustCompile(`no space left on device|signal: killed|dial tcp|i/o timeout|GOPROXY=off|toolchain not available|GOTOOLCHAIN=local`)
	// sourceFault finds a compiler's message, which may quote any of those words from the source.
	sourceFault = regexp.MustCompile(`(?m)^# .*\n.*\.go:\d+`)
)

// Probe gives the version and path of the go command.
func Probe(ctx context.Context) (string, error) {
	command := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	version, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errNoGo
	}
	return strings.TrimSpace(string(version)) + " at " + command.Path, err
}

// compile brings the program at path up to date. Its work files go beside it.
func compile(ctx context.Context, folder, path string, offline bool) error {
	command := exec.CommandContext(ctx, "go", "build", "-tags", tag, "-mod", moduleMode(folder), "-buildvcs=false", "-ldflags=-w", "-o", path, ".")
	command.Dir = folder
	command.Env = append(command.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOTMPDIR="+filepath.Dir(path))
	if offline {
		command.Env = append(command.Env, "GOPROXY=off")
	}
	child.Isolate(command)
	printed, err := child.CombinedOutput(command)
	message := strings.TrimSpace(string(printed))
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return errNoGo
	case command.ProcessState == nil, child.WasKilled(command.ProcessState), machineFault.Match(printed) && !sourceFault.Match(printed):
		return verdict.Inconclusivef("go build could not do its work (%w):\n%s", err, message)
	}
	return fmt.Errorf("the game does not build:\n%s", message)
}

// moduleMode gives what go build would choose by itself, so that -mod=mod in GOFLAGS cannot make it edit go.mod.
func moduleMode(folder string) string {
	for !exists(folder, "go.mod") && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	if exists(folder, "vendor", "modules.txt") {
		return "vendor"
	}
	return "readonly"
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}
