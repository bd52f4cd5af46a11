package html

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

const (
	folderName  = "report"
	pageName    = "index.html"
	draftPrefix = ".report-"
	// signature is in the page of every report, and tells its folder from one of the user's.
	signature = `<meta name="generator" content="framestep"`
	// abandoned is the age at which a draft is taken to be that of a process that was killed.
	abandoned = 6 * time.Hour
)

// replace has fill write a draft, and then makes that the folder of the report in out. Of several
// processes that do so at once, the last one wins.
func replace(out string, fill func(draft string) error) (string, error) {
	dir := filepath.Join(out, folderName)
	if isForeign(dir) {
		return "", verdict.Usagef("%s is not a report of framestep's, so it is left alone. Choose another folder with --out", results.Display(dir))
	}
	switch err := draftAndSwap(out, dir, fill); {
	case errors.Is(err, context.Canceled):
		return "", verdict.Inconclusivef("interrupted before the report was written")
	case err != nil:
		return "", verdict.Inconclusivef("cannot write the report: %w. %s", err, results.Remedy(err))
	}
	return dir, results.Ignore(out)
}

func isForeign(dir string) bool {
	page, _ := os.ReadFile(filepath.Join(dir, pageName)) // one that cannot be read has no signature
	if bytes.Contains(page, []byte(signature)) {
		return false
	}
	entries, err := os.ReadDir(dir)
	if page == nil && len(entries) > 0 { // another process may have swapped its report in meanwhile
		page, _ = os.ReadFile(filepath.Join(dir, pageName))
	}
	return (len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist)) && !bytes.Contains(page, []byte(signature))
}

func draftAndSwap(out, dir string, fill func(draft string) error) error {
	if err := os.MkdirAll(out, 0o750); err != nil {
		return err
	}
	sweep.Expire(out, draftPrefix, abandoned)
	staging, remove, err := sweep.Staging(out, draftPrefix)
	if err != nil {
		return err
	}
	defer remove()
	draft := filepath.Join(staging, "new")
	if err := fill(draft); err != nil {
		return err
	}
	const attempts = 20
	for attempt := range attempts {
		_ = os.Rename(dir, filepath.Join(staging, fmt.Sprint("old-", attempt))) // if it is still in the way, the next line says so
		if err = os.Rename(draft, dir); err == nil {
			break
		}
	}
	return err
}
