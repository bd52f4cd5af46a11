package mailbox

import (
	"bytes"
	"io"
	"os"
)

// resultReader follows results.jsonl. It may miss a line if the file is tampered with; the answer is then asked for again.
type resultReader struct {
	path    string
	file    os.FileInfo // as it was at the last read
	offset  int64
	partial []byte
}

// skip passes over all that is there now.
func (r *resultReader) skip() {
	r.offset, r.partial = 0, nil
	if r.file, _ = os.Stat(r.path); r.file != nil { // it need not exist
		r.offset = r.file.Size()
	}
}

// lines gives the whole lines that have been added.
func (r *resultReader) lines() []byte {
	now, err := os.Stat(r.path)
	if err != nil {
		return nil
	}
	if r.file == nil || !os.SameFile(r.file, now) || now.Size() < r.offset {
		r.offset, r.partial = 0, nil
	}
	if r.file = now; now.Size() == r.offset {
		return nil
	}
	file, err := os.Open(r.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	added := make([]byte, now.Size()-r.offset)
	count, _ := io.ReadFull(io.NewSectionReader(file, r.offset, int64(len(added))), added) // the rest comes with the next call
	r.offset += int64(count)
	end := bytes.LastIndexByte(added[:count], '\n') + 1
	if end == 0 {
		r.partial = append(r.partial, added[:count]...)
		return nil
	}
	whole := added[:end]
	if len(r.partial) > 0 {
		whole = append(r.partial, whole...)
	}
	r.partial = bytes.Clone(added[end:count])
	return whole
}
