package program

import (
	"bufio"
	"errors"
	"io"

	"example.com/framestep/internal/host/wirehost"
	"example.com/framestep/internal/wire"
)

// lineReader reads an agent's lines, and the bytes between them.
type lineReader struct {
	*bufio.Reader
	spare []byte // the room that the last long line took
}

func newLineReader(from io.Reader) *lineReader {
	return &lineReader{Reader: bufio.NewReaderSize(from, 64<<10)}
}

// tornError is a pipe that closed in the middle of a line.
type tornError struct{ start string }

func (e tornError) Error() string { return "It left a torn line: " + e.start }

// next gives a line, which is good until the next read.
func (r *lineReader) next() ([]byte, error) {
	const mostKept = 8 << 20
	long := r.spare[:0]
	for {
		part, err := r.ReadSlice('\n')
		if err == nil && len(long) == 0 {
			return part, nil
		}
		switch long = append(long, part...); {
		case len(long) > wire.LongestLine:
			return nil, wirehost.Breach("sent a line of over %d MB: %s", wire.LongestLine>>20, wirehost.Excerpt(long))
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil && len(long) > 0:
			return nil, tornError{wirehost.Excerpt(long)}
		default:
			if cap(long) <= mostKept {
				r.spare = long
			}
			return long, err
		}
	}
}
