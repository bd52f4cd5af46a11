package session

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const recordVersion = 1

// head is the first line of a record: how its game was opened.
type head struct {
	Version   int               `json:"version"`
	Name      string            `json:"name"`
	Target    string            `json:"target"` // absolute
	Dir       string            `json:"dir"`
	LaunchDir string            `json:"launchDir,omitzero"`
	Options   framestep.Options `json:"options"`
	Flags     Flags             `json:"flags"`
}

// options gives those with which the game was opened.
func (h head) options() framestep.Options {
	options := h.Options
	options.Dir, options.LaunchDir, options.Offline = h.Dir, h.LaunchDir, h.Flags.Offline
	return options
}

// entry is a further line: a statement that has run, or news of the game.
type entry struct {
	Tick  int              `json:"tick"` // after it
	Calls []journal.Stored `json:"calls,omitempty"`

	// These are as in script.Statement.
	Source   string   `json:"source,omitzero"`
	AsVar    string   `json:"asVar,omitzero"`
	Uses     []string `json:"uses,omitempty"`
	Sets     []string `json:"sets,omitempty"`
	Declares []string `json:"declares,omitempty"`
	Portable bool     `json:"portable,omitzero"`
	Failed   bool     `json:"failed,omitzero"`
	HasValue bool     `json:"hasValue,omitzero"`

	Lost     string `json:"lost,omitzero"`     // why the game is gone
	Told     bool   `json:"told,omitzero"`     // a call has been refused for that
	Reopened *head  `json:"reopened,omitzero"` // by a replay, in this way
}

// record is what has been done to one game. It is on disk, so that it outlasts the server and costs no memory.
type record struct {
	head
	file    *os.File
	size    int64
	entries int
	broken  error // why it lacks some

	tick int
	lost string
	told bool
}

func startRecord(path string, first head) *record {
	first.Version = recordVersion
	r := &record{head: first}
	if r.file, r.broken = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600); r.broken == nil {
		r.write(first)
	}
	return r
}

// findRecord gives the record that an earlier server has left, or nil.
func findRecord(path string) *record {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	r := &record{file: file}
	if err == nil {
		r.head, r.size, err = scan(file, r.follow)
	}
	if err == nil {
		err = file.Truncate(r.size)
	}
	r.broken, r.lost = err, cmp.Or(r.lost, "its server was killed")
	return r
}

func readHead(path string) (first head, err error) {
	file, err := os.Open(path)
	if err != nil {
		return first, err
	}
	defer file.Close()
	err = json.UnmarshalDecode(jsontext.NewDecoder(file, anyText), &first)
	return first, err
}

// scan reads a record, and gives the size of its whole lines. A server may have died in the middle of the last.
func scan(from io.Reader, visit func(entry)) (first head, size int64, err error) {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadBytes('\n')
		var next entry
		switch {
		case errors.Is(err, io.EOF) && size > 0:
			return first, size, nil
		case err != nil:
		case size > 0:
			if err = json.Unmarshal(line, &next, anyText); err == nil {
				visit(next)
				first = *cmp.Or(next.Reopened, &first)
			}
		default:
			if err = json.Unmarshal(line, &first, anyText); err == nil && first.Version != recordVersion {
				err = fmt.Errorf("it has version %d, and this framestep reads version %d", first.Version, recordVersion)
			}
		}
		if err != nil {
			return first, size, err
		}
		size += int64(len(line))
	}
}

func (r *record) add(next entry) {
	r.follow(next)
	r.write(next)
}

func (r *record) follow(next entry) {
	r.entries++
	r.tick, r.lost, r.told = next.Tick, cmp.Or(r.lost, next.Lost), r.told || next.Told
	if next.Reopened != nil {
		r.lost, r.told = "", false
	}
}

func (r *record) write(content any) {
	if r.broken != nil {
		return
	}
	line, err := json.Marshal(content, anyText)
	if err == nil {
		_, err = r.file.WriteAt(append(line, '\n'), r.size)
	}
	r.size, r.broken = r.size+int64(len(line))+1, err
}

func (r *record) read() (all []entry, err error) {
	if err = r.broken; err == nil {
		_, _, err = scan(io.NewSectionReader(r.file, 0, r.size), func(next entry) { all = append(all, next) })
	}
	if err != nil {
		return nil, fmt.Errorf("the record of the calls so far is not whole: %w. Open the game again", err)
	}
	return all, nil
}

func (r *record) close() { _ = r.file.Close() } // each write has been checked

func (r *record) journal() (journal.Journal, error) {
	entries, err := r.read()
	if err != nil {
		return nil, err
	}
	var calls []journal.Stored
	for _, next := range entries {
		calls = append(calls, next.Calls...)
	}
	return journal.Restore[*framestep.Game](calls)
}
