// Package godot starts a Godot 3 game with the agent of agents/godot in it.
//
// The game runs from a pack in the user's cache folder, as an exported one does, so that neither
// Godot nor the game can write into the project.
package godot

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/host/program/installed"
)

const projectFile = "project.godot"

var banner = regexp.MustCompile(`^(Godot Engine v|OpenGL ES |Async\. shader compilation|\s*$)`)

var engine = installed.Engine{
	Name: "Godot", Variable: "FRAMESTEP_GODOT", Oldest: [3]int{3, 2, 3}, Wanted: "Godot 3, from 3.2.3 on",
	Programs: []string{"godot3", "godot", "/Applications/Godot.app/Contents/MacOS/Godot"},
	Install:  map[string]string{"linux": "sudo apt-get install godot3", "darwin": "from godotengine.org", "windows": "from godotengine.org"},
}

// Probe gives the version and place of Godot.
func Probe(context.Context) (string, error) {
	found, err := engine.Find()
	return found.String(), err
}

// Find gives the folder of the project that the absolute path target names: a project.godot, or a folder with one.
func Find(target string) (folder string, isGodot bool) {
	if filepath.Base(target) == projectFile {
		target = filepath.Dir(target)
	}
	_, err := os.Stat(filepath.Join(target, projectFile))
	return target, err == nil
}

// Project is a game's folder, and those in it that are no part of the game.
type Project struct {
	Folder string
	Hide   []string
}

// Launcher opens games in the programs of a pool. It is safe for concurrent use.
type Launcher struct {
	programs *program.Pool
	find     func() (installed.Program, error)
	packing  sync.Map // of *sync.Mutex, by folder
}

// NewLauncher makes a launcher, which looks for Godot when it is first needed.
func NewLauncher(programs *program.Pool) *Launcher {
	return &Launcher{programs: programs, find: sync.OnceValues(engine.Find)}
}

// Open starts game with the arguments and environment of command. With no Dir, the
// game works in its fresh home, where whatever it writes to res:// then goes.
func (l *Launcher) Open(ctx context.Context, game Project, command program.Command, config host.Config) (host.Host, error) {
	settings, err := readSettings(game.Folder)
	if err != nil {
		return nil, err
	}
	found, err := l.find()
	if err != nil {
		return nil, err
	}
	command.Path, command.Display, command.FreshHome = found.Path, true, true
	pack, err := l.pack(ctx, game, settings, found.Version, command)
	if err != nil {
		return nil, err
	}

	rate := strconv.Itoa(frameRate(settings, config))
	env := map[string]string{
		"FRAMESTEP_FPS": rate, "FRAMESTEP_ZONE": strconv.Itoa(zoneSeconds(config)),
		"LANG": strings.ReplaceAll(cmp.Or(config.Locale, "en-US"), "-", "_"),
		// Godot orders some things by address. With this, what is freed goes to the next thing of its size, in every run.
		"GLIBC_TUNABLES": "glibc.malloc.tcache_count=65535",
		// Without this, Godot first starts OpenGL twice more to choose among graphics cards.
		"DRI_PRIME": cmp.Or(os.Getenv("DRI_PRIME"), "0"),
	}
	maps.Copy(env, command.Env)
	args := []string{
		"--main-pack", pack, "--fixed-fps", rate, "--disable-render-loop", "--audio-driver", "Dummy", "--windowed",
		"--resolution", resolution(settings, config),
	}
	command.Env, command.Args = env, append(append(args, placement(config)...), command.Args...)
	command.Spool, command.FixedAddresses, command.Banner = true, true, banner
	command.Advice = "Check that it starts with `godot3 --path`"
	command.Furnish = func(command *program.Command, home string) error {
		command.Dir = cmp.Or(command.Dir, home)
		return nil
	}
	return l.programs.Open(ctx, command, config)
}

// frameRate gives the whole number that --fixed-fps takes. The agent stretches its frames to any other length.
func frameRate(settings settings, config host.Config) int {
	if config.Hz >= 1 && config.Hz == math.Trunc(config.Hz) && len(config.Deltas) == 0 {
		return int(config.Hz)
	}
	return settings.number("physics/common/physics_fps", 60)
}

func resolution(settings settings, config host.Config) string {
	side := func(given int, name string, usual int) float64 {
		own := settings.number("display/window/size/test_"+name, settings.number("display/window/size/"+name, usual))
		return math.Round(float64(cmp.Or(given, own)) * cmp.Or(config.DPR, 1))
	}
	return fmt.Sprintf("%.0fx%.0f", side(config.Width, "width", 1024), side(config.Height, "height", 600))
}

// placement keeps a window out of sight, and clear of the private display's pointer in the middle of its screen.
func placement(config host.Config) []string {
	switch {
	case config.Headed:
		return nil
	case runtime.GOOS == "linux":
		return []string{"--position", "1000,600"}
	}
	return []string{"--no-window", "--position", "-20000,-20000"}
}

func zoneSeconds(config host.Config) int {
	zone, err := time.LoadLocation(config.Timezone)
	if err != nil {
		return 0
	}
	_, seconds := config.Epoch.In(zone).Zone()
	return seconds
}
