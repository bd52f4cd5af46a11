package universe

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"example.com/framestep/examples/orbit/space"
)

// MostFound is how many worlds a sweep keeps. It counts the rest.
const MostFound = 1000

// Query says which worlds are wanted. What is left out may be anything.
type Query struct {
	StarClasses                      []string
	Kinds                            []Kind
	Sea, Landable, Atmosphere, Rings *bool
}

func (q *Query) check() error {
	return cmp.Or(among("star class", q.StarClasses, Classes), among("kind", q.Kinds, Kinds))
}

func among[T ~string](noun string, given, valid []T) error {
	for _, word := range given {
		if !slices.Contains(valid, word) {
			return fmt.Errorf("there is no %s %.60q. There are: %v", noun, word, valid)
		}
	}
	return nil
}

func (q *Query) matches(world *Body) bool {
	is := func(wanted *bool, actual bool) bool { return wanted == nil || *wanted == actual }
	return (len(q.Kinds) == 0 || slices.Contains(q.Kinds, world.Kind)) && is(q.Sea, world.Sea) && is(q.Landable, world.IsSolid()) &&
		is(q.Atmosphere, world.Air.Density > 0) && is(q.Rings, world.Rings > 0)
}

// Found is a world that matches. LightYears is the distance of its star.
type Found struct {
	Address    Address
	Name       string
	Kind       Kind
	StarClass  string
	LightYears float64
}

// Progress is how far a sweep has come.
type Progress struct {
	// Systems is how many it will walk, and Progress the share of them that it has Walked.
	Systems, Walked int
	Progress        float64
	// Matches counts all so far, and Found has the nearest of them in order.
	Matches         int
	Found           []Found
	Done, Cancelled bool
}

// Sweep is a search that generates every system in a sphere, on all cores.
type Sweep struct {
	workers  sync.WaitGroup
	mutex    sync.Mutex
	queue    []Star // nearest first
	progress Progress
}

// Sweep starts a search within radius of a point.
func (g *Galaxy) Sweep(query Query, centre space.Vec, radius float64) (*Sweep, error) {
	if err := query.check(); err != nil {
		return nil, err
	}
	sweep := &Sweep{queue: g.Near(centre, radius)}
	sweep.progress.Systems = len(sweep.queue)
	for range runtime.GOMAXPROCS(0) {
		sweep.workers.Go(func() {
			for batch := sweep.take(); len(batch) > 0; batch = sweep.take() {
				sweep.report(len(batch), g.walk(batch, &query, centre))
			}
		})
	}
	return sweep, nil
}

func (g *Galaxy) walk(stars []Star, query *Query, centre space.Vec) (found []Found) {
	for _, star := range stars {
		if len(query.StarClasses) > 0 && !slices.Contains(query.StarClasses, star.Class()) {
			continue
		}
		for _, world := range g.generate(star).Family()[1:] {
			if query.matches(world) {
				found = append(found, Found{world.Address, world.Name, world.Kind, star.Class(), star.Position.Minus(centre).Len() / space.LightYear})
			}
		}
	}
	return found
}

func (s *Sweep) take() (batch []Star) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	size := min(len(s.queue), 256)
	batch, s.queue = s.queue[:size], s.queue[size:]
	return batch
}

func (s *Sweep) report(walked int, found []Found) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p := &s.progress
	if p.Cancelled {
		return
	}
	p.Walked, p.Matches = p.Walked+walked, p.Matches+len(found)
	if len(found) == 0 || len(p.Found) == MostFound && found[0].LightYears > p.Found[MostFound-1].LightYears {
		return
	}
	all := slices.Concat(p.Found, found)
	slices.SortFunc(all, func(a, b Found) int {
		return cmp.Or(cmp.Compare(a.LightYears, b.LightYears), cmp.Compare(a.Address, b.Address))
	})
	p.Found = all[:min(len(all), MostFound)]
}

// Progress gives how far it has come.
func (s *Sweep) Progress() Progress {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now := s.progress
	if now.Done, now.Progress = now.Walked == now.Systems, 1; !now.Done {
		now.Progress = float64(now.Walked) / float64(now.Systems)
	}
	return now
}

// Wait gives the result, once it has ended.
func (s *Sweep) Wait() Progress {
	s.workers.Wait()
	return s.Progress()
}

// Cancel drops what is still to do, and gives what was found until then.
func (s *Sweep) Cancel() Progress {
	s.mutex.Lock()
	s.queue, s.progress.Cancelled = nil, s.progress.Walked < s.progress.Systems
	s.mutex.Unlock()
	return s.Wait()
}
