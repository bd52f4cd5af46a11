// Unruly is a game with no engine. Its argument names what it does wrong in tick 5. Its picture is
// grey, with a pixel that has 10 more of red at x = tick on the top row.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"sync"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/wire"
)

// answers is the agent's own pipe, on a Unix system.
var answers = os.NewFile(4, "answers")

var faults = map[string]func(){
	"panic": func() { panic("out of luck") },
	"exit":  func() { fmt.Println("goodbye"); os.Exit(0) },
	"spin": func() {
		fmt.Println("spinning")
		for {
		}
	},
	"deadlock": func() { var stuck sync.Mutex; stuck.Lock(); stuck.Lock() },
	"sleep":    func() { time.Sleep(time.Hour) },
	"grow": func() {
		for kept := [][]byte{}; ; time.Sleep(5 * time.Millisecond) {
			kept = append(kept, bytes.Repeat([]byte{1}, 16<<20))
		}
	},
	"print": func() {
		fmt.Println(`{"tick":99}`)
		fmt.Fprint(os.Stderr, "no end \xff")
	},
	"torn":    func() { answers.WriteString(`{"tick":5,"resu`); os.Exit(3) },
	"garbage": func() { answers.WriteString("hello\n") },
	"early":   func() { answers.WriteString(`{"tick":5}` + "\n"); time.Sleep(time.Hour) },
	"oversized": func() {
		time.Sleep(time.Second) // lets the agent send its note of this tick first
		for part := bytes.Repeat([]byte("x"), 1<<20); ; {
			answers.Write(part)
		}
	},
	"child": func() {
		sleeper := exec.Command("sleep", "1000")
		sleeper.Start()
		fmt.Println(sleeper.Process.Pid)
	},
}

type game struct{ tick int }

func (g *game) Info() host.Info {
	return host.Info{Name: "unruly", Abilities: []host.Ability{host.State, host.Pictures, host.Viewport}, Window: image.Pt(65, 37), Hz: 60}
}

func (g *game) Do(_ context.Context, ops []host.Op) (reply host.Reply, _ error) {
	for _, op := range ops {
		text := `{"scale":1,"offsetX":0,"offsetY":0}`
		switch {
		case op.Kind == host.Step:
			if fault := faults[os.Args[len(os.Args)-1]]; op.To == 5 && fault != nil {
				fault()
			}
			g.tick = op.To
			continue
		case op.Name == "state":
			dir, _ := os.Getwd()
			text = fmt.Sprintf(`{"tick":%d,"pid":%d,"dir":%q,"mood":%q}`, g.tick, os.Getpid(), dir, os.Getenv("MOOD"))
		}
		reply.Results = append(reply.Results, host.Result{Value: []byte(text)})
	}
	reply.Tick = g.tick
	return reply, nil
}

func (g *game) Picture(_ context.Context, layer string) (host.Picture, error) {
	if layer != "" {
		return host.Picture{}, errors.New("it has no layers")
	}
	picture := image.NewNRGBA(image.Rectangle{Max: g.Info().Window})
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 100}), image.Point{}, draw.Src)
	picture.SetNRGBA(g.tick, 0, color.NRGBA{R: 110, G: 100, B: 100, A: 255})
	return host.Picture{Image: picture}, nil
}

func (g *game) Close() error { return nil }

func main() {
	if err := wire.Serve(func(host.Config) (host.Host, error) { return &game{}, nil }); err != nil {
		fmt.Println(err)
	}
}
