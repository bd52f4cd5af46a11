package learn

import (
	"math/rand/v2"
	"slices"

	"example.com/framestep/internal/explore/moves"
)

// The weights of the controls, by the evidence for them.
const (
	answeredWeight = 10
	hintedWeight   = 6
	commonWeight   = 3
	suspectWeight  = 2
	// The keys that nothing speaks for share this weight.
	longShotsWeight = 2
	leavingWeight   = 0.3
	avoidedWeight   = 0.05

	// moodMoves is for how many moves a player favours the same few controls.
	moodMoves   = 16
	longestLean = 240
)

var (
	hastyTempo = []int{1, 3, 8}
	usualTempo = []int{1, 4, 12, 12, 30, 30, 30, 90}
	slowTempo  = []int{60, 180}
)

// Player makes random moves, mostly with the controls that a game is known to have.
type Player struct {
	Lesson Lesson
	Random *rand.Rand
	// Favourites are moves that have served before.
	Favourites moves.Script
	// IsUnhurried has it take its time now and then, for a host on which input costs more than ticks.
	IsUnhurried bool
	// IsGentle keeps to what plays the game, without pausing or leaving it.
	IsGentle bool

	screen  Screen
	choices []choice
	made    int
	tempo   []int // the limits of its lengths
	last    moves.Script
	mouse   Spot
}

type choice struct {
	name         string // a key, a button or a gesture
	weight, mood float64
}

// See tells the player what the game offers now. It comes before the first move.
func (p *Player) See(screen Screen) {
	old := p.choices
	p.screen, p.choices = screen, nil
	add := func(weight float64, names ...string) {
		for _, name := range names {
			if slices.ContainsFunc(p.choices, func(c choice) bool { return c.name == name }) {
				continue
			}
			p.choices = append(p.choices, choice{name: name, weight: weight, mood: weight})
			if i := len(p.choices) - 1; i < len(old) && old[i].name == name {
				p.choices[i].mood = old[i].mood
			}
		}
	}
	rare := 1.0
	if p.IsGentle {
		rare = 0
	}
	add(avoidedWeight*rare, p.Lesson.avoided...)
	add(answeredWeight, p.Lesson.Answers...)
	add(hintedWeight, without(screen.hinted(), leavingKeys)...)
	add(suspectWeight*rare, slices.DeleteFunc(slices.Clone(leavingKeys), func(code string) bool { return !slices.Contains(screen.hinted(), code) })...)
	common := float64(commonWeight)
	if len(p.Lesson.Answers) > 0 {
		common /= 4
	}
	if screen.Codes == nil {
		add(common, screen.pressable(slices.Concat(startKeys, arrowKeys))...)
		add(suspectWeight, p.Lesson.suspects...)
		add(common/commonWeight, screen.pressable(letterArrows)...)
		add(leavingWeight*rare, screen.pressable(leavingKeys)...)
		add(longShotsWeight*rare/float64(len(otherKeys)), screen.pressable(otherKeys)...)
	}
	add(suspectWeight, p.Lesson.suspects...)
	if screen.hasMouse {
		add(common+1, clicking)
		add(1, pointing)
		add(0.5, dragging)
		add(0.3*rare, "MouseRight")
	}
	if screen.hasMouse && slices.Contains(screen.Devices, "wheel") {
		add(0.5, wheeling)
	}
	if screen.hasTouch && slices.Contains(screen.Devices, "touch") {
		add(0.5*rare, touching)
	}
}

// Next gives one gesture, which takes at least a tick.
func (p *Player) Next() moves.Script {
	script := p.next()
	if p.IsGentle && slices.ContainsFunc(script, func(move moves.Move) bool { return move.Kind == moves.Click || move.Code == "MouseLeft" }) {
		return slices.Concat(script, p.screen.deselect(), moves.Script{moves.Wait(1)})
	}
	return script
}

