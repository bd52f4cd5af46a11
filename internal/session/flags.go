package session

import (
	"cmp"
	"path/filepath"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/suite/results"
)

// Flags say how games are opened. Paths are absolute, and what is zero has not been given.
type Flags struct {
	Seed    *int64 `json:"seed,omitzero"`
	Setup   string `json:"setup,omitzero"`
	Out     string `json:"out,omitzero"`
	Offline bool   `json:"offline,omitzero"`
	Headed  bool   `json:"headed,omitzero"`
}

func (f Flags) seed() int64 { return *cmp.Or(f.Seed, new(int64(1))) }

// over gives the flags that have been given, and else those of earlier.
func (f Flags) over(earlier Flags) Flags {
	return Flags{
		Seed: cmp.Or(f.Seed, earlier.Seed), Setup: cmp.Or(f.Setup, earlier.Setup), Out: cmp.Or(f.Out, earlier.Out),
		Offline: f.Offline || earlier.Offline, Headed: f.Headed || earlier.Headed,
	}
}

// against names the flags that have been given and differ from those of earlier, or is "".
func (f Flags) against(earlier Flags) string {
	var names []string
	now := f.over(earlier)
	for _, flag := range []struct {
		name    string
		differs bool
	}{
		{"--seed", now.seed() != earlier.seed()}, {"--setup", now.Setup != earlier.Setup}, {"--out", now.Out != earlier.Out},
		{"--offline", now.Offline != earlier.Offline}, {"--headed", now.Headed != earlier.Headed},
	} {
		if flag.differs {
			names = append(names, flag.name)
		}
	}
	return strings.Join(names, ", ")
}

// configure makes flags those with which games are opened from now on.
func (s *session) configure(c call, flags Flags) error {
	if s.media == nil || flags.Out != s.flags.Out {
		out := cmp.Or(flags.Out, results.DefaultFolder)
		media, err := results.Start(out)
		if err != nil {
			return err
		}
		_ = s.closeMedia()                     // a folder that stays is only clutter
		media.Dir, _ = filepath.Abs(media.Dir) // Start has needed the working directory too
		s.media = media
	}
	config := s.config
	config.Setup, config.Options = nil, framestep.Options{
		Seed: new(flags.seed()), Offline: flags.Offline, Headed: flags.Headed, MediaDir: s.media.Dir, Hide: []string{filepath.Dir(s.media.Dir)},
	}
	if _, err := config.LoadSetup(c.ctx, flags.Setup); err != nil {
		return err
	}
	s.config, s.flags = config, flags
	return nil
}
