package godot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// hooks is the name of the autoload that is agents/godot/hooks.gd.
const hooks = "__framestep"

// rule points the calls that its pattern finds at the hooks. A pattern that starts with a dot is a
// method of any object, whose expression RECEIVER then stands for.
type rule struct {
	pattern     *regexp.Regexp
	replacement string
}

func (r rule) String() string { return r.pattern.String() + r.replacement }

var rules = []rule{
	{regexp.MustCompile(`\brandomize\s*\(`), hooks + ".reseed("},
	{regexp.MustCompile(`\b(?:ResourceLoader\.)?load\s*\(`), hooks + ".load_asset("},
	{regexp.MustCompile(`\b(?:OS|Time)\.(get_ticks_[mu]sec|get_unix_time(?:_from_system)?|get_system_time_m?secs|get_(?:date)?time|get_date|delay_[mu]sec|shell_open|alert)\b`), hooks + ".$1"},
	{regexp.MustCompile(`\bTime\.(get_(?:date)?time|get_date)_dict_from_system\b`), hooks + ".$1"},
	{regexp.MustCompile(`\bEngine\.(get_frames_per_second|get_frames_drawn)\b`), hooks + ".$1"},
	{regexp.MustCompile(`\bInput\.([gs]et_mouse_mode|warp_mouse_position)\b`), hooks + ".$1"},
	{regexp.MustCompile(`\bget_tree\(\)\.quit\b`), hooks + ".tree_to_quit().quit"},
	{regexp.MustCompile(`\.randomize\(\s*\)`), hooks + ".reseed_object(RECEIVER)"},
	{regexp.MustCompile(`\.get_playback_position\(\s*\)`), hooks + ".playback_position(RECEIVER)"},
	{regexp.MustCompile(`\.get_texture\(\)\.get_data\(\)`), hooks + ".drawn(RECEIVER.get_texture()).get_data()"},
}

// escapes are what no hook can bring into game time, by the words that show a script to use it.
var escapes = map[string]string{
	"Thread.new":                          "a thread runs in real time, beside the ticks",
	"Crypto.new":                          "its random bytes follow no seed",
	"HTTPClient.new":                      "the network answers in real time",
	"StreamPeerTCP.new":                   "the network answers in real time",
	"PacketPeerUDP.new":                   "the network answers in real time",
	"WebSocketClient.new":                 "the network answers in real time",
	"NetworkedMultiplayerENet.new":        "the network answers in real time",
	"Performance.get_monitor":             "it measures the machine",
	"AudioServer.get_time_since_last_mix": "it reads the real clock",
	"AudioServer.get_time_to_next_mix":    "it reads the real clock",
	"OS.execute":                          "another program runs in real time",
}

var (
	// literalPattern finds the strings and comments of GDScript, and the names that it declares for functions.
	literalPattern  = regexp.MustCompile(`(?s)""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\n]*|\bfunc\s+\w+`)
	embeddedPattern = regexp.MustCompile(`(?s)\nscript/source = "((?:\\.|[^"\\])*)"`)
	memberPattern   = regexp.MustCompile(`\b[A-Z]\w+\.\w+`)
	actionPattern   = regexp.MustCompile(`["'](ui_\w+)["']`)

	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// findings are what the agent is told of a game's source.
type findings struct {
	Escapes []escape `json:"escapes"`
	Actions []string `json:"actions"` // those of Godot's own that it names
}

type escape struct {
	Name    string `json:"name"`
	Source  string `json:"source"`
	Message string `json:"message"`
}

// rewriters give the text for the pack of a file with scripts in it, by extension. Every line stays where it is.
var rewriters = map[string]func(found *findings, name, text string) string{
	".gd":   (*findings).script,
	".tscn": (*findings).resource,
	".tres": (*findings).resource,
	".gdc":  (*findings).compiled,
}

func (f *findings) compiled(name, text string) string {
	f.Escapes = append(f.Escapes, escape{"compiled script", name, "its calls of randomize and of the clock are the real ones"})
	return text
}

func (f *findings) resource(name, text string) string {
	if strings.Contains(text, `type="AnimatedTexture"`) {
		f.Escapes = append(f.Escapes, escape{"AnimatedTexture", name, "its frame follows the real clock, so pictures differ"})
	}
	return embeddedPattern.ReplaceAllStringFunc(text, func(property string) string {
		source := unescaper.Replace(embeddedPattern.FindStringSubmatch(property)[1])
		return "\nscript/source = \"" + escaper.Replace(f.script(name, source)) + `"`
	})
}

func (f *findings) script(name, source string) string {
	for _, action := range actionPattern.FindAllStringSubmatch(source, -1) {
		if !slices.Contains(f.Actions, action[1]) {
			f.Actions = append(f.Actions, action[1])
		}
	}
	code, number := masked(source), 0
	for line := range strings.Lines(code) {
		number++
		for _, member := range memberPattern.FindAllString(line, -1) {
			if message, isEscape := escapes[member]; isEscape {
				f.Escapes = append(f.Escapes, escape{member, fmt.Sprintf("%s:%d", name, number), message})
			}
		}
	}
	for _, rule := range rules {
		if changed := rule.apply(source, code); changed != source {
			source, code = changed, masked(changed)
		}
	}
	return source
}

// masked gives source with blanks for its comments, and underscores for its strings and declarations.
func masked(source string) string {
	return literalPattern.ReplaceAllStringFunc(source, func(literal string) string {
		filler, blanked := byte('_'), []byte(literal)
		if literal[0] == '#' {
			filler = ' '
		}
		for index, character := range blanked {
			if character != '\n' {
				blanked[index] = filler
			}
		}
		return string(blanked)
	})
}

func (r rule) apply(source, code string) string {
	var changed []byte
	done := 0
	for _, match := range r.pattern.FindAllStringSubmatchIndex(code, -1) {
		from, text := match[0], string(r.pattern.ExpandString(nil, r.replacement, source, match))
		if strings.Contains(r.replacement, "RECEIVER") {
			from = receiverStart(code, match[0])
			if from == match[0] || from < done { // a method of the base class, or one in a chain that has been changed
				continue
			}
			text = strings.Replace(text, "RECEIVER", source[from:match[0]], 1)
		} else if strings.HasSuffix(code[:from], ".") { // a member of something else
			continue
		}
		changed, done = append(append(changed, source[done:from]...), text...), match[1]
	}
	return string(changed) + source[done:]
}

var (
	nodePathPattern = regexp.MustCompile(`\$[\w/]*$`)
	wordByte        = regexp.MustCompile(`[\w.$]`)
)

// receiverStart gives where the expression that ends at end starts: a chain of names, node paths, calls and indexes.
func receiverStart(code string, end int) int {
	for depth := 0; end > 0; end-- {
		switch character := code[end-1]; {
		case character == ')' || character == ']':
			depth++
		case depth > 0 && (character == '(' || character == '['):
			depth--
		case depth > 0 || wordByte.Match([]byte{character}):
		case character != '/' || !nodePathPattern.MatchString(code[strings.LastIndexByte(code[:end], '\n')+1:end]):
			return end
		}
	}
	return end
}
