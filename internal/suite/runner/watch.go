package runner

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/inputs"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/suite/results"
)

const (
	// shortestPause is that between two looks at the files, and how long a change must have stood.
	shortestPause = 15 * time.Millisecond
	// idleShare makes a pause that many times as long as the look before it, so that many files cost no more CPU than few.
	idleShare = 20
	// mostEchoes is for how many runs in a row a file may change under the run before that counts as the game's own doing.
	mostEchoes = 3
)

// Series is what one run after another share: the browsers, and what each play file depends on. Give it
// to [Run] in Config.Series, one run at a time.
type Series struct {
	pool   *framestep.Pool
	search func() ([]string, error) // for the play files
	hidden []string

	mutex  sync.Mutex
	inputs map[string]*inputs.Set // by play file
	due    []string               // the play files of the next run; nil for all
	echoes map[string]int         // by path
}

// NewSeries starts nothing yet.
func NewSeries() *Series {
	return &Series{pool: framestep.NewPool(), inputs: map[string]*inputs.Set{}, echoes: map[string]int{}}
}

// Close ends the browsers.
func (s *Series) Close() error { return s.pool.Close() }

// narrow gives those of the files found by search that are to run now.
func (s *Series) narrow(search func() ([]string, error)) ([]string, error) {
	files, err := search()
	if s.search = search; s.due != nil {
		files = slices.DeleteFunc(files, func(file string) bool { return !slices.Contains(s.due, file) })
	}
	return files, err
}

// follow starts anew to note what a play file depends on, and gives the function by which its games add to that.
func (s *Series) follow(file string, module, setup *script.Module, problem error) (note func(path string)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if problem == nil || s.inputs[file] == nil { // what it has needed before may be what it lacks now
		s.inputs[file] = &inputs.Set{}
	}
	paths := slices.Concat([]string{file}, module.Files(), setup.Files())
	if problem != nil {
		paths = append(paths, filepath.Dir(file))
		for _, place := range script.AsFailure(problem).Stack {
			paths = append(paths, place.File, filepath.Dir(place.File))
		}
	}
	for _, path := range paths {
		s.inputs[file].Add(path)
	}
	return s.inputs[file].Add
}

// Await returns once files have changed that a test of the earlier runs depends on, or a play file is new.
// It gives them, and limits the next run to the play files that they touch. If ctx ends, it gives none.
func (s *Series) Await(ctx context.Context, warn func(message string)) (changed []string) {
	preparing, stop := context.WithCancel(ctx)
	defer stop()
	go s.pool.Anticipate(preparing)
	s.noteEchoes(warn)
	var before map[string]uint64
	var added []string
	var nextSearch time.Time
	for {
		if began := time.Now(); began.After(nextSearch) {
			added = s.newFiles()
			nextSearch = time.Now().Add(max(idleShare*time.Since(began), 4*shortestPause))
		}
		began := time.Now()
		changes, touched := s.changes()
		pause := max(idleShare*time.Since(began), shortestPause)
		for _, file := range added {
			changes[file], touched = 0, append(touched, file)
		}
		if len(changes) > 0 && maps.Equal(changes, before) {
			s.begin(touched)
			if len(s.due) > 0 {
				return slices.Sorted(maps.Keys(changes))
			}
		} else if len(changes) > 0 {
			pause = shortestPause
		}
		before = changes
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

func (s *Series) newFiles() []string {
	files, _ := s.search() // the next run says what is wrong
	return slices.DeleteFunc(files, func(file string) bool { return s.inputs[file] != nil })
}

func (s *Series) changes() (changes map[string]uint64, touched []string) {
	changes = map[string]uint64{}
	for file, set := range s.inputs {
		own := set.Changes()
		maps.DeleteFunc(own, func(path string, _ uint64) bool { return s.echoes[path] >= mostEchoes })
		if maps.Copy(changes, own); len(own) > 0 {
			touched = append(touched, file)
		}
	}
	return changes, touched
}

// begin takes the changes to some play files as seen, and makes those that are still there due.
func (s *Series) begin(touched []string) {
	found, _ := s.search() // as in newFiles
	s.due = []string{}
	for _, file := range touched {
		if !slices.Contains(found, file) {
			delete(s.inputs, file)
			continue
		}
		if s.inputs[file] == nil {
			s.inputs[file] = &inputs.Set{}
		}
		s.inputs[file].Renew()
		s.inputs[file].Add(file)
		s.due = append(s.due, file)
	}
}

// noteEchoes stops following a file that each run changes, which would set off the next without end.
func (s *Series) noteEchoes(warn func(message string)) {
	changes, _ := s.changes()
	maps.DeleteFunc(s.echoes, func(path string, count int) bool {
		_, hasChanged := changes[path]
		return !hasChanged && count < mostEchoes
	})
	for path := range changes {
		if inputs.IsSource(path) || playfile.Is(path) {
			continue
		}
		if s.echoes[path]++; s.echoes[path] == mostEchoes {
			warn(fmt.Sprintf("%s changes in every run, so it is no longer watched", results.Display(path)))
		}
	}
}
