package ground

import (
	"slices"

	"example.com/framestep/examples/orbit/universe"
)

const (
	// PerFrame is how many patches are split in a frame.
	PerFrame = 3
	// globeLevel is the level down to which patches are there at once: enough for a whole globe.
	globeLevel = 3
	// mostHeld is how many splits it remembers.
	mostHeld = 2048
)

// Streamer lets the patches that an eye needs arrive a few in each frame, coarse ones first. It counts
// frames and not time, so a run repeats. The renderer builds a patch when it first draws it.
type Streamer struct {
	eye        Eye
	selection  Selection
	selections int
	held       map[Patch]bool // those whose children have arrived
	queue      []Patch
}

// Run takes the eye of a frame, and splits so many patches. An eye with no body empties it.
func (s *Streamer) Run(eye Eye, splits int) { s.run(eye, splits, MostPatches) }

func (s *Streamer) run(eye Eye, splits, most int) {
	if eye.Body != s.eye.Body || len(s.held) > mostHeld {
		s.forget(eye.Body == s.eye.Body)
	}
	if eye != s.eye && eye.Body != nil {
		s.selection.Select(eye, most)
		s.selections, s.queue = s.selections+1, s.queue[:0]
		for _, node := range s.selection.Nodes {
			if node.split && !s.isReady(node.Patch) {
				s.queue = append(s.queue, node.Patch)
			}
		}
	}
	arrived := min(splits, len(s.queue))
	for _, patch := range s.queue[:arrived] {
		s.held[patch] = true
	}
	s.eye, s.queue = eye, slices.Delete(s.queue, 0, arrived)
}

// forget drops what it holds, or only what the selection does not need.
func (s *Streamer) forget(keepNeeded bool) {
	kept := map[Patch]bool{}
	if !keepNeeded {
		s.selection.Nodes, s.queue = s.selection.Nodes[:0], s.queue[:0]
	}
	for _, node := range s.selection.Nodes {
		if s.held[node.Patch] {
			kept[node.Patch] = true
		}
	}
	s.held = kept
}

func (s *Streamer) isReady(patch Patch) bool { return patch.Level < globeLevel || s.held[patch] }

// Body gives the one that it streams, or nil.
func (s *Streamer) Body() *universe.Body { return s.eye.Body }

// Patches lists those to draw.
func (s *Streamer) Patches() []Patch { return s.selection.Leaves(s.isReady) }

// IsSettled tells whether all that the eye needs has arrived.
func (s *Streamer) IsSettled() bool { return len(s.queue) == 0 }

// Report is what a streamer holds.
type Report struct {
	Address universe.Address
	// Patches are drawn, with so many Vertices, and the finest has Level. Pending are still to come, and Cached have come.
	Patches, Vertices, Level, Pending, Cached int
	// Visited, Culled and Starved are from the last selection, of so many Selections in all.
	Visited, Culled, Starved, Selections int
}

// Report gives nil if it has no body.
func (s *Streamer) Report() *Report {
	if s.eye.Body == nil {
		return nil
	}
	patches := s.Patches()
	report := &Report{
		Address: s.eye.Body.Address, Patches: len(patches), Vertices: len(patches) * (Quads + 1) * (Quads + 1),
		Pending: 4 * len(s.queue), Cached: 4 * len(s.held), Visited: len(s.selection.Nodes), Starved: s.selection.Starved, Selections: s.selections,
	}
	for _, patch := range patches {
		report.Level = max(report.Level, int(patch.Level))
	}
	for _, node := range s.selection.Nodes {
		if node.culled {
			report.Culled++
		}
	}
	return report
}
