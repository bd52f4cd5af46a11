package video

import (
	"image"
	"strings"
	"testing"

	"example.com/framestep/internal/verdict"
)

func TestFullDiskIsInconclusive(t *testing.T) {
	frame := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	encoder, err := Start(t.Context(), "/dev/full", frame.Rect.Size())
	if err != nil {
		t.Fatal(err)
	}
	encoder.Add(frame, 0)
	if err := encoder.Finish(); verdict.Of(err) != verdict.Inconclusive || !strings.Contains(err.Error(), "No space left") {
		t.Errorf("the error is %v, want an inconclusive one about the disk", err)
	}
}