func (p *Player) next() moves.Script {
	if p.made%moodMoves == 0 {
		p.changeMood()
		if lean := p.gesture(p.choose()); lean[0].Kind == moves.Press && p.Random.IntN(2) == 0 {
			// One key stays down through the moves that follow, as for running and jumping.
			lean[0].Hold, lean[0].Wait = 30+p.Random.IntN(longestLean), 1
			p.made++
			return lean
		}
	}
	p.made++
	switch chance := p.Random.Float64(); {
	case chance < 0.002:
		return moves.Script{moves.Wait(120 + p.Random.IntN(480))}
	case chance < 0.04:
		return moves.Script{moves.Wait(p.length())}
	case chance < 0.14 && p.last != nil:
		return p.last
	case chance < 0.35 && len(p.Favourites) > 0:
		move := p.Favourites[p.Random.IntN(len(p.Favourites))]
		move.Wait = max(move.Wait, move.Hold, 1)
		p.last = moves.Script{move}
		return p.last
	}
	p.last = p.gesture(p.choose())
	if first := &p.last[0]; first.Kind == moves.Press {
		for p.Random.Float64() < 0.25 { // another key joins it, on the same tick or while it is down
			if second := p.gesture(p.choose()); second[0].Code != first.Code {
				last := &p.last[len(p.last)-1]
				last.Wait = p.Random.IntN(2) * p.Random.IntN(last.Hold+1)
				p.last = append(p.last, second...)
			}
		}
	}
	return p.last
}

// changeMood makes some controls far likelier than the rest for a while: a mix of them all goes nowhere.
func (p *Player) changeMood() {
	switch p.tempo = usualTempo; p.Random.IntN(4) {
	case 0:
		p.tempo = hastyTempo
	case 1:
		if p.IsUnhurried {
			p.tempo = slowTempo
		}
	}
	isEven := p.Random.IntN(3) == 0
	for i := range p.choices {
		if p.choices[i].mood = p.choices[i].weight; !isEven {
			liking := p.Random.ExpFloat64()
			p.choices[i].mood *= liking * liking
		}
	}
}

func (p *Player) choose() string {
	var total float64
	for _, c := range p.choices {
		total += c.mood
	}
	left := total * p.Random.Float64()
	for _, c := range p.choices {
		if left -= c.mood; left < 0 {
			return c.name
		}
	}
	return ""
}

// length gives a number of ticks: often few, and now and then many.
func (p *Player) length() int {
	return 1 + p.Random.IntN(p.tempo[p.Random.IntN(len(p.tempo))])
}

func (p *Player) gesture(name string) moves.Script {
	screen, length := p.screen, p.length()
	pause := 1 + length/2
	switch name {
	case "":
		return moves.Script{moves.Wait(length)}
	case pointing:
		return moves.Script{screen.at(moves.Point, p.spot(), pause)}
	case clicking:
		if p.Random.IntN(4) > 0 {
			return moves.Script{screen.at(moves.Click, p.spot(), pause+1)}
		}
		return moves.Script{screen.at(moves.Point, p.spot(), 1), {Kind: moves.Press, Code: "MouseLeft", Hold: length, Wait: length + 1}}
	case dragging:
		return screen.drag(p.spot(), p.spot())
	case wheeling:
		return moves.Script{{Kind: moves.Wheel, Y: float64(240*p.Random.IntN(2) - 120), Wait: pause}}
	case touching:
		return moves.Script{screen.at(moves.Touch, p.spot(), pause)}
	case tilting:
		return moves.Script{{Kind: moves.Tilt, Code: []string{"LeftX", "LeftY"}[p.Random.IntN(2)], X: float64(p.Random.IntN(3) - 1), Wait: length}}
	}
	return moves.Script{{Kind: moves.Press, Code: name, Hold: length, Wait: length + p.Random.IntN(2)*p.Random.IntN(4)}}
}

// spot gives a position that is not on a link: a button, one near the last, or anywhere on the stage.
func (p *Player) spot() Spot {
	const attempts = 8
	stage := p.screen.Stage
	for range attempts {
		spot := within(stage, p.Random.Float64(), p.Random.Float64())
		switch chance := p.Random.Float64(); {
		case chance < 0.3:
			if buttons := p.screen.buttons(); len(buttons) > 0 {
				spot = buttons[p.Random.IntN(len(buttons))]
			}
		case chance < 0.4 && len(p.Lesson.spots) > 0:
			spot = p.Lesson.spots[p.Random.IntN(len(p.Lesson.spots))]
		case chance < 0.55 && p.mouse != Spot{}:
			near := Spot{p.mouse.X + p.Random.NormFloat64()*stage.Height/10, p.mouse.Y + p.Random.NormFloat64()*stage.Height/10}
			spot = Spot{min(max(near.X, stage.X), stage.X+stage.Width-1), min(max(near.Y, stage.Y), stage.Y+stage.Height-1)}
		}
		if !p.screen.leadsAway(spot) {
			p.mouse = spot
			break
		}
	}
	return p.mouse
}
