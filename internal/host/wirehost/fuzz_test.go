package wirehost

import (
	"bytes"
	"context"
	"image"
	"io"
	"testing"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/wire"
)

// transcript is an agent that says what it has been given to say.
type transcript struct {
	client *Client
	said   *bytes.Buffer
}

func (a *transcript) Exchange(context.Context, wire.Request) (wire.Message, []byte, error) {
	for {
		line, err := a.said.ReadBytes('\n')
		if err != nil {
			return wire.Message{}, nil, io.ErrUnexpectedEOF
		}
		message, err := a.client.Hear(line)
		switch {
		case err == nil && message.More:
		case err != nil || message.Picture == nil:
			return message, nil, err
		default:
			if err := a.client.CheckPicture(message.Picture); err != nil {
				return message, nil, err
			}
			return message, a.said.Next(message.Picture.Bytes), nil
		}
	}
}

func (*transcript) Lose(_ context.Context, failure error) error { return failure }

// FuzzAgent requires that whatever an agent says gives an error, or what a host promises.
func FuzzAgent(f *testing.F) {
	const start = `{"tick":0,"hello":{"version":1,"host":"a","width":2,"height":1,"hz":60}}` + "\n" +
		`{"tick":1,"more":true,"events":[{"kind":"log","tick":1,"data":{}}]}` + "\n" + `{"tick":3,"results":[{"value":1}]}` + "\n"
	for _, picture := range []string{
		`{"format":"rgba","bytes":8}}` + "\n12345678", `{"format":"png","bytes":8}}` + "\n\x89PNG\r\n\x1a\n", `{"format":"rgba","bytes":-1}}` + "\n",
		`{"format":"frame","bytes":4,"width":1,"height":1}}` + "\n1234", `{"format":"frame","bytes":4,"width":1,"height":1,"part":[0,0,2,1]}}` + "\n1234",
	} {
		f.Add([]byte(start + `{"tick":3,"picture":` + picture))
	}
	f.Fuzz(func(t *testing.T, said []byte) {
		agent := &transcript{said: bytes.NewBuffer(said)}
		agent.client = New(agent)
		if agent.client.Start(t.Context(), host.Config{}) != nil {
			return
		}
		reply, err := agent.client.Do(t.Context(), []host.Op{{Kind: host.Step, To: 3}, {Kind: host.Read}})
		if err == nil && len(reply.Results) != 1 {
			t.Errorf("one read has %d results", len(reply.Results))
		}
		window := image.Rectangle{Max: agent.client.Info().Window}
		if shown, err := agent.client.Picture(t.Context(), ""); err == nil && (shown.Image.Rect != window || len(shown.Image.Pix) < 4*window.Dx()*window.Dy()) {
			t.Errorf("the picture of a window of %v has %v", window, shown.Image.Rect)
		}
	})
}
