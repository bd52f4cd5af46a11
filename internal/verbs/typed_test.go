package verbs

import (
	"fmt"
	"strings"
	"testing"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

func TestTheTypeOfAStateThatSharesItsPartsStaysSmall(t *testing.T) {
	// Each level holds the next one 30 times, so there are 30⁷ ways to the last.
	var state any = 1.0
	for range 7 {
		level := value.NewObject()
		for i := range 30 {
			level.Set(fmt.Sprint("way", i), state)
		}
		state = level
	}
	text := Builtin().DeclarationsFor(host.Vocabulary{}, state)
	if len(text) > 1<<20 || !strings.Contains(text, "way29: number;") || !strings.Contains(text, "way29: any;") {
		t.Errorf("the declarations have %d bytes, or lack the first way or the last", len(text))
	}
}
