package raster

import (
	"encoding/binary"
	"image"
	"slices"
)

// band draws a few rows of the picture. It first finds the nearest opaque triangle at each sample, so
// that what is hidden is never shaded.
type band struct {
	*Renderer
	top, bottom int // its rows
	width       int
	// slots holds for each sample the number of its triangle plus 1, and later its colour. Both are 0
	// where nothing is drawn, and between bands.
	slots    []uint32
	nearness []float32
	dirty    [bandRows]struct{ from, to int }
	shaders  shaders
	// shaded keeps what a game's shader last gave in each column, so that it runs once for a pixel's samples.
	shaded []shadedPixel
}

type shadedPixel struct {
	slot, colour uint32
	row          int
}

func (b *band) draw(r *Renderer, index int, target *image.RGBA) {
	bin := r.bins[index]
	if len(bin.opaque)+len(bin.translucent) == 0 {
		return
	}
	b.Renderer, b.width, b.shaders = r, r.clip.Max.X, shaders{}
	b.top, b.bottom = max(index*bandRows, r.clip.Min.Y), min((index+1)*bandRows, r.clip.Max.Y)
	if size := b.width * bandLines; len(b.slots) != size {
		b.slots, b.nearness = make([]uint32, size), make([]float32, size)
		b.shaded = make([]shadedPixel, b.width)
	}
	clear(b.shaded)
	for row := range b.dirty {
		b.dirty[row].from, b.dirty[row].to = b.width, 0
	}
	for _, id := range bin.opaque {
		b.claim(id)
	}
	for row := b.top; row < b.bottom; row++ {
		b.shadeRow(row)
	}
	for _, id := range bin.translucent {
		b.blend(id)
	}
	for row := b.top; row < b.bottom; row++ {
		b.resolveRow(row, target)
	}
}

// touch gives the samples of a span, and notes that they are in use.
func (b *band) touch(line, from, to int) ([]uint32, []float32) {
	dirty := &b.dirty[uint(line)/samples%bandRows]
	dirty.from, dirty.to = min(dirty.from, from), max(dirty.to, to)
	start := int(uint(line)%bandLines) * b.width
	return b.slots[start+from : start+to], b.nearness[start+from : start+to]
}

// claim marks the samples at which an opaque triangle is the nearest so far.
func (b *band) claim(id uint32) {
	var scan scanner
	scan.start(b.Renderer, id, b.top, b.bottom)
	farthest, step := b.lens.nearness(b.lens.far), scan.nearness.across
	for line := scan.first; line < scan.end; line++ {
		from, to, nearness := scan.span(line)
		if from >= to {
			continue
		}
		slots, nearest := b.touch(line, from, to)
		for i, slot := range slots {
			if here := float32(nearness); nearness >= farthest && (slot == 0 || here >= nearest[i]) {
				slots[i], nearest[i] = id+1, here
			}
			nearness += step
		}
	}
}

// row gives the four lines of samples of a row, as far as they are in use, and the first column.
func (b *band) row(row int) (lines [samples][]uint32, from int) {
	dirty := b.dirty[row%bandRows]
	if dirty.from < dirty.to {
		for i := range lines {
			lines[i], _ = b.touch(row*samples+i, dirty.from, dirty.to)
		}
	}
	return lines, dirty.from
}

func areEqual(a, b, c, d uint32) bool { return (a^b)|(a^c)|(a^d) == 0 }

// shadeRow replaces each triangle's number by its colour, shading it once in each pixel.
func (b *band) shadeRow(row int) {
	lines, from := b.row(row)
	first, second, third, fourth := lines[0], lines[1], lines[2], lines[3]
	var shader *shader
	for i, slot := range first {
		x := float64(from + i)
		if areEqual(slot, second[i], third[i], fourth[i]) {
			if slot != 0 {
				if shader == nil || shader.slot != slot {
					shader = b.shaders.of(b.Renderer, slot)
				}
				colour := shader.at(x+0.5, float64(row)+0.5)
				first[i], second[i], third[i], fourth[i] = colour, colour, colour, colour
			}
			continue
		}
		// At an edge a triangle is shaded at a sample that it covers, which the centre may not be.
		slots := [samples]uint32{slot, second[i], third[i], fourth[i]}
		for sample, slot := range slots {
			if earlier := slices.Index(slots[:sample], slot); earlier >= 0 {
				lines[sample][i] = lines[earlier][i]
			} else if slot != 0 {
				lines[sample][i] = b.shaders.of(b.Renderer, slot).at(x+sampleX[sample], lineY(row*samples+sample))
			}
		}
	}
}

// blend lays a translucent triangle over the samples at which nothing opaque is nearer.
func (b *band) blend(id uint32) {
	var scan scanner
	scan.start(b.Renderer, id, b.top, b.bottom)
	shader, farthest := b.shaders.of(b.Renderer, id+1), b.lens.nearness(b.lens.far)
	for line := scan.first; line < scan.end; line++ {
		from, to, nearness := scan.span(line)
		if from >= to {
			continue
		}
		slots, nearest := b.touch(line, from, to)
		for i, under := range slots {
			if under == 0 {
				nearest[i] = 0
			}
			if nearness >= farthest && float32(nearness) >= nearest[i] {
				slots[i] = over(b.shadeSample(shader, from+i, line), under)
			}
			nearness += scan.nearness.across
		}
	}
}

func (b *band) shadeSample(shader *shader, column, line int) uint32 {
	if shader.custom == nil {
		return shader.at(float64(column)+sampleX[line%samples], lineY(line))
	}
	last, row := &b.shaded[column], line/samples
	if last.slot != shader.slot || last.row != row {
		*last = shadedPixel{shader.slot, shader.at(float64(column)+sampleX[line%samples], lineY(line)), row}
	}
	return last.colour
}

// resolveRow lays the mean of each pixel's samples over the target, and wipes them.
func (b *band) resolveRow(row int, target *image.RGBA) {
	lines, from := b.row(row)
	first, second, third, fourth := lines[0], lines[1], lines[2], lines[3]
	pixels := target.Pix[target.PixOffset(from, row):]
	for i, colour := range first {
		if !areEqual(colour, second[i], third[i], fourth[i]) {
			colour = narrow((widen(colour) + widen(second[i]) + widen(third[i]) + widen(fourth[i]) + 2*lanes) / samples)
		}
		pixel := pixels[4*i:][:4]
		if colour>>24 != 255 {
			colour = over(colour, binary.LittleEndian.Uint32(pixel))
		}
		binary.LittleEndian.PutUint32(pixel, colour)
	}
	for _, line := range lines {
		clear(line)
	}
}
