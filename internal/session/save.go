package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
	"github.com/zeebo/xxh3"
)

// checkSave refuses a file that framestep test would not find, or whose content would be lost.
func (s *session) checkSave(path string) error {
	if err := playfile.CheckName(path); err != nil {
		return verdict.Mark(verdict.ErrUsage, err)
	}
	content, err := os.ReadFile(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return verdict.Usagef("cannot save there: %w", err)
	case len(content) > 0 && s.saved[realPath(path)] != xxh3.Hash(content):
		return verdict.Usagef("%s exists, and holds what this session has not written. Remove it, or choose another name", path)
	}
	return nil
}

// realPath makes path absolute and free of links, as far as it exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // the working directory has just been entered
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return path
}

// save writes the record as a play file: in the most readable style that passes.
func (s *session) save(c call) error {
	if s.record == nil {
		return s.errNoGame(c)
	}
	entries, err := s.record.read()
	if err != nil {
		return err
	}
	path := realPath(c.Save)
	name := playfile.TestName(path)
	ending := fmt.Sprintf("expect(game.tick).toBe(%d);", s.record.tick)
	if hash := s.hash(); hash != "" && !script.IsLiveTarget(s.record.Target) {
		ending = fmt.Sprintf("expect(game.hash()).toBe(%q);", hash)
	}

	var chosen draft
	var failure error
	outcome := "which passes"
	if s.isLost() || script.IsLiveTarget(s.record.Target) {
		outcome, ending = "which has not been run", deadly(entries)
		chosen, err = writeDraft(entries, s.lastRead, style{isLean: script.IsLiveTarget(s.record.Target)})
	} else if chosen, failure, err = s.bestDraft(c, entries, name, ending); failure != nil {
		outcome = "which does not pass"
	}
	if err != nil {
		return err
	}
	if ending != "" && (!chosen.endsInRead || s.isLost()) {
		chosen.add(ending)
	}
	text, err := s.playFile(name, filepath.Dir(path), chosen.statements)
	if err == nil {
		err = s.checkSave(c.Save) // again, since the call and the trial runs have taken time
	}
	if err == nil {
		err = atomicfile.Write(path, text)
	}
	if err != nil {
		return verdict.Inconclusivef("cannot save %s: %w", c.Save, err)
	}
	s.saved[path] = xxh3.Hash(text)
	for _, source := range chosen.leftOut {
		c.note("left out, since it needs what a play file would not have: %s", report.Shorten(source, 200))
	}
	if failure != nil {
		return fmt.Errorf("saved %s, %s: %w\nThe game may let real time or chance in: see game.events(\"escape\")", results.Display(path), outcome, failure)
	}
	c.note("saved %s, %s", results.Display(path), outcome)
	return nil
}

// deadly gives the statement that has killed the game, if it can stand in a file, or "".
func deadly(entries []entry) string {
	for _, next := range slices.Backward(entries) {
		if next.Reopened != nil {
			break
		}
		if next.Lost != "" && next.Portable && len(next.Uses) == 0 {
			return next.Source
		}
	}
	return ""
}

// bestDraft gives the first draft that passes and ends as the game stands. If none does, it gives the one
// as typed, with its failure.
func (s *session) bestDraft(c call, entries []entry, name, ending string) (chosen draft, failure, err error) {
	dir, removeDir, err := sweep.TempDir()
	if err != nil {
		return chosen, nil, err
	}
	defer removeDir() //nolint:errcheck // it is swept away in any case
	dir = realPath(dir)
	config := s.config
	config.Setup, config.Options.MediaDir, config.Options.Headed = nil, dir, false
	config.Options.ShotDir = filepath.Join(dir, "shots")
	var tried []string
	var lastFailure error
	for _, how := range styles {
		next, err := writeDraft(entries, s.lastRead, how)
		if err != nil {
			return chosen, nil, err
		}
		if !slices.Equal(next.statements, tried) || lastFailure == nil {
			tried, lastFailure = next.statements, s.try(c, config, name, append(slices.Clip(next.statements), ending))
		}
		switch {
		case c.ctx.Err() != nil:
			return chosen, nil, errInterrupted
		case lastFailure == nil:
			return next, nil, nil
		case how == style{}:
			chosen, failure = next, lastFailure
		}
	}
	if len(s.game.Files.Changed()) > 0 {
		return chosen, nil, fmt.Errorf("nothing is saved, since the test would not pass on the game's files as they are now: %w", failure)
	}
	return chosen, failure, nil
}

// try runs statements as a test, from a file in the media folder of config.
func (s *session) try(c call, config script.Config, name string, statements []string) error {
	path := filepath.Join(config.Options.MediaDir, "draft.play.js")
	text, err := s.playFile(name, filepath.Dir(path), statements)
	if err = cmp.Or(err, os.WriteFile(path, text, 0o600)); err != nil {
		return verdict.Mark(verdict.ErrInconclusive, err)
	}
	module, err := script.Bundle(path)
	if err != nil {
		return err
	}
	config.Pool.Refresh()
	if failure := script.Run(c.ctx, config, module, script.Test{Name: name}).Failure; failure != nil {
		return failure
	}
	return nil
}

func (s *session) playFile(name, dir string, statements []string) ([]byte, error) {
	args, err := framestep.OpenArgs(s.record.Target, s.record.options(), dir)
	return []byte(journal.PlayFile(name, args, statements)), err
}
