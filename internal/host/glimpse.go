package host

import (
	"context"
	"image"
)

// Glimpse is what a person who plays is shown. It has an Image or a File.
type Glimpse struct {
	Image *image.NRGBA
	File  []byte // in any format that a browser reads
	// IsPointerLocked says that the game wants the mouse's travel, and no position.
	IsPointerLocked bool
}

// Glimpser is a host that gives a Glimpse faster than a Picture.
type Glimpser interface {
	Glimpse(ctx context.Context) (Glimpse, error)
}
