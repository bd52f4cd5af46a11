// Package snapshot makes a state that is fetched in parts behave as a copy taken at one moment.
package snapshot

import (
	"errors"
	"fmt"
	"strings"

	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/value"
)

// Part asks for the part of the state at Path, if it is within Budget.
type Part struct {
	Path   []string
	Budget int
}

func (p Part) key() string { return fmt.Sprintf("%d\x00%s", p.Budget, strings.Join(p.Path, "\x00")) }

// Reader gives a part of the state of one moment.
type Reader func(part Part) (any, error)

// snapshot is the value.Source behind the large state of one moment.
type snapshot struct {
	keeper *Keeper
	at     journal.Position
	root   any
	parts  map[string]any // by Part.key
	used   []Part
	lost   error // why the rest can no longer be had
}

func (s *snapshot) Read(path []string, budget int) (any, error) {
	part := Part{path, budget}
	if _, known := s.find(part); !known {
		if s != s.keeper.current {
			s.keeper.recall(s, part)
		} else if err := s.fetch(s.keeper.game.Read, part); err != nil {
			return nil, err
		}
	}
	found, known := s.find(part)
	if !known {
		return nil, fmt.Errorf("%s was not read at tick %d, and cannot be had now. Read it before stepping on (%w)",
			value.FormatPath(append([]string{"state"}, path...)), s.at.Tick, s.lost)
	}
	s.used = append(s.used, part)
	return found, nil
}

// find looks for part among those fetched, and inside those that were fetched whole.
func (s *snapshot) find(part Part) (any, bool) {
	if found, ok := s.parts[part.key()]; ok {
		return found, true
	}
	for depth := range len(part.Path) + 1 {
		if whole, ok := s.parts[Part{part.Path[:depth], value.Limit}.key()]; ok {
			return value.Peek(whole, part.Path[depth:]), true
		}
	}
	return nil, false
}

func (s *snapshot) isWhole() bool {
	_, whole := s.find(Part{Budget: value.Limit})
	return whole
}

func (s *snapshot) fetch(read Reader, part Part) error {
	found, err := read(part)
	if err == nil {
		s.parts[part.key()] = found
	}
	return err
}

// complete fetches from a replay the most that can be sent of what lies around part.
func (s *snapshot) complete(read Reader, part Part) error {
	for _, seen := range s.used {
		before, fetched := s.parts[seen.key()]
		if _, large := before.(*value.Lazy); large || !fetched {
			continue
		}
		again, err := read(seen)
		if _, large := again.(*value.Lazy); err != nil || large || value.Hash(again) != value.Hash(before) {
			return errors.New("the game did not repeat itself in a replay")
		}
	}
	for depth := range len(part.Path) + 1 {
		if s.fetch(read, Part{part.Path[:depth], value.Limit}) == nil {
			return nil
		}
	}
	return s.fetch(read, part)
}
