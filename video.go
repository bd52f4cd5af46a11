package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/media/video"
	"example.com/framestep/internal/system/sweep"
)

const mostVideoFrames = 3600

// VideoFrame is one frame of a video.
type VideoFrame struct {
	// Tick is the tick whose picture it shows.
	Tick int `json:"tick"`
	// Time is the game time of that tick, in ms. In the file, times count from the first frame.
	Time float64 `json:"time"`
}

// Video is a recording that has been written.
type Video struct {
	// Path is that of the WebM file. It is "" if there was no frame, and so no file.
	Path string `json:"path"`
	// Bytes is the size of the file.
	Bytes int64 `json:"bytes"`
	// Width is in device pixels.
	Width int `json:"width"`
	// Height is in device pixels.
	Height int `json:"height"`
	// Frames lists the frames, one for each tick.
	Frames []VideoFrame `json:"frames"`
	// Ended says that frames past 3,600 were turned away.
	Ended bool `json:"ended"`
}

// recording is a video under way.
type recording struct {
	Video
	encoder *video.Encoder
	draft   string // the file, until it has a name
	spare   func() // takes the draft off the sweeper's list
}

func (r *recording) wantsFrame() bool { return r != nil && len(r.Frames) < mostVideoFrames }

// StartVideo records what a player sees, a frame for each tick from the next one, until stopVideo.
// Recording does not change the run. It needs ffmpeg, and fails if a video is already under way.
func (g *Game) StartVideo() error {
	if err := cmp.Or(g.lost, g.need("startVideo", host.Pictures)); err != nil {
		return err
	}
	if g.recording != nil {
		return blame(errors.New("a video is already under way. End it with stopVideo(name) first"), "startVideo")
	}
	draft, err := g.media.Draft()
	if err != nil {
		return blame(err, "startVideo")
	}
	size := g.host.Info().Window
	encoder, err := video.Start(g.ctx, draft, size)
	if err != nil {
		return errors.Join(blame(err, "startVideo"), os.Remove(draft))
	}
	g.recording = &recording{Video: Video{Width: size.X, Height: size.Y}, encoder: encoder, draft: draft, spare: sweep.Path(draft)}
	return nil
}

// StopVideo writes the video as VP9 in WebM into the output folder, also if the game has died. A name
// that is taken gets a number. It fails if no video is under way.
//
//framestep:default name "video"
func (g *Game) StopVideo(name string) (Video, error) {
	if g.recording == nil {
		return Video{}, blame(errors.New("no video is under way. Call startVideo() first"), "stopVideo", name)
	}
	name = cmp.Or(name, "video")
	if err := picture.CheckName(name); err != nil {
		return Video{}, blame(err, "stopVideo", name)
	}
	made := g.recording
	g.recording = nil
	defer made.spare()
	defer os.Remove(made.draft)
	err := made.encoder.Finish()
	if len(made.Frames) == 0 {
		return made.Video, nil // ffmpeg refuses a video with no frames
	}
	if err == nil {
		made.Path, made.Bytes, err = g.media.Publish(made.draft, name, ".webm")
	}
	return made.Video, blame(err, "stopVideo", name)
}

// runTo runs to tick end and then carries out ops, with a frame for each tick if a video is under way.
func (g *Game) runTo(end int, ops ...host.Op) ([]host.Result, error) {
	if g.recording.wantsFrame() {
		if err := g.film(end); err != nil {
			return nil, err
		}
	}
	if g.recording != nil && g.tick < end {
		g.recording.Ended = true
	}
	return g.do(append([]host.Op{{Kind: host.Step, To: end}}, ops...)...)
}

// film runs towards tick end for as long as the video wants frames.
func (g *Game) film(end int) error {
	defer g.holdFrame()()
	for g.tick < end && g.recording.wantsFrame() {
		next := g.tick + 1
		_, err := g.do(host.Op{Kind: host.Step, To: next})
		if g.lost == nil && g.tick >= next { // the tick in which the game throws is worth seeing
			err = cmp.Or(err, g.recordFrame())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) recordFrame() error {
	taken, err := g.host.Picture(g.ctx, "")
	if err != nil {
		return fmt.Errorf("video: %w", err)
	}
	g.recording.Frames = append(g.recording.Frames, VideoFrame{Tick: g.tick, Time: g.Time()})
	g.recording.encoder.Add(taken.Image, g.Time()-g.recording.Frames[0].Time)
	return nil
}

// abandonVideo keeps a video that was never stopped, since it may show why.
func (g *Game) abandonVideo() error {
	if g.recording == nil {
		return nil
	}
	_, err := g.StopVideo("unfinished")
	return errors.Join(errors.New("the game was closed with a video under way. End it with stopVideo(name)"), err)
}
