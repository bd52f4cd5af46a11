package fuzz

import (
	"image"

	"github.com/zeebo/xxh3"
)

const (
	// longList is the length over which the items of a list are not told apart.
	longList   = 16
	longText   = 64
	exactUpTo  = 32
	mostLeaves = 20_000
	mostDepth  = 12
)

// feature is one fact about a state, like "room is 3" or "room is 3 and x is about 100".
type feature struct {
	id uint64
	// family is shared by the facts that differ only in their last value. One of many is worth less.
	family uint64
	// given and givenID are those of the fact that this one holds under, or 0.
	given, givenID uint64
	// level is the rounded number in the fact that is given, or else in this one.
	level float64
	// isMilestone is for a fact about what seldom changes.
	isMilestone bool
}

// sighting is the first tick of an episode at which a feature held.
type sighting struct {
	feature
	tick int
	sum  uint64 // of the whole state, or 0
	// resetAt is the last tick at which what it is about was back where it starts, or 0.
	resetAt int
}

// habit is how the leaf at one path has behaved.
type habit struct {
	seen, changed, fell int
	depth               int
	// episodes is how many have seen it, and busy in how many of those it changed.
	episodes, busy int
	hasFraction    bool

	// origin is the bucket in which it starts.
	origin uint64

	last    leaf
	resetAt int
}

// mix is the finalizer of SplitMix64, over two hashes in order.
func mix(a, b uint64) uint64 {
	a = a*0x9e3779b97f4a7c15 + b + b>>32
	a = (a ^ a>>30) * 0xbf58476d1ce4e5b9
	a = (a ^ a>>27) * 0x94d049bb133111eb
	return a ^ a>>31
}

// observer turns what one episode sees into sightings.
type observer struct {
	insight   *insight
	isNew     func(id uint64) bool
	sightings []sighting
	habits    map[uint64]*habit
	// novelAt is the last tick at which it saw something that the archive did not know.
	novelAt int

	state   flattener
	sighted map[uint64]bool
	context uint64
}

const mostSightings = 100_000

func newObserver(known *insight, isNew func(uint64) bool) *observer {
	return &observer{insight: known, isNew: isNew, habits: map[uint64]*habit{}, sighted: map[uint64]bool{}}
}

// sight notes a fact that is not of the state.
func (o *observer) sight(family, bucket uint64, tick int) {
	o.add(sighting{feature: feature{id: mix(family, bucket), family: family}, tick: tick})
}

// sightLeaf notes a fact of the state, which is about the leaf at path.
func (o *observer) sightLeaf(seen feature, path uint64, tick int) {
	if o.sighted[seen.id] {
		return
	}
	sighted := sighting{feature: seen, tick: tick, sum: o.state.sum}
	if known := o.habits[path]; known != nil {
		sighted.resetAt = known.resetAt
	}
	o.add(sighted)
}

func (o *observer) add(seen sighting) {
	if o.sighted[seen.id] || len(o.sightings) == mostSightings {
		return
	}
	o.sighted[seen.id] = true
	o.sightings = append(o.sightings, seen)
	if seen.given == 0 && o.insight.roles[seen.family] != isClock && o.isNew(seen.id) {
		o.novelAt = seen.tick
	}
}

// seeState sights each leaf, each pair of a leaf that seldom changes with one that varies, and all
// those that seldom change together.
func (o *observer) seeState(state any, tick int) {
	o.state.flatten(state)
	var slow, varying, moved []leaf
	context := uint64(0)
	for _, now := range o.state.leaves {
		role := o.insight.roles[now.path]
		hasMoved := o.follow(now, tick)
		if hasMoved {
			o.sightLeaf(feature{id: mix(now.path, now.bucket), family: now.shape, level: now.level, isMilestone: role == isSlow}, now.path, tick)
		}
		if role == isSlow {
			slow, context = append(slow, now), context+mix(now.path, now.bucket)
		}
		if role == isSlow || role == isVarying {
			if varying = append(varying, now); hasMoved {
				moved = append(moved, now)
			}
		}
	}
	if context != o.context {
		o.context, moved = context, varying
		o.sightLeaf(feature{id: mix(1, context), family: 1, given: 1, givenID: mix(1, context)}, 0, tick)
	}
	for _, given := range slow {
		setting := mix(given.path, given.bucket)
		for _, other := range moved {
			if other.path != given.path {
				o.sightLeaf(feature{
					id: mix(mix(setting, other.path), other.bucket), family: mix(setting, other.shape),
					given: given.shape, givenID: setting, level: given.level, isMilestone: o.insight.roles[other.path] == isSlow,
				}, given.path, tick)
			}
		}
	}
}

// follow notes a leaf's habit, and tells whether it may be in another bucket than before.
func (o *observer) follow(now leaf, tick int) bool {
	if now.isInCrowd {
		return true
	}
	known := o.habits[now.path]
	if known == nil {
		if len(o.habits) < mostLeaves {
			o.habits[now.path] = &habit{seen: 1, depth: now.depth, last: now, origin: now.bucket, hasFraction: !now.isWhole}
		}
		return true
	}
	last := known.last
	known.seen, known.last, known.hasFraction = known.seen+1, now, known.hasFraction || !now.isWhole
	if now.bucket != last.bucket || now.number != last.number {
		known.changed++
	}
	origin, isKnown := o.insight.origins[now.path]
	if !isKnown {
		origin = known.origin
	}
	if now.bucket != last.bucket && now.bucket == origin {
		known.resetAt = tick
	}
	if now.number < last.number {
		known.fell++
	}
	return now.bucket != last.bucket
}

// seeWords sights a sound, an event or a text.
func (o *observer) seeWords(kind, words string, tick int) {
	o.sight(xxh3.HashString(kind), xxh3.HashString(words), tick)
}

// seePicture sights the rough colour of each tile of a picture, and the rough look of all of it.
func (o *observer) seePicture(picture *image.NRGBA, stage image.Rectangle, tick int) {
	const columns, rows, samples = 8, 6, 12
	whole := uint64(0)
	for tile := range columns * rows {
		var sums [3]int
		for i := range samples * samples {
			x := stage.Min.X + (tile%columns*samples+i%samples)*stage.Dx()/(columns*samples)
			y := stage.Min.Y + (tile/columns*samples+i/samples)*stage.Dy()/(rows*samples)
			pixel := picture.NRGBAAt(x, y)
			sums = [3]int{sums[0] + int(pixel.R), sums[1] + int(pixel.G), sums[2] + int(pixel.B)}
		}
		colour := func(step int) uint64 {
			step *= samples * samples
			return uint64(sums[0]/step<<16 | sums[1]/step<<8 | sums[2]/step)
		}
		o.sight(mix(2, uint64(tile)), colour(12), tick)
		whole = mix(whole, colour(64))
	}
	o.sight(3, whole, tick)
}
