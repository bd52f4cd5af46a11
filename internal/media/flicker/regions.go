package flicker

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A speck must flicker for longer, since things that cross make some by chance.
const speckPixels, speckTurns = 16, 8

// Region is a part of the picture that flickers. Its times are in frames, of which the first picture is 0.
type Region struct {
	Bounds image.Rectangle
	Pixels int // that flicker
	// Period is the mean length of a cycle, or 0 after a single flash.
	Period float64
	// IsRegular says that no cycle is much longer than another.
	IsRegular   bool
	First, Last int // changes

	turns uint16 // of its busiest pixel
}

func (p *pixel) flickers() bool {
	return p.turns >= leastTurns && p.cycles.count > 0 || p.hasFlashed || p.trailPeriod > 0
}

// Regions gives what has flickered so far, the largest first.
func (d *Detector) Regions() []Region {
	pieces := make([]Region, len(d.tiles.all))
	for index := range pieces {
		pieces[index] = d.describe([]int{index})
	}
	var regions []Region
	isTaken := make([]bool, len(pieces))
	for start := range pieces {
		if pieces[start].Pixels == 0 || isTaken[start] {
			continue
		}
		group := []int{start}
		isTaken[start] = true
		for i := 0; i < len(group); i++ {
			for other := range d.tiles.within(group[i], 2) {
				if pieces[other].Pixels > 0 && !isTaken[other] && keepTime(pieces[group[i]], pieces[other]) {
					group, isTaken[other] = append(group, other), true
				}
			}
		}
		if region := d.describe(group); region.Pixels >= speckPixels || region.turns >= speckTurns {
			regions = append(regions, region)
		}
	}
	slices.SortStableFunc(regions, func(a, b Region) int { return cmp.Compare(b.Pixels, a.Pixels) })
	return regions
}

// keepTime tells whether two pieces that touch can be one thing.
func keepTime(a, b Region) bool {
	return !a.IsRegular || !b.IsRegular || math.Abs(a.Period-b.Period) < max(a.Period, b.Period)/5
}

// describe sums up the pixels that flicker in some tiles. Most of them decide, so what passes by does not.
func (d *Detector) describe(tiles []int) Region {
	region := Region{First: math.MaxInt}
	var periods []float64
	regular := 0
	for _, tile := range tiles {
		bounds := d.tiles.bounds(tile)
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				p := d.at(x, y)
				if !p.flickers() {
					continue
				}
				region.Bounds, region.Pixels = region.Bounds.Union(image.Rect(x, y, x+1, y+1)), region.Pixels+1
				region.First, region.Last = min(region.First, int(p.first)), max(region.Last, int(p.last))
				if region.turns = max(region.turns, p.turns); p.cycles.count > 0 {
					periods = append(periods, float64(p.cycles.sum)/float64(p.cycles.count))
				} else if p.trailPeriod > 0 {
					periods = append(periods, float64(p.trailPeriod))
				}
				if p.cycles.count > 1 && p.cycles.longest-p.cycles.shortest <= 1 {
					regular++
				}
			}
		}
	}
	if slices.Sort(periods); 2*len(periods) > region.Pixels {
		region.Period, region.IsRegular = math.Round(periods[len(periods)/2]*10)/10, 2*regular > region.Pixels
	}
	return region
}
