package os

import (
	"internal/filepathlite"
	"internal/stringslite"
	"runtime"
	"sync"
	"syscall"
)

// A game changes no file under the folders that FRAMESTEP_KEPT lists, each ended by a line break. It
// changes a copy in its home folder instead, and from then on sees that copy.
var (
	keptFolders = Getenv("FRAMESTEP_KEPT")
	home        = Getenv("HOME") + string(PathSeparator)
	copied      sync.Map // the paths for which only the copy counts, even if it has been removed
)

// GameLoad is a file that the game has opened for reading, or has failed to.
type GameLoad struct {
	Path string
	Err  error
}

var loads struct {
	sync.Mutex
	list []GameLoad
}

// GameLoads gives the loads from kept folders since its last call.
func GameLoads() (taken []GameLoad) {
	loads.Lock()
	defer loads.Unlock()
	taken, loads.list = loads.list, nil
	return taken
}

// copyPath gives "" for a name outside the kept folders.
func copyPath(name string) string {
	if keptFolders == "" || name == "" || !runtime.GameTakesTurns() {
		return ""
	}
	if !filepathlite.IsAbs(name) {
		here, _ := syscall.Getwd() // without one, the name is in no folder
		name = here + string(PathSeparator) + name
	}
	if name = filepathlite.Clean(name); stringslite.HasPrefix(name+string(PathSeparator), home) {
		return ""
	}
	for folder, rest := "", keptFolders; rest != ""; {
		folder, rest, _ = stringslite.Cut(rest, "\n")
		if stringslite.HasPrefix(name+string(PathSeparator), folder+string(PathSeparator)) {
			return home + ".changed" + name[filepathlite.VolumeNameLen(name):]
		}
	}
	return ""
}

func toRead(name string) string {
	path := copyPath(name)
	if _, isCopied := copied.Load(path); isCopied {
		return path
	}
	return name
}

// toOpen is like toRead. For a folder in which the game has changed something it gives the copy, with a
// stand-in for each unchanged entry, so that a listing has both.
func toOpen(name string) string {
	path := copyPath(name)
	if info, err := realStat(path); err != nil || !info.IsDir() || toRead(name) == path {
		return toRead(name)
	}
	original, err := realOpenDir(name)
	if err != nil {
		return name
	}
	defer original.Close()
	entries, _ := original.Readdir(-1) // what cannot be read is not listed
	for _, entry := range entries {
		standIn := path + string(PathSeparator) + entry.Name()
		if _, isCopied := copied.Load(standIn); isCopied {
			continue
		}
		if entry.IsDir() {
			_ = realMkdir(standIn, 0o700) // it may be there already
		} else if WriteFile(standIn, nil, 0o600) == nil {
			_ = realTruncate(standIn, entry.Size()) // only a listing shows it
		}
	}
	return path
}

func toChange(name string) string {
	path := copyPath(name)
	if path == "" {
		return name
	}
	// If a step fails, so does the change, as it would have on the original.
	if _, err := Stat(filepathlite.Dir(filepathlite.Clean(name))); err == nil {
		_ = MkdirAll(filepathlite.Dir(path), 0o700)
	}
	if info, err := realStat(name); err == nil && info.IsDir() {
		_ = realMkdir(path, 0o700)
	} else if _, wasCopied := copied.Swap(path, true); err == nil && !wasCopied {
		_ = copyFile(name, path)
	}
	return path
}

func copyFile(from, to string) error {
	source, err := realOpenFile(from, O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := Create(to)
	if err != nil {
		return err
	}
	defer target.Close()
	_, err = target.ReadFrom(source)
	return err
}

// named keeps the path of a copy out of an error, since it differs from run to run.
func named(err error, name string) error {
	if failure, ok := err.(*PathError); ok {
		failure.Path = name
	}
	return err
}

func OpenFile(name string, flag int, perm FileMode) (*File, error) {
	find := toOpen
	if flag&(O_WRONLY|O_RDWR|O_CREATE|O_TRUNC) != 0 {
		find = toChange
	}
	path := find(name)
	file, err := realOpenFile(path, flag, perm)
	if err == nil {
		file.name = name
	}
	wasInGame := runtime.GameMode(false)
	if wasInGame && path == name && copyPath(name) != "" {
		loads.Lock()
		loads.list = append(loads.list, GameLoad{name, err})
		loads.Unlock()
	}
	runtime.GameMode(wasInGame)
	return file, named(err, name)
}

func openDir(name string) (*File, error) {
	folder, err := realOpenDir(toOpen(name))
	if err == nil {
		folder.name = name
	}
	return folder, named(err, name)
}

func Stat(name string) (FileInfo, error) {
	info, err := realStat(toRead(name))
	return info, named(err, name)
}

func Lstat(name string) (FileInfo, error) {
	info, err := realLstat(toRead(name))
	return info, named(err, name)
}

func Mkdir(name string, perm FileMode) error { return named(realMkdir(toChange(name), perm), name) }
func Remove(name string) error               { return named(realRemove(toChange(name)), name) }
func RemoveAll(name string) error            { return named(realRemoveAll(toChange(name)), name) }
func Chmod(name string, mode FileMode) error { return named(realChmod(toChange(name), mode), name) }
func Truncate(name string, size int64) error { return named(realTruncate(toChange(name), size), name) }
func Chdir(name string) error                { return named(realChdir(toRead(name)), name) }
func Link(from, to string) error             { return realLink(toChange(from), toChange(to)) }
func Symlink(target, name string) error      { return realSymlink(target, toChange(name)) }
func Rename(from, to string) error           { return realRename(toChange(from), toChange(to)) }
