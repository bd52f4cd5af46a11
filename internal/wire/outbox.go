package wire

import (
	"bufio"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// noteInterval is how soon after a tick begins framestep hears of it.
const noteInterval = 100 * time.Millisecond

// outbox writes an agent's messages.
type outbox struct {
	mutex  sync.Mutex
	writer *bufio.Writer
	broken error
	told   int // the last tick that framestep has heard of

	// The timer rests while no tick begins, which lets the Go runtime report a deadlock.
	timer   *time.Timer
	isArmed atomic.Bool
	ended   atomic.Int64
}

func newOutbox(out io.Writer) *outbox {
	o := &outbox{writer: bufio.NewWriterSize(out, 64<<10)}
	o.timer = time.AfterFunc(noteInterval, o.noteProgress)
	return o
}

// beginTick sees to it that framestep learns how many ticks have ended, even if the next never does.
func (o *outbox) beginTick(ended int) {
	o.ended.Store(int64(ended))
	if !o.isArmed.Load() {
		o.isArmed.Store(true)
		o.timer.Reset(noteInterval)
	}
}

func (o *outbox) noteProgress() {
	o.isArmed.Store(false)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if ended := int(o.ended.Load()); ended > o.told {
		o.write(Message{Tick: ended, More: true})
	}
	_ = o.writer.Flush() // the writer keeps its error for the answer
}

// note sends message ahead of the answer.
func (o *outbox) note(message Message, isUrgent bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	message.More = true
	o.write(message)
	if isUrgent {
		_ = o.writer.Flush() // the writer keeps its error for the answer
	}
}

// answer sends message, then attachment. It gives the first error of any write so far.
func (o *outbox) answer(message Message, attachment []byte) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.write(message); o.broken != nil {
		return o.broken
	}
	_, _ = o.writer.Write(attachment) // Flush gives the error
	return o.writer.Flush()
}

func (o *outbox) write(message Message) {
	line, err := Marshal(message)
	if err == nil {
		_, err = o.writer.Write(line)
	}
	if o.told = message.Tick; o.broken == nil {
		o.broken = err
	}
}

// close sends what is still held, which matters when a panic is on its way up.
func (o *outbox) close() {
	o.timer.Stop()
	o.noteProgress()
}
