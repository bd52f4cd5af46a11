package check

import (
	"bytes"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/value"
)

const (
	// lastingTicks is for how long a NaN must stay for a player to notice.
	lastingTicks = 30
	sizeEvery    = 60
	mostPaths    = 10_000

	// A container is suspect once it has gained leastGrowth items and never lost one. It grows without
	// end if it gains some in each of growthLegs more stretches, and then has gained plainGrowth.
	leastGrowth    = 10
	plainGrowth    = 100
	growthLegs     = 4
	growthLegTicks = 900
	textPerItem    = 16
)

// stateWatch follows the states of a run. Parts that differ only by their indexes count as one.
type stateWatch struct {
	previous framestep.Moment
	nans     map[string]*nanRecord
	sizes    map[string]*sizeRecord
	sizedAt  int
}

func shapeOf(path []string) string {
	shape := slices.Clone(path)
	for i, key := range shape {
		if strings.Trim(key, "0123456789") == "" {
			shape[i] = ""
		}
	}
	return strings.Join(shape, "\x00")
}

func nameOf(path []string) string { return value.FormatPath(append([]string{"state"}, path...)) }

func (w *stateWatch) see(moment framestep.Moment) {
	defer func() { w.previous = moment }()
	hasNaN, isDue := bytes.Contains(moment.State, []byte(`"NaN"`)), w.sizes == nil || moment.Tick >= w.sizedAt+sizeEvery
	if !hasNaN && !isDue {
		return
	}
	state, _ := value.Decode(moment.State) // the agent wrote it
	if hasNaN {
		w.seeNaN(state, moment.Tick)
	}
	if isDue {
		w.seeSizes(state, moment.Tick)
	}
}
