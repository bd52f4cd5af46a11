// Package shrink cuts input down to what it takes to show a fault.
package shrink

import (
	"fmt"
	"slices"

	"example.com/framestep/internal/explore/moves"
	"github.com/zeebo/xxh3"
)

// Answer is the outcome of trying a script.
type Answer int

// The answers.
const (
	Passes Answer = iota
	Fails
	Stop // no more may be tried
)

// inputTicks is how many ticks one more input is worth to a reader.
const inputTicks = 4

// IsSimpler tells whether a is to be preferred to b.
func IsSimpler(a, b moves.Script) bool {
	cost := func(script moves.Script) []int {
		held := 0
		for _, move := range script {
			held += move.Hold
		}
		return []int{script.Ticks() + inputTicks*script.Inputs(), script.Inputs(), held}
	}
	return slices.Compare(cost(a), cost(b)) < 0
}

type shrinker struct {
	best      moves.Script
	attempt   func(moves.Script) (moves.Script, Answer)
	tried     map[uint64]bool
	gains     int
	isStopped bool
}

// Script gives the simplest script that it finds to fail. attempt tries one, and gives the part of it up to the fault.
func Script(script moves.Script, attempt func(moves.Script) (moves.Script, Answer)) moves.Script {
	s := &shrinker{best: script.Tidy(), attempt: attempt, tried: map[uint64]bool{}}
	s.try(nil)
	for before := -1; s.gains > before && !s.isStopped; {
		before = s.gains
		s.dropControls()
		s.inWindows(false, removed, blanked, netted)
		s.shorten()
		if s.gains == before {
			s.inWindows(true, removed, netted, merged, overlapped)
			s.trade()
			s.bridge()
		}
	}
	return s.best
}

// try adopts a script that fails and is simpler, and tells whether it has.
func (s *shrinker) try(script moves.Script) bool {
	script = script.Tidy()
	id := xxh3.HashString(fmt.Sprint(script))
	if s.isStopped || s.tried[id] {
		return false
	}
	s.tried[id] = true
	failing, answer := s.attempt(script)
	if s.isStopped = answer == Stop; answer != Fails || !IsSimpler(failing, s.best) {
		return false
	}
	s.best = failing.Tidy()
	s.gains++
	return true
}

// dropControls tries to do without each key or kind of move altogether.
func (s *shrinker) dropControls() {
	for _, unwanted := range slices.Clone(s.best) {
		isIt := func(move moves.Move) bool { return move.Kind == unwanted.Kind && move.Code == unwanted.Code }
		if unwanted.Kind == moves.Rest || !slices.ContainsFunc(s.best, isIt) || s.try(slices.DeleteFunc(slices.Clone(s.best), isIt)) {
			continue
		}
		script := slices.Clone(s.best)
		for i, move := range script {
			if isIt(move) {
				script[i] = moves.Wait(move.Wait)
			}
		}
		s.try(script)
	}
}

// rewrite gives something to put in the place of some moves, or false.
type rewrite func(window moves.Script) (moves.Script, bool)

// inWindows tries rewrites on ever shorter stretches. If isSliding, they start at every move, and have every short length.
func (s *shrinker) inWindows(isSliding bool, rewrites ...rewrite) {
	const longestSliding = 8
	for size := len(s.best); size >= 1 && !s.isStopped; {
		stride := size
		if isSliding {
			stride = 1
		}
		for end := len(s.best); end >= min(size, 2) && end > 0 && !s.isStopped; end = min(end-stride, len(s.best)) {
			start := max(end-size, 0)
			for _, rewrite := range rewrites {
				if other, isOther := rewrite(s.best[start:end]); isOther && s.try(slices.Concat(s.best[:start], other, s.best[end:])) {
					break
				}
			}
		}
		if isSliding && size <= longestSliding || size <= 2 {
			size--
		} else {
			size = (size + 1) / 2
		}
	}
}

func removed(moves.Script) (moves.Script, bool) { return nil, true }

// blanked keeps the time, for a game in which that matters.
func blanked(window moves.Script) (moves.Script, bool) {
	return moves.Script{moves.Wait(window.Ticks())}, window.Inputs() > 0
}

