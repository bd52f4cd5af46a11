package flicker

const (
	leastTrail       = 4 // blinks
	leastTrailPixels = 8 // of a tile
	trailReach       = 4 // tiles
)

// trail follows a thing that blinks while it moves, and so leaves each pixel after a blink or two.
type trail struct {
	frame  uint16 // in which pixels of the tile last ended their first blink
	period uint16
	length int // how many such frames lead up to it, from tile to tile
}

// followTrails takes the suspects that have vanished after their first blink, in order of tile.
func (d *Detector) followTrails(newcomers []suspect) {
	reached := map[int]trail{}
	for len(newcomers) > 0 {
		tile, count := newcomers[0].tile, 0
		for count < len(newcomers) && newcomers[count].tile == tile {
			count++
		}
		if count >= leastTrailPixels {
			end := d.extendTrail(tile)
			reached[tile] = end
			for _, found := range newcomers[:count] {
				if end.length >= leastTrail {
					found.pixel.trailPeriod = end.period
				}
			}
		}
		newcomers = newcomers[count:]
	}
	for tile, end := range reached {
		d.tiles.all[tile].trail = end
	}
}

// extendTrail gives the longest trail that ends in tile now, and has an even beat.
func (d *Detector) extendTrail(tile int) trail {
	longest := trail{frame: d.frame, length: 1}
	for other := range d.tiles.within(tile, trailReach) {
		last := d.tiles.all[other].trail
		period := d.frame - last.frame
		isEven := last.length == 1 || abs(int(period)-int(last.period)) <= int(period)/4
		if period >= 2 && period <= longestBlink && isEven && last.length >= longest.length {
			longest = trail{d.frame, period, last.length + 1}
		}
	}
	return longest
}
