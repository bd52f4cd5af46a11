package program

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program/display"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

// silence leaves the usual sound libraries with no way to the speakers.
var silence = []string{
	"ALSOFT_DRIVERS=null", "SDL_AUDIODRIVER=dummy",
	"ALSA_CONFIG_PATH=" + os.DevNull, "PULSE_SERVER=unix:" + os.DevNull, "PIPEWIRE_REMOTE=" + os.DevNull,
}

// homeFolders are where the systems keep a user's files, by the variable that names each.
var homeFolders = [][2]string{
	{"HOME", ""}, {"USERPROFILE", ""}, {"CFFIXED_USER_HOME", ""},
	{"XDG_DATA_HOME", ".local/share"}, {"XDG_STATE_HOME", ".local/state"},
	{"XDG_CONFIG_HOME", ".config"}, {"XDG_CACHE_HOME", ".cache"},
	{"APPDATA", ".config"}, {"LOCALAPPDATA", ".cache"},
}

// surroundings are what a program finds around it.
type surroundings struct {
	env          []string // of two with one name, the later counts
	home         string   // if it is fresh
	removeHome   func() error
	displayEnded <-chan struct{} // if the display is the private one
}

func (p *Pool) surround(ctx context.Context, command Command, config host.Config) (s surroundings, err error) {
	s.env = []string{"TZ=" + cmp.Or(config.Timezone, "UTC")}
	if command.Display {
		screen, err := s.screen(ctx, &p.display, config.Headed)
		if err != nil {
			return s, err
		}
		s.env = append(append(s.env, screen...), silence...)
	}
	if command.FreshHome {
		if err := s.makeHome(); err != nil {
			s.remove()
			return s, verdict.Inconclusivef("could not make a home folder for the game: %w", err)
		}
	}
	for name, text := range command.Env {
		s.env = append(s.env, name+"="+text)
	}
	return s, nil
}

// screen gives the variables that lead to the display.
func (s *surroundings) screen(ctx context.Context, private *display.Server, isHeaded bool) (env []string, err error) {
	switch {
	case runtime.GOOS != "linux":
		return nil, nil
	case isHeaded && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return nil, verdict.Inconclusivef("--headed needs a display, and DISPLAY is not set. Leave --headed out")
	case isHeaded:
		// The secret is looked for in the home folder, which the game may not share.
		return []string{"XAUTHORITY=" + cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority"))}, nil
	}
	env, s.displayEnded, err = private.Env(ctx)
	// The CPU that Mesa's own threads burn would count against the game, and games run side by side anyway.
	return append([]string{"WAYLAND_DISPLAY=", "XDG_SESSION_TYPE=x11", "SDL_VIDEODRIVER=x11", "LP_NUM_THREADS=0"}, env...), err
}

func (s *surroundings) makeHome() (err error) {
	if s.home, s.removeHome, err = sweep.ASCIITempDir(); err != nil {
		return err
	}
	for _, folder := range homeFolders {
		path := filepath.Join(s.home, folder[1])
		s.env = append(s.env, folder[0]+"="+path)
		err = errors.Join(err, os.MkdirAll(path, 0o700))
	}
	// Compiled shaders are no saves, and take most of the time of a start.
	if cache, err := os.UserCacheDir(); err == nil {
		s.env = append(s.env, "MESA_SHADER_CACHE_DIR="+filepath.Join(cache, "framestep"))
	}
	return err
}

func (s *surroundings) remove() {
	if s.removeHome != nil {
		_ = s.removeHome() // nothing can be done about a file that stays
	}
}
