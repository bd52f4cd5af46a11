package flight

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	saveFormat  = "orbit-save"
	saveVersion = 1
	longestSave = 4 << 20
)

// saveHead is what every version of a save has.
type saveHead struct {
	Format    string `json:"format"`
	Version   int    `json:"version"`
	Generator int    `json:"generator"`
}

type saveFile struct {
	saveHead
	// Checksum is of the world as it is written anew, so that spacing and line ends do not count.
	Checksum uint32 `json:"checksum"`
	World    World  `json:"world"`
}

func (w *World) checksum() (uint32, error) {
	text, err := json.Marshal(w)
	return crc32.ChecksumIEEE(text), err
}

// Save gives the world as JSON.
func Save(w World) (string, error) {
	sum, err := w.checksum()
	if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(saveFile{saveHead{saveFormat, saveVersion, universe.Generator}, sum, w}, "", " ")
	return string(text), err
}

// Load gives the world of a save, in the galaxy of its own seed.
func Load(saved string) (World, error) {
	if len(saved) > longestSave {
		return World{}, fmt.Errorf("the save has %d bytes, and one of this game has at most %d", len(saved), longestSave)
	}
	var file saveFile
	damage := json.Unmarshal([]byte(strings.TrimPrefix(saved, "\ufeff")), &file)
	if file.Format == saveFormat && (file.Version != saveVersion || file.Generator != universe.Generator) {
		return World{}, fmt.Errorf("the save has version %d and generator %d, and this build reads version %d and generator %d. Load it in the build that made it",
			file.Version, file.Generator, saveVersion, universe.Generator)
	}
	if damage == nil {
		damage = file.restore()
	}
	if damage != nil {
		return World{}, fmt.Errorf("the save is damaged: %w. Give the whole text of save()", damage)
	}
	return file.World, nil
}

// restore checks the world, and gives it what a save leaves out.
func (f *saveFile) restore() (err error) {
	w := &f.World
	if f.Format != saveFormat {
		return fmt.Errorf("its format is not %q", saveFormat)
	} else if sum, _ := w.checksum(); sum != f.Checksum {
		return errors.New("it does not match its checksum")
	}
	w.Galaxy = universe.New(w.Seed)
	if w.Body, err = w.Galaxy.Body(w.Ship.Frame); err != nil {
		return err
	}
	_, err = w.Galaxy.Body(w.Target)
	return cmp.Or(err, w.Ship.Check(), w.Warp(w.TimeScale), space.Within("the tick", float64(w.Tick), 0, float64(LastTick)))
}
