package program

import (
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
)

const (
	mostOutput  = 256 << 20
	longestText = 64 << 10 // a longer line is logged in parts
	// What an error shows of the output: the lines before the last tick, and those of it.
	earlierLines, lastLines, shownWidth = 5, 30, 300
)

// output is what a program prints. It goes to a file and not to a pipe, so that the agent can tell
// by the position how much of it belongs to each tick, and a game never waits for a reader.
type output struct {
	writer, reader *os.File
	taken          int64
	recent         []string
}

func newOutput() (*output, error) {
	writer, err := os.CreateTemp("", "framestep-output-")
	if err != nil {
		return nil, err
	}
	o := &output{writer: writer}
	o.reader, err = os.Open(writer.Name())
	_ = os.Remove(writer.Name()) // where an open file cannot be removed, close does it
	return o, err
}

func (o *output) size() int64 {
	size, _ := o.reader.Seek(0, io.SeekEnd) // a closed file has nothing more to give
	return size
}

// take yields the lines up to the position end that it has not yielded before.
func (o *output) take(end int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		for o.taken < end {
			part := make([]byte, min(end-o.taken, longestText))
			count, _ := o.reader.ReadAt(part, o.taken) // an agent may name a position that is not there
			if count == 0 {
				return
			}
			text := string(part[:count])
			if lastBreak := strings.LastIndexByte(text, '\n'); count == longestText && lastBreak >= 0 {
				text = text[:lastBreak+1]
			}
			o.taken += int64(len(text))
			for line := range strings.Lines(text) {
				line = strings.ToValidUTF8(strings.TrimRight(line, "\r\n"), "\uFFFD")
				o.recent = append(o.recent[max(0, len(o.recent)-earlierLines+1):], line)
				if !yield(line) {
					return
				}
			}
		}
	}
}

// epitaph takes the rest of a dead program's output, and words it for the end of an error.
func (o *output) epitaph(log func(line string)) string {
	shown, count := append([]string(nil), o.recent...), 0
	for line := range o.take(o.size()) {
		log(line)
		if count++; count <= lastLines {
			shown = append(shown, line)
		}
	}
	// A crash report says most at its start, and other output at its end.
	if hidden := count - lastLines - earlierLines; hidden > 0 {
		shown = append(shown, fmt.Sprintf("(%d more lines)", hidden))
	}
	shown = append(shown, o.recent[len(o.recent)-min(max(count-lastLines, 0), earlierLines):]...)
	if len(shown) == 0 {
		return ""
	}
	for i, line := range shown {
		shown[i] = strings.TrimRight(fmt.Sprintf("  %.*s", shownWidth, line), " ")
	}
	return "\nIts last output:\n" + strings.Join(shown, "\n")
}

func (o *output) close() {
	_, _, _ = o.writer.Close(), o.reader.Close(), os.Remove(o.writer.Name()) // nothing of it is needed
}
