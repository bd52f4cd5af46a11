package viewer

import (
	"bytes"
	"context"
	"image"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/media/picture"
	"github.com/go-json-experiment/json/jsontext"
)

// painter encodes and sends pictures while the game runs on.
type painter struct {
	waiting chan host.Glimpse
	last    host.Glimpse
}

func (p *painter) start(ctx context.Context, call func(context.Context, string, cdp.Params) (jsontext.Value, error)) {
	p.waiting = make(chan host.Glimpse, 1)
	go func() {
		for {
			select {
			case next := <-p.waiting:
				_, _ = call(ctx, "show", p.update(next)) // a picture that is lost does not change the run
			case <-ctx.Done():
				return
			}
		}
	}()
}

func (p *painter) offer(take func() (host.Glimpse, error)) error {
	if len(p.waiting) > 0 {
		return nil
	}
	next, err := take()
	if err == nil {
		p.waiting <- next
	}
	return err
}

// update gives the Update of page.ts that leads to next.
func (p *painter) update(next host.Glimpse) cdp.Params {
	file, part := next.File, image.Rectangle{}
	if file == nil {
		if part = changedPart(p.last.Image, next.Image); !part.Empty() {
			file, _ = picture.Encode(next.Image.SubImage(part)) // it fails only for an empty picture
		}
	} else if bytes.Equal(file, p.last.File) {
		file = nil
	}
	p.last = next
	return cdp.Params{"file": file, "x": part.Min.X, "y": part.Min.Y, "isPointerLocked": next.IsPointerLocked}
}

func changedPart(before, after *image.NRGBA) (part image.Rectangle) {
	if before == nil {
		return after.Rect
	}
	const run = 32 // pixels that are compared at once
	for y := range after.Rect.Max.Y {
		for x := 0; x < after.Rect.Max.X; x += run {
			end := min(x+run, after.Rect.Max.X)
			if !bytes.Equal(before.Pix[before.PixOffset(x, y):before.PixOffset(end, y)], after.Pix[after.PixOffset(x, y):after.PixOffset(end, y)]) {
				part = part.Union(image.Rect(x, y, end, y+1))
			}
		}
	}
	return part
}
