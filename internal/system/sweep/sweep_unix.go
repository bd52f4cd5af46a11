//go:build unix

package sweep

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// The sweeper is a shell that reads its orders from framestep, and so exits when framestep does. It runs only while there
// is something to sweep. A process that was just killed may still finish making a file, hence the second try.
const standingOrder = `trap '' HUP INT TERM
trap 'kill -s KILL -- $groups; rm -rf -- "$@" || { sleep 1; rm -rf -- "$@"; }' EXIT
`

// duty is a process group to end, or else a path to remove.
type duty struct {
	group int
	path  string
}

var sweeper struct {
	sync.Mutex
	duties map[*duty]bool
	shell  *exec.Cmd
	orders io.WriteCloser
}

// Path has a file or a folder removed if framestep ends before spare is called.
func Path(path string) (spare func()) {
	path, _ = filepath.Abs(path) // if that fails, nothing can be made there
	return take(&duty{path: path})
}

// Group has a process group killed if framestep ends before spare is called.
func Group(id int) (spare func()) { return take(&duty{group: id}) }

func take(d *duty) (spare func()) {
	sweeper.Lock()
	defer sweeper.Unlock()
	if sweeper.shell == nil && hire() != nil {
		return func() {} // a system with no shell only loses what a kill would leave
	}
	sweeper.duties[d] = true
	instruct()
	return sync.OnceFunc(func() {
		sweeper.Lock()
		defer sweeper.Unlock()
		delete(sweeper.duties, d)
		if len(sweeper.duties) > 0 {
			instruct()
			return
		}
		_, _ = sweeper.shell.Process.Kill(), sweeper.shell.Wait() // killed, it sweeps nothing
		sweeper.shell = nil
	})
}

func hire() error {
	shell := exec.Command("/bin/sh", "-s")
	shell.Dir, shell.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true} // out of reach of what kills framestep's group
	orders, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return err
	}
	sweeper.shell, sweeper.orders, sweeper.duties = shell, orders, map[*duty]bool{}
	_, _ = io.WriteString(orders, standingOrder) // a sweeper that was killed is no reason to stop a run
	return nil
}

// instruct sends the whole list. The braces make one that is cut short a syntax error, which leaves the last in force.
func instruct() {
	var groups, paths strings.Builder
	for d := range sweeper.duties {
		if d.group != 0 {
			fmt.Fprintf(&groups, " -%d", d.group)
		} else {
			fmt.Fprintf(&paths, " '%s'", strings.ReplaceAll(d.path, "'", `'\''`))
		}
	}
	_, _ = fmt.Fprintf(sweeper.orders, "{ groups='%s'; set --%s; }\n", &groups, &paths)
}
