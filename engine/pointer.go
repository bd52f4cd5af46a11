package engine

import "slices"

const mostSamples = 1024

// Device is what a pointer is.
type Device uint8

// The devices.
const (
	Mouse Device = iota
	Pen
	Touch
)

// Buttons is a set of a pointer's buttons, with the bits of PointerEvent.buttons.
type Buttons uint8

// The buttons.
const (
	Primary Buttons = 1 << iota
	Secondary
	Auxiliary
	Back
	Forward
)

// take removes buttons from the set, and tells whether any of them was there.
func (b *Buttons) take(buttons Buttons) bool {
	had := *b&buttons != 0
	*b &^= buttons
	return had
}

// Pointer is the state of the primary pointer. Its position is logical, and goes on into the bars.
type Pointer struct {
	X, Y    float64
	Held    bool
	Device  Device
	Buttons Buttons
}

// Contact is the state of one pointer.
type Contact struct {
	Device  Device
	ID      int
	Primary bool
	X, Y    float64
	Buttons Buttons
}

// Phase is what a pointer did.
type Phase uint8

// The phases. For one pointer, Down and Up alternate: a change of buttons in between is a Move.
const (
	Move Phase = iota
	Down
	Up
)

// Sample is one thing that a pointer did, with its state afterwards.
type Sample struct {
	Phase Phase
	Contact
	// Changed holds the buttons that went down or up.
	Changed Buttons
}

type pointers struct {
	primary           Pointer
	pressed, released Buttons
	contacts          []Contact
	samples           []Sample
}

func (p *pointers) find(device Device, id int) int {
	return slices.IndexFunc(p.contacts, func(held Contact) bool { return held.Device == device && held.ID == id })
}

func (p *pointers) report(now Contact) {
	sample := Sample{Phase: Move, Changed: now.Buttons}
	if i := p.find(now.Device, now.ID); i >= 0 {
		now.Primary, sample.Changed = p.contacts[i].Primary, p.contacts[i].Buttons^now.Buttons
		if p.contacts[i] = now; now.Buttons == 0 {
			sample.Phase, p.contacts = Up, slices.Delete(p.contacts, i, i+1)
		}
	} else {
		now.Primary = !slices.ContainsFunc(p.contacts, func(held Contact) bool { return held.Device == now.Device })
		if now.Buttons != 0 {
			sample.Phase, p.contacts = Down, append(p.contacts, now)
		} else if now.Device == Touch {
			return // a finger that is not down is nowhere
		}
	}
	if sample.Contact = now; len(p.samples) < mostSamples {
		p.samples = append(p.samples, sample)
	}
	if now.Primary {
		p.primary = Pointer{now.X, now.Y, now.Buttons != 0, now.Device, now.Buttons}
		p.pressed |= sample.Changed & now.Buttons
		p.released |= sample.Changed &^ now.Buttons
	}
}

func (p *pointers) cancel(device Device, id int) {
	if i := p.find(device, id); i >= 0 {
		lifted := p.contacts[i]
		lifted.Buttons = 0
		p.report(lifted)
	}
}
