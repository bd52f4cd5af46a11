package html

import (
	"fmt"
	"slices"

	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// bytesInFile is the size past which a file of details takes no further test.
const bytesInFile = 256 << 10

// details is all that the page shows of one test, but for its timeline.
type details struct {
	results.Result
	Files []file `json:"files"`
	// Counterpart is the index of the same test on the reference build.
	Counterpart *int `json:"counterpart,omitzero"`
	HasTimeline bool `json:"hasTimeline,omitzero"`
}

// writeDetails gives the index of the first test in each file that it writes.
func (s site) writeDetails(hasTimeline map[int]bool) (starts []int, err error) {
	counterparts := counterpartsIn(s.set)
	var held []jsontext.Value
	size := 0
	for i, result := range s.set.Results {
		test := details{Result: result, Counterpart: counterparts[i], HasTimeline: hasTimeline[i]}
		test.Expected, test.Actual, test.Media, test.Pictures = nil, nil, nil, nil // the page shows the texts and the files
		if test.Files, err = s.copyMedia(i, result.Media); err != nil {
			return nil, err
		}
		text, err := json.Marshal(test, results.AnyText)
		if err != nil {
			return nil, err
		}
		if held, size = append(held, text), size+len(text); size < bytesInFile && i < len(s.set.Results)-1 {
			continue
		}
		if err := s.writeData(fmt.Sprint("details-", len(starts)), held); err != nil {
			return nil, err
		}
		starts, held, size = append(starts, i+1-len(held)), slices.Delete(held, 0, len(held)), 0
	}
	return starts, nil
}

// counterpartsIn gives for each result of another build the index of the reference build's, or nil.
func counterpartsIn(set results.Set) []*int {
	type job struct {
		game, file, name string
		repeat           int
	}
	counterparts, byJob := make([]*int, len(set.Results)), map[job][]int{}
	for i, result := range set.Results {
		key := job{result.Game, result.File, result.Name, result.Repeat}
		byJob[key] = append(byJob[key], i)
	}
	for key, namesakes := range byJob {
		if set.Reference == "" || key.game == set.Reference {
			continue
		}
		key.game = set.Reference
		for turn, counterpart := range byJob[key][:min(len(byJob[key]), len(namesakes))] {
			counterparts[namesakes[turn]] = &counterpart
		}
	}
	return counterparts
}
