package results

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
	"github.com/shirou/gopsutil/v4/process"
)

const (
	// DefaultFolder is the output folder that ignores itself in git and keeps only its last runs.
	DefaultFolder = playfile.OutFolder

	keptRuns    = 5
	headerFile  = "run.json"
	jobsFile    = "jobs.jsonl"
	resultsFile = "results.jsonl"

	runPattern = `\d{8}-\d{6}\.\d{3}-[a-z2-7]{4}`
)

// runName matches the folders of runs, whose names sort by age.
var runName = regexp.MustCompile("^" + runPattern + "$")

// Run is the folder of one run, inside an output folder that other runs may share.
type Run struct {
	Dir    string
	header Header

	mutex sync.Mutex
	file  *os.File
	size  int64 // of the whole lines in file
}

// Start makes the folder of a new run in out.
func Start(out string) (*Run, error) {
	run, err := start(out, nil)
	if err == nil {
		run.Prune()
	}
	return run, err
}

// StartTests is Start for a run of tests. It removes no older run until Prune is called.
func StartTests(out string, plan Plan) (*Run, error) { return start(out, &plan) }

func start(out string, plan *Plan) (*Run, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, CannotWrite(err)
	}
	now := time.Now().UTC()
	run := &Run{
		Dir:    filepath.Join(out, now.Format("20060102-150405.000-")+strings.ToLower(rand.Text()[:4])),
		header: Header{Version: Version, Started: now, Dir: dir, PID: int32(os.Getpid()), Plan: plan},
	}
	if err := run.create(); err != nil {
		_ = os.RemoveAll(run.Dir) // or it would pass for the latest run
		return nil, CannotWrite(err)
	}
	if err := Ignore(out); err != nil {
		return nil, errors.Join(err, run.Discard())
	}
	return run, nil
}

func (r *Run) create() (err error) {
	if err := os.MkdirAll(r.Dir, 0o750); err != nil {
		return err
	}
	if err := r.writeHeader(); err != nil {
		return err
	}
	r.file, err = os.OpenFile(filepath.Join(r.Dir, resultsFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	return err
}

// Ignore makes out, which exists, ignore itself in git if it is the default folder.
func Ignore(out string) error {
	if filepath.Clean(out) != DefaultFolder {
		return nil
	}
	path := filepath.Join(out, ".gitignore")
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return nil
	}
	if err := os.WriteFile(path, []byte("*\n"), 0o644); err != nil {
		return CannotWrite(err)
	}
	return nil
}

func (r *Run) writeHeader() error {
	text, err := json.Marshal(r.header, AnyText, json.Deterministic(true))
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(r.Dir, headerFile), append(text, '\n'))
}

// CannotWrite explains an error in writing to the output folder.
func CannotWrite(err error) error {
	return verdict.Inconclusivef("cannot write the results: %w. %s", err, Remedy(err))
}

// Remedy gives the next step after an error in writing to the output folder.
func Remedy(err error) string {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOTDIR) {
		return "Choose a folder that can be written with --out"
	}
	return "Free some space, or choose another folder with --out"
}

// List completes the plan, and notes the jobs that are to come, so that a reader can tell which have no result.
func (r *Run) List(suite string, split map[string]int, jobs iter.Seq[Result]) error {
	var text bytes.Buffer
	for job := range jobs {
		job.Verdict, job.NotRun = verdict.Inconclusive, true
		line, err := lineOf(job)
		if err != nil {
			return CannotWrite(err)
		}
		text.Write(line)
	}
	r.header.Plan.Suite, r.header.Plan.Split = suite, split
	err := atomicfile.Write(filepath.Join(r.Dir, jobsFile), text.Bytes())
	if err == nil {
		err = r.writeHeader()
	}
	if err != nil {
		return CannotWrite(err)
	}
	return nil
}

func lineOf(result Result) ([]byte, error) {
	result.Version = Version
	line, err := json.Marshal(result, AnyText)
	return append(line, '\n'), err
}

// Append adds a result in one write, so that it survives if the process is killed. If that fails, no
// part of it stays. It is safe for concurrent use.
func (r *Run) Append(result Result) error {
	line, err := lineOf(result)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err == nil {
		_, err = r.file.WriteAt(line, r.size)
	}
	if err != nil {
		return CannotWrite(fmt.Errorf("%s: %w", result.Name, errors.Join(err, r.file.Truncate(r.size))))
	}
	r.size += int64(len(line))
	return nil
}

// Close ends the run.
func (r *Run) Close() error { return r.file.Close() }

// CloseTidily is Close for a run that is there only for its media. If none have been written, it removes the folder.
func (r *Run) CloseTidily() error {
	entries, _ := os.ReadDir(r.Dir) // if it cannot be listed, it is gone
	for _, entry := range entries {
		if entry.Name() != headerFile && entry.Name() != resultsFile {
			return r.Close()
		}
	}
	return r.Discard()
}

// Discard ends a run that never came to a test, and removes its folder.
func (r *Run) Discard() error { return errors.Join(r.Close(), os.RemoveAll(r.Dir)) }

// Prune removes all but the last runs from the default output folder, and spares those still under
// way. What cannot be removed is left for the next run.
func (r *Run) Prune() {
	if filepath.Dir(r.Dir) != DefaultFolder {
		return
	}
	runs := runsIn(DefaultFolder)
	for _, dir := range runs[:max(len(runs)-keptRuns, 0)] {
		if !underWay(dir) {
			_ = os.RemoveAll(dir)
		}
	}
}

// underWay tells whether another process that was there when the run started still has its id.
func underWay(dir string) bool {
	const clockSlack = 2 * time.Second // the start of a process is known only roughly
	run, err := ReadHeader(dir)
	if err != nil || int(run.PID) == os.Getpid() {
		return false
	}
	created, err := (&process.Process{Pid: run.PID}).CreateTime()
	return err == nil && time.UnixMilli(created).Before(run.Started.Add(clockSlack))
}
