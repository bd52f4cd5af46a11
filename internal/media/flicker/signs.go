package flicker

import "image"

// sign is a set of reasons to think that a change is not motion.
type sign uint8

const (
	appears  sign = 1 << iota // the new colour was nowhere near
	vanishes                  // the old colour is nowhere near
	toggles                   // all that is near is back as it was before its last change
)

// suspect is a change with a sign.
type suspect struct {
	pixel         *pixel
	tile          int
	before, after rgb
	signs         sign
	isTurn        bool
	isRepeat      bool // nor was the pixel's last change motion
}

// findSuspects notes the changes of one tile.
func (d *Detector) findSuspects(tile int, next *image.NRGBA) {
	near, bounds := d.tiles.around(tile), d.tiles.bounds(tile)
	// What slides by a part of a pixel has new colours too, but loses as much as it gains.
	isOneSided := near.change.isOneSided()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			before, after := colorAt(d.shown, x, y), colorAt(next, x, y)
			distance := before.distance(after)
			if distance <= d.threshold {
				continue
			}
			found := suspect{pixel: d.at(x, y), tile: tile, before: before, after: after}
			found.isTurn = found.pixel.turn(d.frame, before, after)
			found.isRepeat, found.pixel.isUnexplained = found.pixel.isUnexplained, false
			if isOneSided && near.before.distance(after) > distance/2 {
				found.signs |= appears
			}
			if isOneSided && near.after.distance(before) > distance/2 {
				found.signs |= vanishes
			}
			// A figure that swaps two poses at leisure is an animation.
			if near.toggles && (isOneSided || found.pixel.gap <= quickBlink) {
				found.signs |= toggles
			}
			if d.trade.add(found); found.signs != 0 {
				d.suspects = append(d.suspects, found)
			}
		}
	}
}

// judgeSuspects counts the turns of suspects, unless they are of a thing that has jumped.
func (d *Detector) judgeSuspects() {
	isFlash := len(d.suspects) >= len(d.pixels)/4
	newcomers := d.suspects[:0]
	for _, found := range d.suspects {
		p := found.pixel
		// Two things that blink in turn trade their colours too, but evenly and on the spot.
		p.isUnexplained = !d.trade.explains(found) || p.evenness == evenTurns && found.signs&toggles != 0
		// A shot comes from nowhere too, but then moves on.
		if found.isTurn && found.isRepeat && p.isUnexplained {
			p.count()
			p.hasFlashed = p.hasFlashed || isFlash && p.gap <= quickBlink
			if p.turns == 1 && p.last == d.frame && found.signs&^toggles == vanishes {
				newcomers = append(newcomers, found)
			}
		}
	}
	d.followTrails(newcomers)
}

// trade counts the pixels that gain and lose each colour in a frame. What moves loses as many as it gains.
type trade struct{ net, gainedBySuspects, lostBySuspects [1 << 12]int }

func (t *trade) add(found suspect) {
	lost, gained := found.before.bin(), found.after.bin()
	if lost == gained {
		return
	}
	t.net[lost]--
	t.net[gained]++
	if found.signs != 0 {
		t.lostBySuspects[lost]++
		t.gainedBySuspects[gained]++
	}
}

func (t *trade) explains(found suspect) bool {
	lost, gained := found.before.bin(), found.after.bin()
	hasCome, hasGone := 3*t.net[gained] < 2*t.gainedBySuspects[gained], -3*t.net[lost] < 2*t.lostBySuspects[lost]
	switch signs := found.signs &^ toggles; {
	case lost == gained:
		return false
	case signs == appears:
		return hasCome
	case signs == vanishes:
		return hasGone
	}
	return hasCome || hasGone
}
