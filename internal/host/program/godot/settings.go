package godot

import (
	"errors"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/framestep/internal/system/textfile"
	"example.com/framestep/internal/verdict"
)

const (
	// autoload puts the agent ahead of the game's own autoloads.
	autoload = "[autoload]\n" + hooks + "=\"*res://" + agentFolder + "/hooks.gd\"\n"
	// overrides take away what would tie the game to real time, or keep its output from the agent.
	overrides = `
[application]
run/disable_stdout=false
run/disable_stderr=false
run/flush_stdout_on_print=true
run/low_processor_mode=false
run/frame_delay_msec=0
boot_splash/image=""
config/icon=""
[debug]
settings/fps/force_fps=0
settings/stdout/print_fps=false
[display]
window/size/fullscreen=false
window/vsync/use_vsync=false
[logging]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[physics]
common/physics_jitter_fix=0.0
2d/thread_model=1
[rendering]
threads/thread_model=1
`
	// smallShadows spares a game that casts none 128 MB, and a third of its start.
	smallShadows = "quality/directional_shadow/size=256\nquality/shadow_atlas/size=256\n"
	newestConfig = 4 // Godot 4 writes 5
)

var (
	sectionPattern = regexp.MustCompile(`(?m)^\[([\w.]+)\]\s*$`)
	settingPattern = regexp.MustCompile(`^([\w./]+)\s*=\s*(.*)`)
)

// settings are those of project.godot and then override.cfg.
type settings struct {
	text   string
	values map[string]string // the first line of each, by its path
}

func readSettings(folder string) (settings, error) {
	own, err := textfile.Read(filepath.Join(folder, projectFile))
	if err != nil {
		return settings{}, err
	}
	local, _ := textfile.Read(filepath.Join(folder, "override.cfg")) // few projects have one
	s := settings{text: string(own) + "\n" + string(local), values: map[string]string{}}
	section := ""
	for line := range strings.Lines(s.text) {
		if found := sectionPattern.FindStringSubmatch(line); found != nil {
			section = found[1] + "/"
		} else if found := settingPattern.FindStringSubmatch(line); found != nil {
			s.values[section+found[1]] = strings.TrimSpace(found[2])
		}
	}
	switch version := s.number("config_version", 0); {
	case version > newestConfig:
		return s, verdict.Inconclusivef("this is a Godot 4 project (config_version=%d), and Godot 4 is supported only as a web export. "+
			"Export it for the web, and open the folder with its index.html", version)
	case strings.Trim(s.values["application/run/main_scene"], `"`) == "":
		return s, errors.New("its project.godot names no main scene. Set run/main_scene under [application]")
	}
	return s, nil
}

// number gives a setting that is above 0, or else usual.
func (s settings) number(path string, usual int) int {
	if number, err := strconv.Atoi(s.values[path]); err == nil && number > 0 {
		return number
	}
	return usual
}

// withAgent gives the project.godot of the pack.
func (s settings) withAgent(mayCastShadows bool) string {
	first := len(s.text) // a setting may also be written with its whole path, outside any section
	if section := sectionPattern.FindStringIndex(s.text); section != nil {
		first = section[0]
	}
	text := s.text[:first] + autoload + s.text[first:]
	if strings.Trim(s.values["application/config/name"], `"`) == "" {
		text += "\n[application]\nconfig/name=\"game\"\n" // or user:// would be the working folder
	}
	text += overrides
	if mayCastShadows {
		return text
	}
	return text + smallShadows
}
