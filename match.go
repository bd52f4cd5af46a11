package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/media/reference"
)

// MatchOptions chooses what is compared with a reference picture, and how closely.
type MatchOptions struct {
	// Region is the part to compare. The default is the whole window.
	Region Region `json:"region,omitzero"`
	// Layer is "stage" or "screen", for that layer alone.
	Layer string `json:"layer,omitzero"`
	// Masks are regions that may differ.
	Masks []Region `json:"masks,omitzero"`
	// Tolerance is by how much each channel of a pixel may differ, from 0 to 255. The default is 0.
	Tolerance int `json:"tolerance,omitzero"`
	// MaxPixels is how many pixels may differ by more than that. The default is 0.
	MaxPixels int `json:"maxPixels,omitzero"`
	// ExpectMismatch only asks whether the pictures differ: it updates no reference and writes no picture.
	ExpectMismatch bool `json:"-"`
}

// MismatchError is a picture that differs from its reference.
type MismatchError struct {
	Reference string // the path of its file
	Reason    string
	// The paths of what was written to the output folder. Diff is "" if the sizes differ.
	Expected, Actual, Diff string

	advice string
}

func (e *MismatchError) Error() string {
	lines := []string{fmt.Sprintf("the picture does not match %s: %s", e.Reference, e.Reason)}
	for _, file := range [][2]string{{"actual", e.Actual}, {"diff", e.Diff}} {
		if file[1] != "" {
			lines = append(lines, fmt.Sprintf("%-7s %s", file[0], file[1]))
		}
	}
	return strings.Join(append(lines, e.advice), "\n  ")
}

// MatchShot compares what a player sees with the reference picture name.png in Options.ShotDir. If
// they differ, the error is a *MismatchError. A reference that is missing is an error too. With
// Options.Update, one that is missing or differs is written instead.
//
//framestep:go
func (g *Game) MatchShot(name string, options ...MatchOptions) error {
	chosen := only(options)
	name = strings.TrimSuffix(name, ".png")
	if err := chosen.check(name); err != nil {
		return blame(err, "toMatchShot", name)
	}
	shot, err := g.candidate(chosen)
	if err != nil {
		return err
	}
	path := absolute(filepath.Join(cmp.Or(g.options.ShotDir, filepath.Join("testdata", "shots")), name+".png"), g.options.Dir)
	if g.options.Update && !chosen.ExpectMismatch {
		if err := g.claims.Once(path, func() error { return shot.update(path) }); err != nil {
			return blame(err, "toMatchShot", name)
		}
	}
	want, err := reference.Read(path)
	if err != nil {
		return blame(g.explainUnread(name, path, shot, err), "toMatchShot", name)
	}
	reason, diff := shot.judge(want)
	if reason == "" {
		return nil
	}
	mismatch := &MismatchError{Reference: path, Reason: reason, advice: "If the new picture is right, run again with --update"}
	if chosen.ExpectMismatch {
		return mismatch
	}
	if g.options.Update {
		mismatch.advice = "Another shot of this run has that name, and has claimed the reference. Give each a name of its own"
	}
	return cmp.Or(g.keep(name+"-expected", want, &mismatch.Expected), g.keep(name+"-actual", shot.image, &mismatch.Actual),
		g.keep(name+"-diff", diff, &mismatch.Diff), error(mismatch))
}

func (o MatchOptions) check(name string) error {
	switch {
	case picture.CheckName(name) != nil:
		return errors.New(`the name is empty, or would lead out of the folder of references. Use a plain name, like "title" or "level/2"`)
	case o.MaxPixels < 0:
		return fmt.Errorf("maxPixels is %d. Give a number from 0 up", o.MaxPixels)
	}
	return within("tolerance", float64(o.Tolerance), 0, 255)
}

func (g *Game) explainUnread(name, path string, shot candidate, cause error) error {
	problem := fmt.Sprintf("the reference %s cannot be read (%s)", path, cause)
	if errors.Is(cause, fs.ErrNotExist) {
		problem = fmt.Sprintf("the reference %s does not exist", path)
	}
	var actual string
	if err := g.keep(name+"-actual", shot.image, &actual); err != nil {
		return err
	}
	return fmt.Errorf("%s. Look at %s, and if it is right, run again with --update to write it", problem, actual)
}

// keep writes a picture, if there is one, into the output folder.
func (g *Game) keep(name string, kept *image.NRGBA, path *string) error {
	if kept == nil {
		return nil
	}
	shot, err := g.save(name, host.Picture{Image: kept})
	*path = shot.Path
	return err
}

// candidate is a picture to hold against a reference.
type candidate struct {
	MatchOptions
	image *image.NRGBA
	masks []image.Rectangle // in its own pixels
}

func (g *Game) candidate(chosen MatchOptions) (candidate, error) {
	const verb = "toMatchShot"
	defer g.holdFrame()()
	taken, err := g.pictureOf(verb, chosen.Region, chosen.Layer)
	shot := candidate{MatchOptions: chosen, image: taken.Image}
	if err != nil || len(chosen.Masks) == 0 {
		return shot, err
	}
	var part image.Rectangle
	if chosen.Region != (Region{}) {
		if part, err = g.devicePart(verb, chosen.Region); err != nil {
			return shot, err
		}
	}
	for _, mask := range chosen.Masks {
		covered, err := g.devicePart(verb, mask)
		if err != nil {
			return shot, err
		}
		shot.masks = append(shot.masks, covered.Sub(part.Min))
	}
	if reference.Compare(shot.image, shot.image, shot.masks, 0).Compared == 0 {
		return shot, errors.New(verb + ": the masks cover the whole picture, so it would match anything")
	}
	return shot, nil
}

// judge says how the picture differs from want, or "" if it matches.
func (c candidate) judge(want *image.NRGBA) (reason string, diff *image.NRGBA) {
	if got := c.image.Rect; got != want.Rect {
		return fmt.Sprintf("it is %d × %d pixels, not %d × %d", got.Dx(), got.Dy(), want.Rect.Dx(), want.Rect.Dy()), nil
	}
	found := reference.Compare(want, c.image, c.masks, c.Tolerance)
	if found.Pixels <= c.MaxPixels {
		return "", nil
	}
	return fmt.Sprintf("%d of %d pixels differ, by up to %d, within %d × %d at (%d, %d)", found.Pixels, found.Compared,
		found.Largest, found.Bounds.Dx(), found.Bounds.Dy(), found.Bounds.Min.X, found.Bounds.Min.Y), found.Picture
}

// update leaves a reference that matches as it is, so that version control sees no change.
func (c candidate) update(path string) error {
	if want, err := reference.Read(path); err == nil {
		if reason, _ := c.judge(want); reason == "" {
			return nil
		}
	}
	return reference.Write(path, c.image)
}
