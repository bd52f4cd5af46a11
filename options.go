package framestep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
	_ "time/tzdata" // a time zone is checked the same way on every machine
	"unicode/utf16"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web"
	"example.com/framestep/internal/media/picture"
	"github.com/go-json-experiment/json"
	"golang.org/x/text/language"
)

// Code is source text that runs inside the game: a function, or an expression.
type Code string

// Options says how a game starts. The zero value gives every default.
type Options struct {
	// Seed seeds every random source that the game has. The default is --seed, else 1.
	Seed *int64 `json:"seed,omitzero"`
	// Hz is the ticks in a second of game time. The default is the game's own, else 60.
	Hz float64 `json:"hz,omitzero"`
	// Deltas gives the lengths of the ticks in ms, over and over, in place of an even rate.
	Deltas []float64 `json:"deltas,omitzero"`
	// Width is that of the window, in CSS pixels. The default is the game's own, else 1280.
	Width int `json:"width,omitzero"`
	// Height is that of the window, in CSS pixels. The default is the game's own, else 720.
	Height int `json:"height,omitzero"`
	// DPR is the device pixels in a CSS pixel. The default is 1.
	DPR float64 `json:"dpr,omitzero"`
	// Epoch is the date at tick 0, as ISO text. The default is 2025-01-01T00:00:00Z plus seed − 1 seconds.
	Epoch string `json:"epoch,omitzero"`
	// Timezone is an IANA name. The default is UTC.
	Timezone string `json:"timezone,omitzero"`
	// Locale is a BCP 47 tag. The default is en-US.
	Locale string `json:"locale,omitzero"`
	// Errors is "fail", by which an uncaught error in the game fails the call at its tick, or "collect",
	// which only logs it. The default is "fail".
	Errors string `json:"errors,omitzero"`
	// Draw is "observed", which puts drawing off until someone looks, or "all", which draws at once.
	// The pictures are the same. The default is "observed".
	Draw string `json:"draw,omitzero"`

	// State runs in the page, and its result is the game's state. The default is what the page exposes,
	// else its render_game_to_text(), else its own globals and the objects of its scene.
	State Code `json:"state,omitzero"`
	// Expose runs in the page once it has loaded, and its result is taken as by framestep.expose.
	Expose Code `json:"expose,omitzero"`
	// Root is the folder that is served. The default is the page's own.
	Root string `json:"root,omitzero"`
	// Storage is localStorage at the start.
	Storage map[string]string `json:"storage,omitzero"`
	// Network says what may leave this machine: "libraries" (the default: well-known library and font
	// CDNs, cached), a list of further hosts, "all" or "none".
	Network Network `json:"network,omitzero"`
	// GPU draws on the machine's GPU, not in software. Pictures may then differ between machines.
	GPU bool `json:"gpu,omitzero"`
	// Touchscreen makes the page see a touch device, for a game that listens for fingers only on one.
	Touchscreen bool `json:"touchscreen,omitzero"`
	// Routes serves URLs that start with a key from the file or folder that is its value.
	Routes map[string]string `json:"routes,omitzero"`

	// Args are the arguments of a game that is a program. A page ignores them, and cwd and env too.
	Args []string `json:"args,omitzero"`
	// Cwd is the working directory of a program. The default is the game's folder.
	Cwd string `json:"cwd,omitzero"`
	// Env is added to the environment of a program.
	Env map[string]string `json:"env,omitzero"`

	// Launch starts a live game if it is not running: a program and its arguments. It runs in cwd, by
	// default the folder of the file that names it, with env and args.
	Launch []string `json:"launch,omitzero"`
	// Build is the file or folder of a live game's mod. A game that runs an older build is launched
	// again if framestep launched it, and is otherwise refused.
	Build string `json:"build,omitzero"`
	// Reset asks a live game to reset itself when it is opened. The default is true.
	Reset *bool `json:"reset,omitzero"`
	// AnswerTimeout is the real ms for which a live game may be silent. The default is 5000.
	AnswerTimeout float64 `json:"answerTimeout,omitzero"`
	// LaunchTimeout is the real ms that a live game may take from its launch to its first answer. The default is 120000.
	LaunchTimeout float64 `json:"launchTimeout,omitzero"`

	// LaunchDir is where Launch runs without a Cwd. The default is Dir.
	LaunchDir string `json:"-"`
	// Dir is where relative paths start. The default is the working directory.
	Dir string `json:"-"`
	// MediaDir is where pictures are written. The default is framestep-out.
	MediaDir string `json:"-"`
	// ShotDir holds the reference pictures. The default is testdata/shots.
	ShotDir string `json:"-"`
	// Update writes each reference picture that is missing or differs.
	Update bool `json:"-"`
	// Hide lists folders that are never served to a page.
	Hide []string `json:"-"`
	// Headed shows the game's window.
	Headed bool `json:"-"`
	// Offline overrides Network with "none".
	Offline bool `json:"-"`
	// Line tells the journal where the current call comes from.
	Line func() string `json:"-"`
	// Reads is told, from any goroutine, the path of each file or folder that the game is made from.
	Reads func(path string) `json:"-"`
	// Closing is given the game just before it is closed, while it can still be read.
	Closing func(*Game) `json:"-"`
	// Pause is asked now and then while ticks run. An error from it ends the call and keeps the game.
	Pause func() error `json:"-"`
}

