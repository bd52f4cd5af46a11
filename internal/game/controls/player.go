package controls

import (
	"slices"

	"example.com/framestep/internal/host"
)

// Player knows what is held, and queues input until the game can take it. The zero value is ready.
type Player struct {
	queue   []host.Input
	held    []heldCode
	fingers []int
}

type heldCode struct {
	input host.Input
	until int // the tick after which it is released, or Forever
}

// Forever is the end of a hold that only Release ends.
const Forever = -1

// Send queues an input that holds nothing.
func (p *Player) Send(input host.Input) { p.queue = append(p.queue, input) }

// Hold presses code, unless it is down already, and releases it once tick until has run.
func (p *Player) Hold(kind host.InputKind, code string, until int) {
	if i := p.find(code); i >= 0 {
		p.held[i].until = until
		return
	}
	p.held = append(p.held, heldCode{host.Input{Kind: kind, Code: code}, until})
	p.Send(host.Input{Kind: kind, Code: code, Down: true})
}

// Release lets go of code if it is down.
func (p *Player) Release(code string) {
	if i := p.find(code); i >= 0 {
		p.Send(p.held[i].input)
		p.held = slices.Delete(p.held, i, i+1)
	}
}

// Click moves the mouse to a point and holds its left button until tick until has run.
func (p *Player) Click(x, y float64, until int) {
	p.Release("MouseLeft")
	p.Send(host.Input{Kind: host.Move, X: x, Y: y})
	p.Hold(host.Button, "MouseLeft", until)
}

// Type presses and releases what gives character.
func (p *Player) Type(character string) {
	code, shift, ok := Typing(character)
	if !ok {
		p.Send(host.Input{Kind: host.Text, Code: character})
		return
	}
	if shift && p.find("ShiftLeft") < 0 {
		p.Hold(host.Key, "ShiftLeft", Forever)
		defer p.Release("ShiftLeft")
	}
	p.Release(code)
	p.Hold(host.Key, code, Forever)
	p.Release(code)
}

func (p *Player) find(code string) int {
	return slices.IndexFunc(p.held, func(h heldCode) bool { return h.input.Code == code })
}

// Touch puts finger id down at a point, or moves it there.
func (p *Player) Touch(id int, x, y float64) {
	if !slices.Contains(p.fingers, id) {
		p.fingers = append(p.fingers, id)
	}
	p.Send(host.Input{Kind: host.Finger, ID: id, Down: true, X: x, Y: y})
}

// Lift takes finger id off.
func (p *Player) Lift(id int) {
	p.fingers = slices.DeleteFunc(p.fingers, func(finger int) bool { return finger == id })
	p.Send(host.Input{Kind: host.Finger, ID: id})
}

// Fingers lists the ids of the fingers that are down.
func (p *Player) Fingers() []int { return p.fingers }

// NextRelease gives the first tick after which something is to be released, or limit if that is sooner.
func (p *Player) NextRelease(limit int) int {
	for _, held := range p.held {
		if held.until != Forever {
			limit = min(limit, held.until)
		}
	}
	return limit
}

// Postpone makes each hold that has an end last that many ticks longer.
func (p *Player) Postpone(ticks int) {
	for i, held := range p.held {
		if held.until != Forever {
			p.held[i].until += ticks
		}
	}
}

// Reach releases what was to be held until tick.
func (p *Player) Reach(tick int) {
	for _, held := range slices.Clone(p.held) {
		if held.until != Forever && held.until <= tick {
			p.Release(held.input.Code)
		}
	}
}

// Take empties the queue into ops.
func (p *Player) Take() []host.Op {
	ops := make([]host.Op, len(p.queue))
	for i := range p.queue {
		ops[i] = host.Op{Kind: host.Send, Input: &p.queue[i]}
	}
	p.queue = nil
	return ops
}
