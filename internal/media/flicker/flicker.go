// Package flicker tells what flickers in a run of pictures from what moves.
//
// A pixel turns when it changes against its last change. Turns are as common in motion as in flicker,
// so one counts only with a sign that nothing has moved: see [sign]. docs/profiling.md has the rules.
package flicker

import "image"

const (
	// MostFrames is the most pictures that may follow the first.
	MostFrames = 3600
	// MostPixels is the largest area of a picture: that of a 4K screen, and some more.
	MostPixels = 9 << 20

	leastTurns   = 3  // that count, in a pixel that flickers: two blinks
	longestBlink = 30 // frames; what stays longer in both of its states has simply changed
	quickBlink   = 3
	evenTurns    = 4 // in a row, which a thing that bounces does not make
)

type rgb [3]uint8

func colorAt(picture *image.NRGBA, x, y int) rgb {
	return rgb(picture.Pix[y*picture.Stride+4*x:])
}

func (c rgb) distance(other rgb) (most int) {
	for i := range c {
		most = max(most, int(c[i])-int(other[i]), int(other[i])-int(c[i]))
	}
	return most
}

// bin is the same for most colours that look alike.
func (c rgb) bin() int { return int(c[0]>>4)<<8 | int(c[1]>>4)<<4 | int(c[2]>>4) }

// pixel is the history of one. Its times are in frames.
type pixel struct {
	heading       [3]int8 // half of its last change
	restlessness  uint8   // how many turns in a row were quick
	evenness      uint8   // how many came after as long a gap as the one before
	isUnexplained bool    // its last change was not motion
	turned        uint16  // when it last did; before its first turn, when it last changed
	gap, lastGap  uint16  // between its last turns; 0 if there was none

	turns       uint16 // that count
	first, last uint16 // of those
	cycles      cycles
	trailPeriod uint16 // of a thing that has blinked its way past
	hasFlashed  bool   // with much of the picture, for which once is enough
}

// turn notes a change, and tells whether it goes against the last one.
func (p *pixel) turn(frame uint16, before, after rgb) bool {
	agreement := 0
	for i := range p.heading {
		half := (int(after[i]) - int(before[i])) / 2
		if half == 0 {
			half = int(after[i]) - int(before[i])
		}
		agreement += half * int(p.heading[i])
		p.heading[i] = int8(half)
	}
	if agreement >= 0 {
		if p.gap == 0 {
			p.turned = frame
		}
		return false
	}
	p.turned, p.gap, p.lastGap = frame, frame-p.turned, p.gap
	if p.restlessness = min(p.restlessness+1, restlessTurns); p.gap > quickBlink {
		p.restlessness = 0
	}
	if p.evenness = min(p.evenness+1, evenTurns); p.gap != p.lastGap {
		p.evenness = 0
	}
	return true
}

// count makes the last turn count.
func (p *pixel) count() {
	if p.gap > longestBlink && (p.lastGap == 0 || p.lastGap > longestBlink) {
		return
	}
	if p.turns == 0 {
		p.first = p.turned - p.gap
	} else if p.last == p.turned-p.gap {
		p.cycles.add(p.gap + p.lastGap)
	}
	p.turns, p.last = p.turns+1, p.turned
}

// cycles sums up the times from a turn to the next but one.
type cycles struct{ count, sum, shortest, longest uint16 }

func (c *cycles) add(length uint16) {
	if c.count == 0 {
		c.shortest = length
	}
	*c = cycles{c.count + 1, c.sum + length, min(c.shortest, length), max(c.longest, length)}
}

// Detector takes pictures one by one. It keeps only the last, so its memory does not grow.
type Detector struct {
	threshold int
	frame     uint16
	shown     *image.NRGBA
	pixels    []pixel
	tiles     grid
	suspects  []suspect
	trade     trade
	shimmer   shimmer
}

// New starts from a picture whose corner is at (0, 0). A change is one of over threshold in a channel.
func New(first *image.NRGBA, threshold int) *Detector {
	size := first.Rect.Size()
	return &Detector{threshold: threshold, shown: first, pixels: make([]pixel, size.X*size.Y), tiles: newGrid(first)}
}

// Add takes the next picture, which has the size of the first. The caller must not change it.
func (d *Detector) Add(next *image.NRGBA) {
	d.frame++
	d.suspects, d.trade = d.suspects[:0], trade{}
	d.tiles.update(d.shown, next)
	for index := range d.tiles.all {
		if d.tiles.all[index].change.gross > 0 {
			d.findSuspects(index, next)
		}
	}
	d.judgeSuspects()
	d.judgeShimmer(next)
	d.shown = next
}

func (d *Detector) at(x, y int) *pixel { return &d.pixels[y*d.shown.Rect.Max.X+x] }
