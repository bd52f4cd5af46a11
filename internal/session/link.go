package session

import (
	"io"
	"net"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var anyText = jsontext.AllowInvalidUTF8(true)

// link is a connection that carries lines of JSON. Any goroutine may send.
type link struct {
	*net.UnixConn
	decoder *jsontext.Decoder
	sending sync.Mutex
}

func newLink(conn *net.UnixConn) *link {
	return &link{UnixConn: conn, decoder: jsontext.NewDecoder(conn, anyText)}
}

func (l *link) send(content any) error {
	text, err := json.Marshal(content, anyText)
	if err != nil {
		return err
	}
	l.sending.Lock()
	defer l.sending.Unlock()
	_, err = l.Write(append(text, '\n'))
	return err
}

func (l *link) receive(content any) error { return json.UnmarshalDecode(l.decoder, content) }

func (p Place) address() *net.UnixAddr { return &net.UnixAddr{Net: "unix", Name: p.file(socketFile)} }

func (l *link) awaitEnd() {
	_ = l.SetReadDeadline(time.Now().Add(patience)) // whatever goes wrong ends the wait
	_, _ = io.Copy(io.Discard, l)
	_ = l.Close()
}
