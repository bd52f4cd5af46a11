// Package picture works on the pixels that a host hands over.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"

	"github.com/zeebo/xxh3"
	"golang.org/x/image/draw"
)

// MostPixels is the length of the longest side that a picture may have.
const MostPixels = 8192

// Decode reads a PNG file.
func Decode(file []byte) (*image.NRGBA, error) {
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err == nil && max(size.Width, size.Height) > MostPixels {
		return nil, fmt.Errorf("it is %d × %d, and a picture has at most %d pixels a side", size.Width, size.Height, MostPixels)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	switch decoded := decoded.(type) {
	case nil:
		return nil, err
	case *image.NRGBA:
		return decoded, nil
	case *image.RGBA: // only an opaque PNG is decoded as this, and then the bytes are the same
		return (*image.NRGBA)(decoded), nil
	}
	return Crop(decoded, decoded.Bounds()), nil
}

// Encode writes a PNG file, for speed before size.
func Encode(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// Hash gives 16 hex digits for a picture's size and pixels.
func Hash(picture *image.NRGBA) string {
	return fmt.Sprintf("%016x", xxh3.HashSeed(picture.Pix, uint64(picture.Rect.Dx()))) //nolint:gosec // a width is not negative
}

// Crop copies a part of picture.
func Crop(picture image.Image, part image.Rectangle) *image.NRGBA {
	cropped := image.NewNRGBA(image.Rect(0, 0, part.Dx(), part.Dy()))
	draw.Draw(cropped, cropped.Rect, picture, part.Min, draw.Src)
	return cropped
}

// Scale resizes picture. Enlarged pixels stay sharp.
func Scale(picture *image.NRGBA, factor float64) (*image.NRGBA, error) {
	width, height := math.Round(float64(picture.Rect.Dx())*factor), math.Round(float64(picture.Rect.Dy())*factor)
	if !(factor > 0) || max(width, height) > MostPixels {
		return nil, fmt.Errorf("scale %v is out of range: it must be above 0, and give at most %d pixels a side", factor, MostPixels)
	}
	scaled := image.NewNRGBA(image.Rect(0, 0, max(int(width), 1), max(int(height), 1)))
	var scaler draw.Scaler = draw.BiLinear
	if factor > 1 {
		scaler = draw.NearestNeighbor
	}
	scaler.Scale(scaled, scaled.Rect, picture, picture.Rect, draw.Src, nil)
	return scaled, nil
}
