package flicker

import "image"

const (
	restlessTurns = 6 // quick ones in a row
	blockSide     = 3 * tileSide
	leastRestless = blockSide * blockSide / 8
	noisyFrames   = 12 // after which it is no burst of sparks, nor a jolt of the camera
	farthestShift = 24 // pixels in a frame
)

// shimmer finds noise, such as that of two faces that fight for one depth. Its colours are always
// near, as those of a pattern that scrolls are, but no shift leads from one frame to the next.
type shimmer struct {
	probes   []probe
	restless []*pixel
	shift    image.Point // the last that fitted, which is the likeliest
}

// probe is a pixel that has changed.
type probe struct {
	at       image.Point
	distance int
}

func (d *Detector) judgeShimmer(next *image.NRGBA) {
	s := &d.shimmer
	for y := 0; y < next.Rect.Max.Y; y += blockSide {
		for x := 0; x < next.Rect.Max.X; x += blockSide {
			centre := &d.tiles.all[min(y/tileSide+1, d.tiles.rows-1)*d.tiles.columns+min(x/tileSide+1, d.tiles.columns-1)]
			if centre.change.gross == 0 || !d.isNoise(image.Rect(x, y, x+blockSide, y+blockSide).Intersect(next.Rect), next) {
				centre.noisy = max(centre.noisy-2, 0)
				continue
			}
			centre.noisy = min(centre.noisy+1, 2*noisyFrames)
			for _, p := range s.restless {
				if centre.noisy >= noisyFrames && p.last != d.frame {
					p.count()
				}
			}
		}
	}
}

func (d *Detector) isNoise(block image.Rectangle, next *image.NRGBA) bool {
	s := &d.shimmer
	if d.findRestless(block); len(s.restless) < leastRestless {
		return false
	}
	d.findProbes(block, next)
	// What has just come into sight is not in the last picture, and what has left is not in the next.
	return !s.findShift(d.shown, next) && !s.findShift(next, d.shown)
}

func (d *Detector) findRestless(block image.Rectangle) {
	s := &d.shimmer
	s.restless = s.restless[:0]
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			if p := d.at(x, y); p.turned == d.frame && p.restlessness == restlessTurns {
				s.restless = append(s.restless, p)
			}
		}
	}
}

// findProbes lists the changes of a block in a scattered order, so that the first few stand for all.
func (d *Detector) findProbes(block image.Rectangle, next *image.NRGBA) {
	const scatter = 257 // a prime that is no factor of any block's area
	s, width := &d.shimmer, block.Dx()
	s.probes = s.probes[:0]
	for i := range width * block.Dy() {
		index := i * scatter % (width * block.Dy())
		at := block.Min.Add(image.Pt(index%width, index/width))
		if distance := colorAt(next, at.X, at.Y).distance(colorAt(d.shown, at.X, at.Y)); distance > d.threshold {
			s.probes = append(s.probes, probe{at, distance})
		}
	}
}

func (s *shimmer) findShift(source, target *image.NRGBA) bool {
	if s.fits(source, target, s.shift) {
		return true
	}
	for y := -farthestShift; y <= farthestShift; y++ {
		for x := -farthestShift; x <= farthestShift; x++ {
			if s.fits(source, target, image.Pt(x, y)) {
				s.shift = image.Pt(x, y)
				return true
			}
		}
	}
	return false
}

// fits tells whether two thirds of the probes' change is gone once source is shifted. What
// comes in over the edge cannot be compared.
func (s *shimmer) fits(source, target *image.NRGBA, shift image.Point) bool {
	compared, whole, left := 0, 0, 0
	for _, p := range s.probes {
		from := p.at.Sub(shift)
		if !from.In(source.Rect) {
			continue
		}
		compared, whole = compared+1, whole+p.distance
		left += colorAt(target, p.at.X, p.at.Y).distance(colorAt(source, from.X, from.Y))
		const doubt = 6 // so many probes of bad luck are allowed for
		if 3*left*compared > whole*(compared+doubt) {
			return false
		}
	}
	return 3*left <= whole && 3*compared >= len(s.probes)
}
