package engine

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // the formats of Image and Texture
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/engine/internal/sound"
	"example.com/framestep/engine/scene"
)

var scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// Assets loads a game's files. Nothing is cached. Each load emits one event, and the game decides
// whether a failure is fatal.
type Assets struct {
	root   string
	files  fs.FS
	events *Events
}

// Resolve gives the root followed by name, and loads nothing. It refuses a name that is empty, starts
// with a slash or a scheme, or has a ".." segment.
func (a *Assets) Resolve(name string) (string, error) {
	var problem string
	switch {
	case name == "":
		problem = "is empty"
	case name[0] == '/':
		problem = "starts with a slash"
	case slices.Contains(strings.Split(name, "/"), ".."):
		problem = `has a ".." segment`
	case scheme.MatchString(name):
		problem = "starts with a scheme"
	case a.root == "" || strings.HasSuffix(a.root, "/"):
		return a.root + name, nil
	default:
		return a.root + "/" + name, nil
	}
	return "", errors.New("the path " + problem + ". Give one that stays inside the asset root")
}

// Bytes loads a file as it is.
func (a *Assets) Bytes(name string) ([]byte, error) {
	return load(a, name, func(file []byte) ([]byte, error) { return file, nil })
}

// Image loads a PNG, JPEG or GIF file.
func (a *Assets) Image(name string) (image.Image, error) {
	return load(a, name, func(file []byte) (image.Image, error) {
		picture, _, err := image.Decode(bytes.NewReader(file))
		return picture, err
	})
}

// Texture loads an image to lay on a mesh.
func (a *Assets) Texture(name string) (*scene.Texture, error) {
	picture, err := a.Image(name)
	if err != nil {
		return nil, err
	}
	return scene.NewTexture(picture), nil
}

// Clip is decoded audio: its Samples, left and right, and their Rate in Hz.
type Clip = sound.Clip

// Audio loads a WAV, Ogg Vorbis or MP3 file.
func (a *Assets) Audio(name string) (*Clip, error) { return load(a, name, sound.Decode) }

func (a *Assets) read(url string) ([]byte, error) {
	if a.files == nil {
		return os.ReadFile(url)
	}
	return fs.ReadFile(a.files, path.Clean(url))
}

func load[T any](a *Assets, name string, decode func([]byte) (T, error)) (asset T, err error) {
	var file []byte
	url, err := a.Resolve(name)
	if err == nil {
		file, err = a.read(url)
	}
	if err == nil {
		if asset, err = decode(file); err != nil {
			err = fmt.Errorf("%s cannot be decoded: %w", url, err)
		}
	}
	if err != nil {
		a.events.Emit(AssetEvent, Asset{Path: name, URL: url, Reason: err.Error()})
		return asset, fmt.Errorf("asset %q: %w", name, err)
	}
	a.events.Emit(AssetEvent, Asset{Path: name, URL: url, OK: true})
	return asset, nil
}
