package learn

import (
	"bytes"
	"image"
	"math"

	"example.com/framestep"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/value"
)

// impression is what a player gets from some ticks of a game.
type impression struct {
	image   *image.NRGBA
	screen  Screen
	state   []byte // only where there is no picture
	signals int    // sounds and dialogs
}

func impressionAfter(game *framestep.Game, script moves.Script) (got impression, err error) {
	_, count := game.EventsSince(math.MaxInt)
	if err := script.Play(game); err != nil {
		return got, err
	}
	if game.Can(host.Pictures) {
		got.image, err = game.Image()
	} else {
		var moment framestep.Moment
		moment, err = game.Moment(value.Limit)
		got.state = moment.State
	}
	if err == nil {
		got.screen, err = ReadScreen(game)
	}
	events, _ := game.EventsSince(count)
	for _, event := range events {
		if event.Kind == "sound" || event.Kind == "log" && event.Get("level").String() == "dialog" {
			got.signals++
		}
	}
	return got, err
}

func (i impression) equals(other impression) bool {
	return i.signals == other.signals && bytes.Equal(i.state, other.state) && (i.image == nil || bytes.Equal(i.image.Pix, other.image.Pix))
}

// hasOnlyScrolled tells whether the stage shows the same as in other, in another place.
func (i impression) hasOnlyScrolled(other impression) bool {
	if i.image == nil || i.screen.Canvases == 0 || i.signals != other.signals {
		return false
	}
	window := i.image.Rect
	here, there := i.screen.pixelsOf(i.screen.wholeStage, window), other.screen.pixelsOf(other.screen.wholeStage, window)
	shift := there.Min.Sub(here.Min)
	common := here.Intersect(window).Intersect(window.Sub(shift))
	return shift != image.Point{} && here.Size() == there.Size() &&
		picture.Change(picture.Crop(i.image, common), picture.Crop(other.image, common.Add(shift))) == 0
}