// Network is one of the words "libraries", "all" and "none", or a list of hosts to allow beside the libraries.
type Network []string

// UnmarshalJSON takes a word or a list.
func (n *Network) UnmarshalJSON(text []byte) error {
	var word string
	if json.Unmarshal(text, &word) != nil {
		return json.Unmarshal(text, (*[]string)(n))
	}
	*n = Network{word}
	return oneOf("network", word, "libraries", "all", "none")
}

const (
	largestSeed = 1 << 42 // keeps the default epoch within the range of a JavaScript date
	longestTick = 3_600_000
	mostDeltas  = 1_000_000
	mostStored  = 5 << 20 // UTF-16 units: the browser's quota
	longestCode = 8 << 20
)

var firstEpoch = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

func (o Options) seed() int64 {
	if o.Seed == nil {
		return 1
	}
	return *o.Seed
}

// config checks the options that every host shares.
func (o Options) config() (host.Config, error) {
	config := host.Config{
		Seed: o.seed(), Hz: o.Hz, Deltas: o.Deltas, Width: o.Width, Height: o.Height, DPR: o.DPR,
		Epoch: time.Unix(firstEpoch.Unix()+o.seed()-1, 0), Timezone: o.Timezone, Locale: o.Locale,
		DrawAll: o.Draw == "all", StopOnError: o.Errors != "collect", Headed: o.Headed,
	}
	longestSide := math.Floor(picture.MostPixels / max(o.DPR, 1))
	problems := []error{
		within("seed", float64(config.Seed), -largestSeed, largestSeed),
		within("hz", o.Hz, 0.001, 10_000),
		within("dpr", o.DPR, 0.5, 8),
		within("width", float64(o.Width), 1, longestSide),
		within("height", float64(o.Height), 1, longestSide),
		oneOf("errors", o.Errors, "fail", "collect"),
		oneOf("draw", o.Draw, "observed", "all"),
		o.checkDeltas(),
		o.checkSizes(),
	}
	if o.Epoch != "" {
		var err error
		config.Epoch, err = parseEpoch(o.Epoch)
		problems = append(problems, err)
	}
	if _, err := time.LoadLocation(o.Timezone); err != nil || o.Timezone == "Local" {
		problems = append(problems, fmt.Errorf(`timezone %q is unknown. Use an IANA name, like "Europe/Paris"`, o.Timezone))
	}
	if _, err := language.Parse(o.Locale); err != nil && o.Locale != "" {
		problems = append(problems, fmt.Errorf(`locale %q is unknown. Use a language tag, like "fr-FR"`, o.Locale))
	}
	return config, errors.Join(problems...)
}

func (o Options) checkDeltas() error {
	if o.Deltas == nil {
		return nil
	}
	if o.Hz != 0 {
		return errors.New("hz and deltas both set the length of a tick. Give one of them")
	}
	if len(o.Deltas) == 0 || slices.ContainsFunc(o.Deltas, func(ms float64) bool { return !(ms > 0 && ms <= longestTick) }) {
		return fmt.Errorf("deltas is %.200s. Give one or more lengths in ms, each above 0 and at most %d", fmt.Sprint(o.Deltas), longestTick)
	}
	return nil
}

func (o Options) checkSizes() error {
	stored := 0
	for key, text := range o.Storage {
		for _, character := range key + text {
			stored += utf16.RuneLen(character)
		}
	}
	switch {
	case len(o.Deltas) > mostDeltas:
		return fmt.Errorf("deltas has over %d lengths. Give a shorter pattern, which repeats", mostDeltas)
	case stored > mostStored:
		return fmt.Errorf("storage has over %d characters, which is all that a browser stores for a page", mostStored)
	case max(len(o.State), len(o.Expose)) > longestCode:
		return fmt.Errorf("state and expose may each have %d MB of code. Put the rest into a script of the page", longestCode>>20)
	}
	return nil
}

func parseEpoch(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.DateOnly} {
		if epoch, err := time.Parse(layout, text); err == nil {
			return epoch, nil
		}
	}
	return time.Time{}, fmt.Errorf(`epoch %q is not a date. Write it like "2025-01-01T00:00:00Z"`, text)
}

// within accepts a number in a range, and 0, which stands for the default.
func within(option string, number, least, most float64) error {
	if number == 0 || number >= least && number <= most {
		return nil
	}
	return fmt.Errorf("%s is %v. Give a number from %v to %.0f", option, number, least, most)
}

// oneOf accepts one of words, and "", which stands for the default.
func oneOf(option, word string, words ...string) error {
	if word == "" || slices.Contains(words, word) {
		return nil
	}
	return fmt.Errorf("%s is %q. Give one of %q", option, word, words)
}

// page gives the options of a game that is a page.
func (o Options) page() web.Options {
	page := web.Options{
		State: string(o.State), Expose: string(o.Expose), Storage: o.Storage, GPU: o.GPU,
		Touchscreen: o.Touchscreen, Network: o.Network, Hide: o.Hide, Reads: o.Reads, Routes: map[string]string{},
	}
	if o.Offline {
		page.Network = Network{"none"}
	}
	if o.Root != "" {
		page.Root = absolute(o.Root, o.Dir)
	}
	for prefix, path := range o.Routes {
		page.Routes[prefix] = absolute(path, o.Dir)
	}
	return page
}
