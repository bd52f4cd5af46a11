package framestep

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/host/program/love"
)

// targetKind says which host runs a target.
type targetKind int

const (
	pageTarget targetKind = iota
	liveTarget
	goTarget
	loveTarget
	godotTarget
)

// foundTarget is a target that is there.
type foundTarget struct {
	kind targetKind
	// path is what the host takes: a URL, or an absolute path. That of a page may have a query.
	path string
	// folder holds the game's files, or is its mailbox. A URL has none.
	folder string
}

// findTarget tells what target is, starting from dir. A folder with a page is that page, whatever else is in it.
func findTarget(target, dir string) (foundTarget, error) {
	path, err := ResolveTarget(target, dir)
	if folder, isLive := strings.CutPrefix(path, mailbox.Scheme); isLive {
		return foundTarget{liveTarget, path, folder}, nil
	}
	if !filepath.IsAbs(path) {
		return foundTarget{pageTarget, path, ""}, err
	}
	if _, err := os.Stat(filepath.Join(path, "index.html")); err == nil {
		return foundTarget{pageTarget, path, path}, nil
	}
	if folder, isGodot := godot.Find(path); isGodot {
		return foundTarget{godotTarget, folder, folder}, nil
	}
	if game, folder, isLove := love.Find(path); isLove {
		return foundTarget{loveTarget, game, folder}, nil
	}
	if folder, isGo := golang.Find(path); isGo {
		folder, err := filepath.EvalSymlinks(folder) // its module lies above where it really is
		return foundTarget{goTarget, folder, folder}, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return foundTarget{pageTarget, path, path}, nil
	}
	return foundTarget{pageTarget, path, filepath.Dir(path)}, nil
}

// ResolveTarget makes a target that is a path absolute, starting from dir, and says so if it is not there.
func ResolveTarget(target, dir string) (string, error) {
	const kinds = "A target is a folder with index.html, an .html file, an http(s) URL, a Go main package, " +
		"a folder with main.lua or project.godot, a .love file or mailbox:DIR"
	if lower := strings.ToLower(target); strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") {
		return target, nil
	}
	if folder, isLive := strings.CutPrefix(target, mailbox.Scheme); isLive && folder != "" {
		return mailbox.Scheme + absolute(folder, dir), nil
	} else if isLive {
		return "", errors.New("mailbox: names no folder. Give the one that the game's agent reads, as in mailbox:./mod/.mailbox")
	}
	if target == "" {
		return "", errors.New("no game is named. " + kinds)
	}
	// The longest start that exists is the path, and the rest is a query or a fragment.
	for end := len(target); end > 0; end = strings.LastIndexAny(target[:end], "?#") {
		path := absolute(target[:end], dir)
		if _, err := os.Stat(path); err == nil {
			return path + target[end:], nil
		}
	}
	return "", fmt.Errorf("%s does not exist. %s", absolute(target, dir), kinds)
}

func absolute(path, dir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path, _ = filepath.Abs(path) // it fails only without a working directory, and then so does opening the path
	return path
}
