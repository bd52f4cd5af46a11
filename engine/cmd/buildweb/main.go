// Buildweb makes a web page of a game on package engine.
//
//	go run example.com/framestep/engine/cmd/buildweb GAME OUT
//
// GAME is the folder of its main package. OUT gets index.html, game.wasm, wasm_exec.js and a copy of
// the game's assets folder. Any web server can serve it, and framestep can open it.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html
var page []byte

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: buildweb GAME OUT")
		os.Exit(2)
	}
	if err := build(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func build(game, out string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(out, "game.wasm")); err != nil {
		if entries, _ := os.ReadDir(out); len(entries) > 0 {
			return fmt.Errorf("%s holds other files. Name a new folder, or that of an earlier build", out)
		}
	}
	if _, err := goTool(game, "build", "-ldflags=-s -w", "-o", filepath.Join(out, "game.wasm"), "."); err != nil {
		return err
	}
	root, err := goTool(game, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(out, "wasm_exec.js"), loader, 0o644),
		os.WriteFile(filepath.Join(out, "index.html"), page, 0o644),
		copyFolder(filepath.Join(game, "assets"), filepath.Join(out, "assets")),
	)
}

func goTool(dir string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s in %s: %w", args[0], dir, err)
	}
	return strings.TrimSpace(string(output)), nil
}

// copyFolder replaces to with a copy of from, if there is such a folder.
func copyFolder(from, to string) error {
	source, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if target, err := os.Stat(to); err == nil && os.SameFile(source, target) {
		return nil
	}
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	return os.CopyFS(to, os.DirFS(from))
}
