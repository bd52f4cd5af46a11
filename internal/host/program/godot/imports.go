package godot

import (
	"bytes"
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

const (
	importPatience = 30 * time.Minute
	// emptyExport makes the editor wait for its imports and then end. With --quit it would end before them.
	emptyExport = `[preset.0]
name="framestep"
platform="Linux/X11"
runnable=false
export_filter="resources"
export_files=PoolStringArray( "res://framestep.tres" )
include_filter=""
exclude_filter=""
patch_list=PoolStringArray(  )
[preset.0.options]
`
	// emptyResource is all that it exports. With nothing, the editor divides by zero.
	emptyResource = "[gd_resource type=\"Resource\" format=2]\n[resource]\n"
)

var (
	importedTypes = strings.Fields(".png .jpg .jpeg .webp .bmp .tga .svg .svgz .hdr .exr .wav .ogg .mp3 .obj .dae .gltf .glb .fbx .escn .csv")
	// productsPattern finds the files that a .import file lists as made of its source.
	productsPattern = regexp.MustCompile(`(?m)^dest_files=.*`)
	resourcePattern = regexp.MustCompile(`"res://([^"]*)"`)
)

func isImported(name string) bool {
	return slices.Contains(importedTypes, strings.ToLower(path.Ext(name))) && !strings.HasPrefix(path.Base(name), ".") &&
		!strings.HasPrefix(name, importFolder+"/")
}

// needsImport tells whether the editor has yet to import an asset, as in a fresh checkout.
func (f files) needsImport() bool {
	for name, source := range f {
		if !isImported(name) {
			continue
		}
		settings, err := os.ReadFile(f[name+".import"].path)
		if err != nil {
			return true
		}
		products := resourcePattern.FindAllSubmatch(productsPattern.Find(settings), -1)
		if slices.ContainsFunc(products, func(product [][]byte) bool { return f[string(product[1])].path == "" }) {
			return true
		}
		sums := f[fmt.Sprintf("%s/%s-%x.md5", importFolder, path.Base(name), md5.Sum([]byte("res://"+name)))]
		if len(products) > 0 && (sums.path == "" || !hasSum(sums.path, source.path)) {
			return true
		}
	}
	return false
}

// hasSum tells whether the editor's record of an import is that of source as it is now.
func hasSum(record, source string) bool {
	sums, _ := os.ReadFile(record) // what cannot be read is imported again
	content, _ := os.ReadFile(source)
	return bytes.Contains(sums, fmt.Appendf(nil, "%x", md5.Sum(content)))
}

// withImports gives the project's files with its assets imported. The editor works on a copy, and
// what it makes is kept in cache until an asset changes.
func (l *Launcher) withImports(ctx context.Context, project files, cache, version string, editor program.Command) (files, error) {
	if !project.needsImport() {
		return project, nil
	}
	isAsset := func(name string) bool { return isImported(strings.TrimSuffix(name, ".import")) }
	kept := filepath.Join(cache, project.stamp(isAsset, version)+".imports")
	if !touch(kept) {
		if err := l.runEditor(ctx, project, kept, editor); err != nil {
			return nil, verdict.Inconclusivef("Godot could not import the project's assets: %w", err)
		}
	}
	made, err := listFiles(kept)
	all := maps.Clone(project)
	maps.Copy(all, made)
	return all, err
}

func (l *Launcher) runEditor(ctx context.Context, project files, kept string, editor program.Command) error {
	staging, remove, err := sweep.Staging(filepath.Dir(kept), "importing-")
	if err != nil {
		return err
	}
	defer remove()
	copied := filepath.Join(staging, "project")
	for name, source := range project {
		err = errors.Join(err, copyFile(filepath.Join(copied, name), source.path))
	}
	for name, text := range map[string]string{"export_presets.cfg": emptyExport, "framestep.tres": emptyResource} {
		err = errors.Join(err, os.WriteFile(filepath.Join(copied, name), []byte(text), 0o600))
	}
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(ctx, importPatience)
	defer cancel()
	editor.Dir, editor.Env = copied, nil
	editor.Args = []string{
		"--path", copied, "--video-driver", "GLES2", "--audio-driver", "Dummy", "--no-window", "--disable-render-loop",
		"--export-pack", "framestep", filepath.Join(staging, "empty.pck"),
	}
	printed, failure := l.programs.Run(ctx, editor)
	if _, err := os.Stat(filepath.Join(staging, "empty.pck")); err != nil {
		const shown = 2000
		return fmt.Errorf("%w\n%s", errors.Join(failure, errors.New("the editor ended early")), printed[max(0, len(printed)-shown):])
	}
	return keepProducts(copied, project, kept)
}

// keepProducts moves what the editor has made in folder to kept.
func keepProducts(folder string, project files, kept string) error {
	after, err := listFiles(folder)
	for name, made := range after {
		isProduct := strings.HasPrefix(name, importFolder+"/") || path.Ext(name) == ".import" || path.Ext(name) == ".translation"
		if _, isOwn := project[name]; isOwn && !isProduct {
			err = errors.Join(err, os.Remove(made.path))
		}
	}
	if err == nil && os.Rename(folder, kept) != nil && !touch(kept) { // another run may have been first
		return fmt.Errorf("cannot make %s", kept)
	}
	return err
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
