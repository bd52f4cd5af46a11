package results

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
)

const mostNamedLines = 5

// Read gives the results in the folder of a run, in the order of their jobs. A job that has none is
// inconclusive. If a line is damaged, it gives the others together with an error that names it.
func Read(dir string) ([]Result, error) {
	return read(dir, func(result Result) Result { return result })
}

// ReadBrief is Read in little memory: it keeps only the Brief of each result.
func ReadBrief(dir string) ([]Result, error) { return read(dir, Result.Brief) }

func read(dir string, keep func(Result) Result) (all []Result, err error) {
	seen := map[string]bool{}
	damage := scan(filepath.Join(dir, resultsFile), func(result Result) error {
		if seen[result.ID] {
			return fmt.Errorf("it is a second result for %q", result.Name)
		}
		seen[result.ID] = true
		all = append(all, keep(result.within(dir)))
		return nil
	})
	err = scan(filepath.Join(dir, jobsFile), func(job Result) error {
		if !seen[job.ID] {
			job.Message = `this test has no result. "framestep test --resume" runs it`
			all = append(all, job)
		}
		return nil
	})
	if header, _ := ReadHeader(dir); errors.Is(err, fs.ErrNotExist) && (header.Plan == nil || header.Plan.Suite == "") {
		err = nil // the run has listed no jobs
	}
	sortByOrder(all)
	return all, errors.Join(damage, err)
}

func sortByOrder(all []Result) {
	slices.SortStableFunc(all, func(a, b Result) int { return a.Order - b.Order })
}

// scan visits the results in a file, a line at a time. It names the first few lines that are damaged or that visit refuses.
func scan(path string, visit func(Result) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var problems []error
	damaged := 0
	lines := bufio.NewReader(file)
	for number := 1; err == nil; number++ {
		var line []byte
		line, err = lines.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
			continue
		}
		result, problem := parse(line)
		if problem == nil {
			problem = visit(result)
		}
		if problem == nil {
			continue
		}
		if damaged++; damaged <= mostNamedLines {
			problems = append(problems, fmt.Errorf("%s:%d cannot be read: %w", Display(path), number, problem))
		}
	}
	if damaged > mostNamedLines {
		problems = append(problems, fmt.Errorf("and %d more lines of %s cannot", damaged-mostNamedLines, Display(path)))
	}
	if !errors.Is(err, io.EOF) {
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

func parse(line []byte) (result Result, err error) {
	if err := json.Unmarshal(line, &result, AnyText); err != nil {
		return result, err
	}
	switch err := checkVersion(result.Version); {
	case err != nil:
		return result, err
	case result.ID == "":
		return result, errors.New("it has no id")
	case !result.IsDecided() && result.Verdict != verdict.Inconclusive && result.Verdict != Skipped:
		return result, fmt.Errorf("%q is not a verdict", result.Verdict)
	case result.Weight < 0:
		return result, fmt.Errorf("its weight is %v", result.Weight)
	}
	return result, nil
}

var belowRun = regexp.MustCompile(`^(?:.*/)?` + runPattern + `/(.+)$`)

// Below gives the path of one of a run's files from the run's folder, or "" if it is no such file.
func Below(path string) string {
	if found := belowRun.FindStringSubmatch(path); found != nil && filepath.IsLocal(found[1]) {
		return found[1]
	}
	return ""
}

// within makes the paths of the result's files lead into dir, to which its run may have been moved.
func (r Result) within(dir string) Result {
	move := func(path string) string {
		if below := Below(path); below != "" {
			return Display(filepath.Join(dir, below))
		}
		return path
	}
	moveAll := func(paths []string) []string {
		moved := slices.Clone(paths)
		for i, path := range paths {
			moved[i] = move(path)
		}
		return moved
	}
	r.Media, r.Pictures, r.Calls = moveAll(r.Media), moveAll(r.Pictures), move(r.Calls)
	return r
}

// Files lists what the result has in the folder of its run.
func (r Result) Files() []string {
	if r.Calls == "" {
		return r.Media
	}
	return append(slices.Clip(r.Media), r.Calls)
}
