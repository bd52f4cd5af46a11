package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/value"
)

const (
	trailTicks = 200
	trailLines = 6
	trailPaths = 6
)

// Trail keeps the last states of a wait, to explain it if it fails. The zero value is empty.
type Trail struct {
	states   []any
	lastTick int
}

// Add notes the state of the next tick.
func (t *Trail) Add(tick int, state any) {
	if len(t.states) == trailTicks {
		t.states[0] = nil
		t.states = t.states[1:]
	}
	t.states, t.lastTick = append(t.states, state), tick
}

// Explain runs read on the last state to learn which parts it looks at, and gives their last few
// values, a line for each stretch of ticks in which they did not change.
func (t *Trail) Explain(read func(state any)) []string {
	var paths [][]string
	last := t.states[len(t.states)-1]
	read(value.Watch(last, func(path []string) {
		// Only the end of each way into the state is of interest.
		if n := len(paths); n > 0 && len(path) >= len(paths[n-1]) && slices.Equal(path[:len(paths[n-1])], paths[n-1]) {
			paths[n-1] = path
		} else if n < trailPaths {
			paths = append(paths, path)
		}
	}))
	var lines []string
	firstTick := t.lastTick - len(t.states) + 1
	for end := len(t.states) - 1; end >= 0 && len(lines) < trailLines; {
		text, start := describe(t.states[end], paths), end
		for start > 0 && describe(t.states[start-1], paths) == text {
			start--
		}
		ticks := fmt.Sprintf("ticks %d-%d", firstTick+start, firstTick+end)
		if start == end {
			ticks = fmt.Sprintf("tick %d", firstTick+end)
		}
		lines, end = append(lines, ticks+"  "+text), start-1
	}
	slices.Reverse(lines)
	return lines
}

func describe(state any, paths [][]string) string {
	texts := make([]string, len(paths))
	for i, path := range paths {
		name := value.FormatPath(path)
		if name == "" {
			name = "state"
		}
		switch part := value.Peek(state, path).(type) {
		case *value.Array:
			texts[i] = fmt.Sprintf("%s = %s (length %d)", name, value.Format(part, 60), len(part.Items))
		case *value.Lazy:
			if texts[i] = name + " = …"; part.IsArray {
				texts[i] += fmt.Sprintf(" (length %d)", part.Length)
			}
		default:
			texts[i] = name + " = " + value.Format(part, 200/len(paths))
		}
	}
	return strings.Join(texts, ", ")
}
