package engine_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"example.com/framestep/engine"
)

func TestResolve(t *testing.T) {
	for root, want := range map[string]string{"": "a/b..c:d", "art": "art/a/b..c:d", "art/": "art/a/b..c:d"} {
		r := start(t, engine.Options{AssetRoot: &root}).record()
		same(t, "url", must(r.setup.Assets.Resolve("a/b..c:d")), want)
		same(t, "events", r.heard(), nil)
	}
}

func TestRefusedPaths(t *testing.T) {
	r := start(t, engine.Options{Files: fstest.MapFS{}}).record()
	for path, problem := range map[string]string{
		"": "is empty", "/a": "starts with a slash", "..": `has a ".." segment`, "a/../b": `has a ".." segment`,
		"data:a": "starts with a scheme", "x+1.y-z:a": "starts with a scheme",
	} {
		failWith(t, errorOf(r.setup.Assets.Bytes(path)), `asset "`+path+`": the path `+problem)
		same(t, "events", r.heard(), []any{engine.Asset{Path: path, Reason: errorOf(r.setup.Assets.Resolve(path)).Error()}})
	}
}

func TestEachLoadEmitsOneEvent(t *testing.T) {
	var picture bytes.Buffer
	succeed(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2))))
	files := fstest.MapFS{"assets/a.png": {Data: picture.Bytes()}, "assets/a.txt": {Data: []byte("old")}, "assets/a.wav": {Data: wav(1, 2)}}
	r := start(t, engine.Options{Files: files}).record()
	assets := r.setup.Assets
	same(t, "image", must(assets.Image("a.png")).Bounds().Max, image.Pt(3, 2))
	same(t, "texture", must(assets.Texture("a.png")).Size(), image.Pt(3, 2))
	same(t, "audio", len(must(assets.Audio("a.wav")).Samples), 2)
	same(t, "bytes", string(must(assets.Bytes("a.txt"))), "old")
	files["assets/a.txt"].Data = []byte("new")
	same(t, "nothing is cached", string(must(assets.Bytes("./a.txt"))), "new")
	events := r.heard()
	same(t, "events", []any{len(events), events[1]}, []any{5, engine.Asset{Path: "a.png", URL: "assets/a.png", OK: true}})

	if err := errorOf(assets.Bytes("gone")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	failWith(t, errorOf(assets.Texture("a.txt")), "assets/a.txt cannot be decoded")
	failWith(t, errorOf(assets.Audio("a.png")), "it is not WAV, Ogg Vorbis or MP3")
	events = r.heard()
	same(t, "failures", []any{len(events), events[1]}, []any{3, engine.Asset{
		Path: "a.txt", URL: "assets/a.txt", Reason: "assets/a.txt cannot be decoded: image: unknown format",
	}})
}

func TestCompressedAudio(t *testing.T) {
	// Each file is a tenth of a second of 440 Hz at 44,100 samples a second, made by ffmpeg.
	assets := start(t, engine.Options{AssetRoot: new("testdata")}).setup.Assets
	for _, name := range []string{"tone.ogg", "tone.mp3"} {
		clip := must(assets.Audio(name))
		var peak float32
		for _, pair := range clip.Samples {
			peak = max(peak, pair[1])
		}
		if clip.Rate != 44_100 || len(clip.Samples) < 4000 || peak < 0.1 || peak > 0.15 {
			t.Errorf("%s has %d samples at %d Hz, with a peak of %v", name, len(clip.Samples), clip.Rate, peak)
		}
		torn := fstest.MapFS{"assets/torn": {Data: must(os.ReadFile("testdata/" + name))[:30]}}
		failWith(t, errorOf(start(t, engine.Options{Files: torn}).setup.Assets.Audio("torn")), "cannot be decoded")
	}
}