var opposites = map[string]string{
	"ArrowLeft": "ArrowRight", "ArrowRight": "ArrowLeft", "ArrowUp": "ArrowDown", "ArrowDown": "ArrowUp",
	"KeyA": "KeyD", "KeyD": "KeyA", "KeyW": "KeyS", "KeyS": "KeyW",
}

// merged presses each key once, for as long as it was down in all.
func merged(window moves.Script) (presses moves.Script, isOther bool) {
	for _, move := range window {
		index := slices.IndexFunc(presses, func(press moves.Move) bool { return press.Code == move.Code })
		if move.Kind == moves.Press && index >= 0 {
			presses[index].Hold += move.Hold
			presses[index].Wait += move.Hold
		} else if move.Kind == moves.Press {
			presses = append(presses, moves.Move{Kind: moves.Press, Code: move.Code, Hold: move.Hold, Wait: move.Hold})
		}
	}
	return presses, len(window) > 1 && len(presses) > 0
}

// netted is merged without the way there and back.
func netted(window moves.Script) (net moves.Script, isOther bool) {
	presses, isOther := merged(window)
	for _, press := range presses {
		for _, other := range presses {
			if opposites[press.Code] == other.Code {
				press.Hold -= other.Hold
			}
		}
		if press.Wait = press.Hold; press.Hold > 0 {
			net = append(net, press)
		}
	}
	return net, isOther
}

// overlapped is netted with all keys down at once.
func overlapped(window moves.Script) (moves.Script, bool) {
	net, isOther := netted(window)
	longest := 0
	for i := range net {
		longest, net[i].Wait = max(longest, net[i].Hold), 0
	}
	return append(net, moves.Wait(longest)), isOther && len(net) > 1
}

// shorten brings each wait and each press down to the least that will do.
func (s *shrinker) shorten() {
	for i := len(s.best) - 1; i >= 0; i = min(i, len(s.best)) - 1 {
		s.lower(i, func(move moves.Move) int { return move.Wait }, func(move *moves.Move, wait int) {
			if move.Hold <= move.Wait && move.Kind == moves.Press {
				move.Hold = max(min(move.Hold, wait), 1)
			}
			move.Wait = wait
		})
		s.lower(i, func(move moves.Move) int { return move.Hold - 1 }, func(move *moves.Move, extra int) { move.Hold = extra + 1 })
	}
}

// lower searches for the least value of a number in the move at index. One that cannot lose a tick is left at once.
func (s *shrinker) lower(index int, get func(moves.Move) int, set func(*moves.Move, int)) {
	count := len(s.best)
	try := func(number int) bool {
		if index >= len(s.best) || len(s.best) != count || number < 0 || number >= get(s.best[index]) {
			return false
		}
		script := slices.Clone(s.best)
		set(&script[index], number)
		return s.try(script)
	}
	if index >= count || try(0) || try(1) {
		return
	}
	high := get(s.best[index])
	if try(high / 2) {
		high /= 2
	} else if high--; !try(high) {
		return
	}
	for low := 1; high-low > 1; {
		if middle := (low + high) / 2; try(middle) {
			high = middle
		} else {
			low = middle
		}
	}
}

// bridge tries to hold a key through, from one press to the end of a later one.
func (s *shrinker) bridge() {
	for i := 0; i < len(s.best) && !s.isStopped; i++ {
		for last := len(s.best) - 1; last > i && s.best[i].Kind == moves.Press; last-- {
			if s.best[last].Code != s.best[i].Code {
				continue
			}
			script := slices.Clone(s.best)
			script[i].Hold = script[i:last].Ticks() + script[last].Hold
			for between := i + 1; between <= last; between++ {
				if script[between].Code == script[i].Code {
					script[between] = moves.Wait(script[between].Wait)
				}
			}
			if s.try(script) {
				break
			}
		}
	}
}

// trade holds a key for longer in the place of the moves after it, which may have been doing its work slowly.
func (s *shrinker) trade() {
	const reach = 6
	for i := 0; i < len(s.best) && !s.isStopped; i++ {
		for end := min(i+reach, len(s.best)); end > i+1 && end <= len(s.best) && s.best[i].Kind == moves.Press; end-- {
			longer := s.best[i]
			longer.Wait = s.best[i:end].Ticks()
			if longer.Hold = max(longer.Wait, 1); s.try(slices.Concat(s.best[:i], moves.Script{longer}, s.best[end:])) {
				break
			}
		}
	}
}
