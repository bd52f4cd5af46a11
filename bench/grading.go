package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// graded is what one run over many builds has cost.
type graded struct {
	seconds float64
	cpu     time.Duration // with that of the compiler and the games
	peak    uint64        // the resident bytes of framestep itself
}

func (b *bench) grading(ctx context.Context) (table, error) {
	measured := table{
		title: "Grading builds of the Go court",
		note: "Each build runs the 13 checks that need no video. A new build is compiled and linked first; " +
			"a known one is found up to date. Memory is the peak of framestep's own process.",
		columns: []string{"builds", "jobs", "new", "known", "memory"},
	}
	for _, row := range []struct{ builds, jobs int }{{20, 1}, {20, 2}, {200, 2}} {
		if !b.wants("grading", fmt.Sprint(row.builds, " builds"), fmt.Sprint(row.jobs, " jobs")) {
			continue
		}
		count := row.builds / b.divisor
		builds, err := b.copyCourt(count)
		if err != nil {
			return table{}, err
		}
		fresh, unfinished := b.grade(ctx, builds, row.jobs)
		known, err := b.grade(ctx, builds, row.jobs)
		if err := errors.Join(unfinished, err); err != nil {
			return table{}, err
		}
		each := func(run graded) string {
			return fmt.Sprintf("%.1f s (%d ms of CPU a build)", run.seconds, run.cpu.Milliseconds()/int64(count))
		}
		measured.add(strconv.Itoa(count), strconv.Itoa(row.jobs), each(fresh), each(known), megabytes(max(fresh.peak, known.peak)))
	}
	return measured, nil
}

// copyCourt makes a folder of builds that no cache has seen.
func (b *bench) copyCourt(count int) (string, error) {
	top, err := os.Getwd()
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(b.Scratch, "builds-")
	if err != nil {
		return "", err
	}
	for build := range count {
		err = errors.Join(err, os.CopyFS(filepath.Join(folder, fmt.Sprintf("b%03d", build)), os.DirFS(filepath.Join(courtFolder, "go"))))
	}
	return folder, errors.Join(err,
		os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module builds\ngo 1.26.0\n"), 0o644),
		os.WriteFile(filepath.Join(folder, "go.work"), fmt.Appendf(nil, "go 1.26.0\nuse .\nuse %q\n", top), 0o644))
}

func (b *bench) grade(ctx context.Context, builds string, jobs int) (run graded, err error) {
	test := command(ctx, b.binary, "test", courtFolder, "--tag=!video", "--builds", builds, "--jobs", strconv.Itoa(jobs),
		"--out", filepath.Join(b.Scratch, "out"))
	began := time.Now()
	if err := test.Start(); err != nil {
		return run, err
	}
	ended := make(chan error)
	go func() { ended <- test.Wait() }()
	for {
		select {
		case err := <-ended:
			run.seconds, run.cpu = time.Since(began).Seconds(), test.ProcessState.UserTime()+test.ProcessState.SystemTime()
			return run, err
		case <-time.After(pollInterval):
			run.peak = max(run.peak, resident(&process.Process{Pid: int32(test.Process.Pid)}))
		}
	}
}

func (b *bench) largeReport(ctx context.Context) (table, error) {
	measured := table{
		title:   "The HTML report",
		note:    "One test in ten fails. It is open once the list and the first failed test are on the screen.",
		columns: []string{"tests", "written in", "open in", "filtered in", "target"},
	}
	if !b.wants("report", "tests", "open") {
		return measured, nil
	}
	tests, out, file := 10_000/b.divisor, filepath.Join(b.Scratch, "many"), filepath.Join(b.drivers, "many.play.js")
	_ = command(ctx, b.binary, "test", file, "--repeat", strconv.Itoa(tests/10), "--out", out).Run() // its failures are meant
	began := time.Now()
	_ = command(ctx, b.binary, "report", "--out", out).Run() // if it writes nothing, nothing opens
	written := time.Since(began)
	text, err := output(command(ctx, "node", filepath.Join(b.drivers, "report.mjs"), b.Browser, filepath.Join(out, "report", "index.html")))
	var shown, opened, filtered int
	if err == nil {
		_, err = fmt.Sscan(string(text), &shown, &opened, &filtered)
	}
	measured.add(strconv.Itoa(shown), fmt.Sprint(written.Milliseconds(), " ms"), fmt.Sprint(opened, " ms"), fmt.Sprint(filtered, " ms"), "2 s")
	return measured, err
}
