package results

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
	"github.com/shirou/gopsutil/v4/process"
)

const (
	// DefaultFolder is the output folder that ignores itself in git and keeps only its last runs.
	DefaultFolder = "framestep-out"

	keptRuns    = 5
	headerFile  = "run.json"
	resultsFile = "results.jsonl"
)

// runName matches the folders of runs, whose names sort by age.
var runName = regexp.MustCompile(`^\d{8}-\d{6}\.\d{3}-[a-z2-7]{4}$`)

// header says what a run is.
type header struct {
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	Dir     string    `json:"dir"` // in which it was started
	PID     int32     `json:"pid"`
}

// Run is the folder of one run, inside an output folder that other runs may share.
type Run struct {
	Dir  string
	file *os.File
}

// Start makes the folder of a new run in out.
func Start(out string) (*Run, error) {
	now := time.Now().UTC()
	run := &Run{Dir: filepath.Join(out, now.Format("20060102-150405.000-")+strings.ToLower(rand.Text()[:4]))}
	if err := run.create(now); err != nil {
		return nil, cannotWrite(err)
	}
	if filepath.Clean(out) == DefaultFolder {
		prune(out)
	}
	if err := Ignore(out); err != nil {
		return nil, errors.Join(err, run.Close())
	}
	return run, nil
}

// Ignore makes out, which exists, ignore itself in git if it is the default folder.
func Ignore(out string) error {
	if filepath.Clean(out) != DefaultFolder {
		return nil
	}
	if err := os.WriteFile(filepath.Join(out, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return cannotWrite(err)
	}
	return nil
}

func (r *Run) create(now time.Time) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	text, err := json.Marshal(header{Version: Version, Started: now, Dir: dir, PID: int32(os.Getpid())}, AnyText)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.Dir, 0o750); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.Dir, headerFile), append(text, '\n'), 0o644); err != nil {
		return err
	}
	r.file, err = os.OpenFile(filepath.Join(r.Dir, resultsFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o644)
	return err
}

func cannotWrite(err error) error {
	return verdict.Inconclusivef("cannot write the results: %w. Free some space, or choose another folder with --out", err)
}

// Append adds a result in one write, so that it survives if the process is killed. It is safe for concurrent use.
func (r *Run) Append(result Result) error {
	result.Version = Version
	line, err := json.Marshal(result, AnyText)
	if err == nil {
		_, err = r.file.Write(append(line, '\n'))
	}
	if err != nil {
		return cannotWrite(fmt.Errorf("%s: %w", result.Name, err))
	}
	return nil
}

// Close ends the run.
func (r *Run) Close() error { return r.file.Close() }

// prune removes all but the last runs, and spares those still under way. What cannot be removed is
// left for the next run.
func prune(out string) {
	entries, _ := os.ReadDir(out)
	var runs []string
	for _, entry := range entries {
		if entry.IsDir() && runName.MatchString(entry.Name()) {
			runs = append(runs, filepath.Join(out, entry.Name()))
		}
	}
	for _, dir := range runs[:max(len(runs)-keptRuns, 0)] {
		if !underWay(dir) {
			_ = os.RemoveAll(dir)
		}
	}
}

// underWay tells whether another process that was there when the run started still has its id.
func underWay(dir string) bool {
	const clockSlack = 2 * time.Second // the start of a process is known only roughly
	var run header
	text, _ := os.ReadFile(filepath.Join(dir, headerFile))
	if json.Unmarshal(text, &run, AnyText) != nil || int(run.PID) == os.Getpid() {
		return false
	}
	created, err := (&process.Process{Pid: run.PID}).CreateTime()
	return err == nil && time.UnixMilli(created).Before(run.Started.Add(clockSlack))
}
