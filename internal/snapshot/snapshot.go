// Package snapshot makes a state that is fetched in parts behave as a copy taken at one moment.
package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/journal"
	"example.com/framestep/internal/value"
)

// Part asks for the part of the state at Path, if it is within Budget.
type Part struct {
	Path   []string
	Budget int
}

func (p Part) key() string { return fmt.Sprintf("%d\x00%s", p.Budget, strings.Join(p.Path, "\x00")) }

// snapshot is the value.Source behind the large state of one moment.
type snapshot struct {
	keeper *Keeper
	at     journal.Position
	root   any
	parts  map[string]any // by Part.key
	used   []Part
	whole  any
	lost   error // why the rest can no longer be had
}

func (s *snapshot) Read(path []string, budget int) (any, error) {
	part := Part{path, budget}
	if _, known := s.parts[part.key()]; !known && s.whole == nil {
		if s != s.keeper.current {
			s.keeper.recall(s)
		} else if err := s.fetch(part); err != nil {
			return nil, err
		}
	}
	found, known := s.parts[part.key()]
	switch {
	case known:
		s.used = append(s.used, part)
		return found, nil
	case s.whole == nil:
		return nil, fmt.Errorf("%s was not read at tick %d, and cannot be had now: %w. Read it before stepping on",
			value.FormatPath(append([]string{"state"}, path...)), s.at.Tick, s.lost)
	}
	return value.Peek(s.whole, path), nil
}

func (s *snapshot) fetch(part Part) error {
	found, err := s.keeper.game.Read(part)
	if err != nil {
		return err
	}
	s.parts[part.key()] = found
	if len(part.Path) == 0 && part.Budget == value.Limit {
		s.whole = found
	}
	return nil
}

// agreesWith tells whether whole holds all that this snapshot has seen.
func (s *snapshot) agreesWith(whole any) bool {
	return !slices.ContainsFunc(s.used, func(part Part) bool {
		seen := s.parts[part.key()]
		_, large := seen.(*value.Lazy)
		return !large && !value.Resembles(seen, value.Peek(whole, part.Path))
	})
}
