package journal

import (
	"slices"
	"testing"
)

func TestSplitKeepsEveryCallAndTick(t *testing.T) {
	hold := Entry{Method: "Hold", Args: []any{"KeyA"}}
	calls := Journal{hold, Step(3), hold, Step(2)}
	const held = `game.hold("KeyA");`
	for ticks, want := range map[int][2][]string{
		0: {{}, {held, "game.step(3);", held, "game.step(2);"}},
		1: {{held, "game.step(1);"}, {"game.step(2);", held, "game.step(2);"}},
		3: {{held, "game.step(3);"}, {held, "game.step(2);"}},
		9: {{held, "game.step(3);", held, "game.step(2);"}, {}},
	} {
		before, after := calls.Split(ticks)
		for i, part := range []Journal{before, after} {
			if got, err := part.Statements(); err != nil || !slices.Equal(got, want[i]) {
				t.Errorf("part %d of Split(%d) is %q (%v), want %q", i, ticks, got, err, want[i])
			}
		}
	}
}
