package golang

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/build"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/host/program/golang/ebitengine"
	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/verdict"
	"golang.org/x/mod/module"
)

var (
	// agentFault finds a compiler's message about a package that framestep has patched or added.
	agentFault = regexp.MustCompile(`(?m)^# (github\.com/hajimehoshi/ebiten/v2(/\S+)?|runtime|os|internal/\S+)$`)
	// experiment finds one about the packages of Ebitengine whose API has changed between versions.
	experiment = regexp.MustCompile(`\b(vector|textinput)\.[A-Z]`)
)

// ProbeEbitengine says which versions of Ebitengine can be built with the go command.
func ProbeEbitengine(ctx context.Context) (string, error) {
	env, err := goCommand{life: ctx}.environment()
	if err != nil {
		return "", err
	}
	if !env.Fits() {
		return fmt.Sprintf("%s, built with %s, which the go command will fetch", ebitengine.Supported, ebitengine.Toolchain), env.Check()
	}
	return fmt.Sprintf("%s, built with %s", ebitengine.Supported, env.GOVERSION), nil
}

func (g goCommand) environment() (env ebitengine.Go, err error) {
	printed, err := g.run("env", "-json", "GOVERSION", "GOTOOLCHAIN", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK")
	if err != nil {
		return env, err
	}
	// The go command may first say that it is downloading a toolchain.
	err = json.NewDecoder(bytes.NewReader(printed[max(bytes.IndexByte(printed, '{'), 0):])).Decode(&env)
	return env, err
}

// fittingGo has the go command fetch another toolchain, if the patches do not fit its own and it may.
func (g goCommand) fittingGo(env ebitengine.Go) (ebitengine.Go, error) {
	if err := env.Check(); err != nil || env.Fits() {
		return env, err
	}
	g.env = []string{"GOTOOLCHAIN=" + ebitengine.Toolchain}
	fetched, err := g.environment()
	if err != nil {
		return env, verdict.Inconclusivef("an Ebitengine game is tested with %s, which cannot be fetched: %v", ebitengine.Toolchain, err)
	}
	return fetched, nil
}

// overlaid is the build of an Ebitengine game.
type overlaid struct {
	ebitengine.Build
	command goCommand
}

// findEbitengine gives nil for a game that is not on Ebitengine.
func findEbitengine(command goCommand, main *build.Package, agent fs.FS) (*overlaid, error) {
	env, err := command.environment()
	if err != nil {
		return nil, err
	}
	game := ebitengine.Read(env)
	if game == nil {
		return nil, nil
	}
	if game.MayUseFramestep {
		printed, err := command.run("list", "-e", "-deps", "-tags", tag, "-mod", moduleMode(command.folder), ".")
		imported := strings.Fields(string(printed))
		if err != nil || slices.Contains(imported, windowPackage) || !slices.Contains(imported, ebitengine.Path) {
			return nil, err
		}
	}
	if err := game.ChooseEngine(); err != nil {
		return nil, err
	}
	if env, err = command.fittingGo(env); err != nil {
		return nil, err
	}
	store, err := private.Cache("ebitengine")
	if err != nil {
		return nil, verdict.Inconclusivef("there is no folder to build the game in: %w", err)
	}
	// Outside any module, so that the game's go.sum stays as it is.
	outside := goCommand{life: command.life, folder: store, offline: command.offline, env: []string{"GOWORK=off", "GOFLAGS="}}
	download := func(wanted module.Version) error {
		_, err := outside.run("mod", "download", wanted.String())
		return err
	}
	return &overlaid{ebitengine.Build{Go: env, Game: game, Main: main, Agent: agent, Store: store, Download: download}, command}, nil
}

func (o *overlaid) compile(path string) error {
	prepared, err := o.Prepare()
	if err != nil {
		return err
	}
	o.command.path, o.command.env = prepared.Path, prepared.Env
	try := func(overlay string) error {
		return o.command.build(path, "-tags", tag+","+gametime.Tag, "-mod", "readonly", "-overlay", overlay)
	}
	if err = try(prepared.Overlay); err != nil && strings.Contains(err.Error(), ": invalid name ") {
		if overlay, isHidden := o.HideUnembeddable(); isHidden {
			err = try(overlay)
		}
	}
	switch {
	case err == nil:
		return nil
	case agentFault.MatchString(err.Error()):
		return verdict.Inconclusivef("framestep's agent does not fit Ebitengine %s with %s, so %v", o.Game.Engine.Version, o.Go.GOVERSION, err)
	case o.Game.IsRaised():
		err = fmt.Errorf("%w\nIt asks for Ebitengine %s, and framestep builds it with %s", err, o.Game.Asked, o.Game.Engine.Version)
		if experiment.MatchString(err.Error()) {
			return verdict.Inconclusivef("%v. Move it to that version", err)
		}
	}
	return err
}
