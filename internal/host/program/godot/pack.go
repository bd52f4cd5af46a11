package godot

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	agent "example.com/framestep/agents/godot"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/system/private"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/system/textfile"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
)

const (
	agentFolder = ".framestep"
	// What a project has in the cache stays for keptFor after its last use, if it is among the newest mostKept.
	keptFor  = 7 * 24 * time.Hour
	mostKept = 8
)

// opaqueTypes may hold scenes or code, and cannot be read as text.
var opaqueTypes = []string{".scn", ".res", ".gdc", ".vs", ".gdns", ".pck"}

// agentFiles gives the agent's scripts, by their path in a pack.
var agentFiles = sync.OnceValue(func() map[string]string {
	scripts := map[string]string{}
	entries, _ := fs.ReadDir(agent.Files, ".") // what is embedded can be read
	for _, entry := range entries {
		text, _ := agent.Files.ReadFile(entry.Name())
		scripts[agentFolder+"/"+entry.Name()] = string(text)
	}
	return scripts
})

// recipe stands for all that goes into a pack beside the project.
var recipe = sync.OnceValue(func() string {
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprint(build, agentFiles(), overrides, smallShadows, rules, escapes)
})

// pack gives the path of a pack of the project as it is now, with the agent in it.
func (l *Launcher) pack(ctx context.Context, game Project, settings settings, version string, editor program.Command) (string, error) {
	folder := game.Folder
	lock, _ := l.packing.LoadOrStore(folder, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	project, err := listFiles(folder, game.Hide...)
	if err != nil {
		return "", err
	}
	cache, err := private.Cache("godot")
	if strings.Contains(cache, "%20") { // Godot takes that for a space in its arguments
		cache, err = private.Spare("godot")
	}
	cache = filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256([]byte(folder))))
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	if err != nil {
		return "", verdict.Inconclusivef("there is no folder to pack the game in: %w", err)
	}
	isPartOfGame := func(name string) bool { return !playfile.Is(name) }
	pack := filepath.Join(cache, project.stamp(isPartOfGame, version, recipe())+".pck")
	if touch(pack) {
		return pack, nil
	}
	if project, err = l.withImports(ctx, project, cache, version, editor); err != nil {
		return "", err
	}
	made, err := adapt(project, settings)
	if err == nil {
		err = writePack(pack, project, made)
	}
	if err != nil {
		return "", verdict.Inconclusivef("could not pack the game: %w", err)
	}
	prune(cache)
	return pack, nil
}

// adapt gives the files of a pack that are not the project's as they are.
func adapt(project files, settings settings) (map[string]string, error) {
	made := maps.Clone(agentFiles())
	var found findings
	mayCastShadows := false
	for _, name := range project.names() {
		rewrite, isSource := rewriters[path.Ext(name)]
		mayCastShadows = mayCastShadows || slices.Contains(opaqueTypes, path.Ext(name))
		if !isSource {
			continue
		}
		text, err := textfile.Read(project[name].path)
		if err != nil {
			return nil, err
		}
		made[name] = rewrite(&found, name, string(text))
		mayCastShadows = mayCastShadows || strings.Contains(made[name], "shadow_enabled") || strings.Contains(made[name], "set_shadow")
	}
	made[projectFile] = settings.withAgent(mayCastShadows)
	text, err := json.Marshal(found)
	made[agentFolder+"/findings.json"] = string(text)
	return made, err
}

// writePack writes version 1 of Godot's format: a header, a table of paths, places and sizes, and the contents.
func writePack(pack string, project files, made map[string]string) error {
	const reservedWords, sumBytes = 16, 16
	sizes := map[string]int64{}
	for name, source := range project {
		sizes[name] = source.Size()
	}
	for name, text := range made {
		sizes[name] = int64(len(text))
	}
	names := slices.Sorted(maps.Keys(sizes))
	order := binary.LittleEndian
	table := []byte("GDPC")
	for _, word := range slices.Concat([]uint32{1, 3, 0, 0}, make([]uint32, reservedWords), []uint32{uint32(len(names))}) {
		table = order.AppendUint32(table, word)
	}
	place := int64(len(table))
	for _, name := range names {
		place += int64(4 + len("res://"+name) + 8 + 8 + sumBytes)
	}
	for _, name := range names {
		table = append(order.AppendUint32(table, uint32(len("res://"+name))), "res://"+name...)
		table = append(order.AppendUint64(order.AppendUint64(table, uint64(place)), uint64(sizes[name])), make([]byte, sumBytes)...)
		place += sizes[name]
	}

	draft, err := os.CreateTemp(filepath.Dir(pack), "packing-")
	if err != nil {
		return err
	}
	defer sweep.Path(draft.Name())()
	defer os.Remove(draft.Name())
	_, err = draft.Write(table)
	for _, name := range names {
		if text, isMade := made[name]; err == nil && isMade {
			_, err = draft.WriteString(text)
		} else if err == nil {
			err = appendFile(draft, project[name])
		}
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), pack)
}

func appendFile(pack *os.File, source file) error {
	opened, err := os.Open(source.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	_, err = io.CopyN(pack, opened, source.Size())
	return err
}

// touch marks something in the cache as used, and tells whether it is there.
func touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

// prune removes old packs and imports, of this project and of every other.
func prune(cache string) {
	projects, _ := os.ReadDir(filepath.Dir(cache)) // the next run tries again
	for _, project := range projects {
		folder := filepath.Join(filepath.Dir(cache), project.Name())
		entries, _ := os.ReadDir(folder)
		var used []fs.FileInfo
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				used = append(used, info)
			}
		}
		slices.SortFunc(used, func(one, other fs.FileInfo) int { return other.ModTime().Compare(one.ModTime()) })
		for index, info := range used {
			if index >= mostKept || time.Since(info.ModTime()) > keptFor {
				_ = os.RemoveAll(filepath.Join(folder, info.Name()))
			}
		}
	}
}
