package main

import (
	"errors"
	"io/ioutil"
	"os"
	"os/user"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
)

var errQuit = errors.New("quit")

// faulty does at tick 5 what the second argument says.
type faulty struct {
	plain
	ticks int
}

func newFaulty() ebiten.Game { return &faulty{} }

func (f *faulty) does(what string) bool { return f.ticks == 5 && os.Args[2] == what }

func (f *faulty) Update() error {
	switch f.ticks++; {
	case f.does("index"):
		return []error{}[f.ticks]
	case f.does("goroutine"):
		go func() { panic("aside") }()
	case f.does("error"):
		return errors.New("out of cheese")
	case f.does("quit"):
		return errQuit
	}
	return nil
}

func (f *faulty) Draw(screen *ebiten.Image) {
	if f.does("draw") {
		screen.DrawImage(ebiten.NewImage(0, 0), nil)
	}
}

// saver keeps files wherever games do.
type saver struct{ plain }

func newSaver() ebiten.Game { return saver{} }

func (saver) Places() ([]string, error) {
	current, err := user.Current()
	if err != nil {
		return nil, err
	}
	settings, _ := os.UserConfigDir()
	program, _ := os.Executable()
	return []string{".", current.HomeDir, settings, filepath.Dir(program)}, nil
}

func (saver) Write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := ioutil.WriteFile(path+".new", []byte(text), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func (saver) Read(path string) (string, error) {
	text, err := ioutil.ReadFile(path)
	return string(text), err
}

func (saver) List(pattern string) ([]string, error) { return filepath.Glob(pattern) }
func (saver) Remove(path string) error              { return os.Remove(path) }
