package trace

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/media/picture"
)

const (
	// A film of more ticks than these has about so many, evenly spread, and those of the last ticks.
	mostStates   = 2000
	mostPictures = 300
	lastTicks    = 60
	// mostAsides bounds the moments that are taken after calls other than steps.
	mostAsides = 200

	stateBudget    = 200_000 // values in one state
	mostStateBytes = 16 << 20
	largestPNG     = 200 << 10 // once a picture is larger, the rest are JPEG
	jpegQuality    = 85
	// pictureTime is how long pictures may take before fewer are taken.
	pictureTime = 15 * time.Second
)

// pace picks ticks: every one near the end, and the multiples of a stride before that.
type pace struct{ stride, tail, end int }

func (p pace) has(tick int) bool { return tick%p.stride == 0 || p.end-tick <= p.tail }

func (p pace) after(tick int) int {
	return min((tick/p.stride+1)*p.stride, max(p.end-p.tail, tick+1))
}

// thinned picks a quarter of the ticks that p does, all of them among those.
func (p pace) thinned() pace {
	const factor = 4
	return pace{p.stride * factor, p.tail / factor, p.end}
}

// camera takes the moments of a film, in bounded time and space.
type camera struct {
	game   *framestep.Game
	folder string
	film   Film

	states, pictures pace
	stateBytes       int
	onPictures       time.Duration // since they were last thinned
	asides, allCalls int
	files            map[string]string // by the hash of the picture
	isLossy          bool
}

func newCamera(game *framestep.Game, recorded Game, folder string) *camera {
	end := recorded.last()
	states := max((end+mostStates-1)/mostStates, 1)
	pictures := max((end+mostPictures*states-1)/(mostPictures*states), 1) * states
	return &camera{
		game: game, folder: folder, allCalls: len(recorded.Calls), files: map[string]string{},
		states: pace{states, lastTicks, end}, pictures: pace{pictures, lastTicks, end},
	}
}

// stepTo runs to tick end, as the last of so many calls.
func (c *camera) stepTo(end, calls int) error {
	for tick := c.game.Tick(); tick < end; tick = c.game.Tick() {
		err := c.game.Step(min(c.states.after(tick), c.pictures.after(tick), end) - tick)
		c.take(calls)
		if err != nil {
			return err
		}
	}
	return nil
}

// take adds the game as it is now, after so many calls, if the tick is due and there is something new.
func (c *camera) take(calls int) {
	tick, before := c.game.Tick(), Moment{Tick: -1}
	if n := len(c.film.Moments); n > 0 {
		before = c.film.Moments[n-1]
	}
	if before.Tick == tick {
		c.asides++
	}
	if c.game.Err() != nil || before.Tick == tick && c.asides > mostAsides && calls < c.allCalls {
		return
	}
	moment := Moment{Tick: tick, Calls: calls}
	if c.states.has(tick) {
		moment.State = c.state()
	}
	if c.pictures.has(tick) {
		moment.Picture = c.timedPicture()
	}
	if before.Calls = calls; moment == before {
		return
	}
	c.film.Moments = append(c.film.Moments, moment)
	for c.stateBytes += len(moment.State); c.stateBytes > mostStateBytes && c.states.tail > 0; {
		c.thin()
	}
}

func (c *camera) state() string {
	moment, err := c.game.Moment(stateBudget)
	if err == nil && moment.State == nil {
		c.note(fmt.Sprintf("A state that cannot be read, or that has over %d values, is left out.", stateBudget))
	}
	return string(moment.State)
}

// thin drops three states in four, of those taken and of those to come.
func (c *camera) thin() {
	c.states, c.stateBytes = c.states.thinned(), 0
	for i := range c.film.Moments {
		moment := &c.film.Moments[i]
		if !c.states.has(moment.Tick) {
			moment.State = ""
		}
		c.stateBytes += len(moment.State)
	}
}

func (c *camera) timedPicture() string {
	began := time.Now()
	name, err := c.picture()
	if err != nil {
		c.note("Pictures are left out: " + err.Error())
	}
	if c.onPictures += time.Since(began); c.onPictures > pictureTime && c.pictures.tail > 0 {
		c.pictures, c.onPictures = c.pictures.thinned(), 0
	}
	return name
}

// picture gives the name of a file that shows the game now. Equal pictures share one.
func (c *camera) picture() (string, error) {
	taken, err := c.game.Image()
	if err != nil {
		return "", err
	}
	hash := picture.Hash(taken)
	if c.files[hash] == "" {
		write := c.writePNG
		if c.isLossy {
			write = c.writeJPEG
		}
		path, err := write(hash, taken)
		if err != nil {
			return "", err
		}
		c.files[hash] = filepath.Base(path)
	}
	return c.files[hash], nil
}

// writePNG goes through Shot, which encodes nothing where the host has made a PNG already.
func (c *camera) writePNG(name string, _ *image.NRGBA) (string, error) {
	shot, err := c.game.Shot(name)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(shot.Path)
	c.isLossy = err == nil && info.Size() > largestPNG
	return shot.Path, err
}

func (c *camera) writeJPEG(name string, taken *image.NRGBA) (string, error) {
	var file bytes.Buffer
	path := filepath.Join(c.folder, name+".jpg")
	// What a player sees is opaque, and the encoder has a fast path for RGBA.
	err := jpeg.Encode(&file, (*image.RGBA)(taken), &jpeg.Options{Quality: jpegQuality})
	return path, errors.Join(err, os.WriteFile(path, file.Bytes(), 0o644))
}

func (c *camera) note(text string) {
	const most = 5
	if len(c.film.Notes) < most && !slices.Contains(c.film.Notes, text) {
		c.film.Notes = append(c.film.Notes, text)
	}
}

func (c *camera) finish() *Film {
	c.film.Moments = slices.DeleteFunc(c.film.Moments, func(moment Moment) bool { return moment.State == "" && moment.Picture == "" })
	c.film.noteEvents(c.game)
	c.film.Viewport, _ = c.game.Viewport() // without it, the pointer is not drawn
	if tick := c.game.Tick(); tick > 0 {
		c.film.TickMS = c.game.Time() / float64(tick)
	}
	return &c.film
}
