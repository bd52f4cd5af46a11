package scene

import (
	"image"
	"image/draw"
	"math"

	"example.com/framestep/engine/internal/srgb"
)

// Texture is an sRGB picture to lay on a mesh. It repeats in both directions.
type Texture struct {
	levels []*image.NRGBA // each half the size of the one before
	opaque bool
}

// NewTexture makes a texture from a copy of picture. An empty picture gives a transparent texture.
func NewTexture(picture image.Image) *Texture {
	bounds := picture.Bounds()
	level := image.NewNRGBA(image.Rect(0, 0, max(bounds.Dx(), 1), max(bounds.Dy(), 1)))
	draw.Draw(level, level.Rect, picture, bounds.Min, draw.Src)
	texture := &Texture{levels: []*image.NRGBA{level}, opaque: level.Opaque()}
	for level.Rect.Dx() > 1 || level.Rect.Dy() > 1 {
		level = halve(level)
		texture.levels = append(texture.levels, level)
	}
	return texture
}

func halve(large *image.NRGBA) *image.NRGBA {
	width, height := max(large.Rect.Dx()/2, 1), max(large.Rect.Dy()/2, 1)
	small := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			light := filter(large, (float64(x)+0.5)/float64(width), 1-(float64(y)+0.5)/float64(height))
			copy(small.Pix[small.PixOffset(x, y):], []uint8{srgb.Byte(light[0]), srgb.Byte(light[1]), srgb.Byte(light[2]), uint8(light[3]*255 + 0.5)})
		}
	}
	return small
}

// Size gives its width and height in texels.
func (t *Texture) Size() image.Point { return t.levels[0].Rect.Max }

// Opaque tells whether every texel is.
func (t *Texture) Opaque() bool { return t.opaque }

// Sample gives red, green and blue in linear light, and alpha, averaged over an area round (u, v).
// The whole texture has area 1.
func (t *Texture) Sample(u, v, area float64) [4]float32 {
	level := 0
	for texels := area * float64(t.Size().X*t.Size().Y); texels > 2 && level < len(t.levels)-1; texels /= 4 {
		level++
	}
	return filter(t.levels[level], u, v)
}

// filter blends the four texels round (u, v), each by its nearness and its alpha.
func filter(level *image.NRGBA, u, v float64) (light [4]float32) {
	columns, across := neighbours(u, level.Rect.Max.X)
	rows, down := neighbours(-v, level.Rect.Max.Y)
	for i, row := range rows {
		for j, column := range columns {
			texel := level.Pix[row*level.Stride+column*4:][:4]
			weight := down[i] * across[j] * float32(texel[3]) / 255
			light[0] += weight * srgb.Linear(texel[0])
			light[1] += weight * srgb.Linear(texel[1])
			light[2] += weight * srgb.Linear(texel[2])
			light[3] += weight
		}
	}
	if alpha := light[3]; alpha > 0 {
		light[0], light[1], light[2] = light[0]/alpha, light[1]/alpha, light[2]/alpha
	}
	return light
}

// neighbours gives the two texels on either side of a coordinate, and their shares.
func neighbours(coordinate float64, size int) (texels [2]int, shares [2]float32) {
	position := (coordinate-math.Floor(coordinate))*float64(size) + 0.5
	if math.IsNaN(position) {
		position = 0
	}
	next := int(position)
	share := float32(position - float64(next))
	return [2]int{(next + size - 1) % size, next % size}, [2]float32{1 - share, share}
}
