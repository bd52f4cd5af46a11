package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/record"
	"example.com/framestep/internal/record/viewer"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/verdict"
)

const mostRecordedTicks = 1_000_000

type recordCommand struct {
	Target string `arg:"" help:"The game: a folder, a page or a URL."`
	Save   string `placeholder:"FILE" help:"The play file to write, which must be new (default: recording.play.ts, with a number if that is taken)."`
	Ticks  int    `placeholder:"N" default:"1000000" help:"Stop after this many ticks, if the window is still open."`

	Flags gameFlags `embed:""`
}

func (c recordCommand) Run(ctx context.Context) (err error) {
	path, err := c.check()
	if err != nil {
		return verdict.Mark(verdict.ErrUsage, err)
	}
	if err := viewer.Check(); err != nil {
		return err
	}
	// Once the game is open, Ctrl-C ends the playing and not the game, which the file is made from.
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	spare := context.AfterFunc(ctx, end)
	c.Flags.Headed = false // input to the game's own window would go unrecorded
	o, err := c.Flags.opener(life, c.Target)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, o.Close()) }()
	openArgs, err := framestep.OpenArgs(c.Target, o.Options, filepath.Dir(path))
	if err != nil {
		return err
	}
	game, err := o.Open(life)
	if err != nil {
		return err
	}
	spare()
	take, err := c.play(ctx, game, cmp.Or(o.Options.DPR, 1))
	if err != nil {
		return err
	}
	return saveTake(take, path, openArgs, func() (*framestep.Game, error) { return o.Config.Pool.Open(life, c.Target, o.Options) })
}

// check gives the path of the play file. What would keep it from being written is found before anyone plays.
func (c recordCommand) check() (string, error) {
	switch {
	case script.IsLiveTarget(c.Target):
		return "", fmt.Errorf("%s is a live game, which cannot be replayed. Drive it with framestep do, and keep that with --save", c.Target)
	case c.Ticks < 1 || c.Ticks > mostRecordedTicks:
		return "", fmt.Errorf("--ticks takes a whole number from 1 to %d", mostRecordedTicks)
	case c.Save != "" && !playfile.Is(c.Save):
		return "", playfile.CheckName(c.Save)
	}
	path := freeName(cmp.Or(c.Save, "recording.play.ts"))
	if c.Save != "" && path != c.Save {
		return "", fmt.Errorf("%s exists. Remove it, or choose another name", c.Save)
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, nil, 0o644), os.Remove(path)); err != nil {
		return "", fmt.Errorf("cannot save there: %w. Choose another place with --save", err)
	}
	// The file finds the game from where it really is.
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

// freeName puts a number into the name of a play file that exists.
func freeName(path string) string {
	cut := len(playfile.Stem(path))
	for free, number := path, 2; ; number++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s-%d%s", path[:cut], number, path[cut:])
	}
}

// play lets the person play, and closes the game.
func (c recordCommand) play(ctx context.Context, game *framestep.Game, dpr float64) (record.Take, error) {
	defer game.Close() // the take has what the game had to say
	if _, err := game.Glimpse(); err != nil {
		return record.Take{}, err
	}
	window, err := viewer.Open(ctx, "framestep is recording: close this window to stop", image.Pt(game.Window()), dpr)
	if err != nil {
		return record.Take{}, err
	}
	fmt.Fprintln(os.Stderr, "Recording. To stop, close the window or press Ctrl-C here.")
	_, start := game.JournalSince(journal.Position{})
	pace, failure := record.Play(ctx, game, window, game.Tick()+c.Ticks)
	fmt.Fprintf(os.Stderr, "Played %v.\n", pace)
	if err := window.Close(); err != nil {
		warn(err.Error())
	}
	return record.NewTake(game, start, failure), nil
}

// saveTake writes the file before it tries it, so that nothing that was played is lost.
func saveTake(take record.Take, path, openArgs string, open record.Opener) error {
	path = freeName(path) // another run may have taken it meanwhile
	if err := take.Write(path, openArgs); err != nil {
		return verdict.Inconclusivef("cannot save %s: %w", path, err)
	}
	saved := fmt.Sprintf("saved %s: %d ticks", results.Display(path), take.Ticks)
	if verdict.Of(take.Failure) == verdict.Inconclusive {
		return fmt.Errorf("%s, cut short and not tried: %w", saved, take.Failure)
	}
	shorter, err := take.Confirm(open)
	switch {
	case errors.Is(err, record.ErrDiffers):
		return fmt.Errorf("%s, but %w\nThe game lets real time or chance in; framestep check says where", saved, errors.Join(err, take.Failure))
	case err != nil:
		return fmt.Errorf("%s, not tried: %w", saved, err)
	case take.Failure != nil && !errors.Is(take.Failure, host.ErrQuit):
		return fmt.Errorf("%s, which fail as the game did: %w", saved, take.Failure)
	}
	if err := shorter.Write(path, openArgs); err != nil {
		return verdict.Inconclusivef("%s, but cannot shorten it: %w", saved, err)
	}
	outcome := "replay to the same hash, " + take.Hash
	if take.Failure != nil {
		outcome = "end with the game quitting"
	} else if take.Hash == "" {
		outcome = "replay to the same picture; the game has no state to hash"
	}
	_, err = fmt.Printf("%s, which %s\n  run  framestep test %s\n", saved, outcome, shell.Quote(results.Display(path)))
	return err
}
