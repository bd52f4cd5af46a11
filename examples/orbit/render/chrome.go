package render

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"time"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/space"
)

// Regions are the panels of the chrome.
var Regions = map[string]engine.Rect{
	"title":       {X: 16, Y: 16, Width: 270, Height: 56},
	"clock":       {X: Width - 226, Y: 16, Width: 210, Height: 56},
	"instruments": {X: Width/2 - 330, Y: Height - 66, Width: 660, Height: 50},
	"keys":        {X: Width - 226, Y: 80, Width: 210, Height: 300},
}

var (
	pale, dim   = engine.RGB(0xe6edf5), engine.RGB(0x93a4b8)
	cyan, amber = engine.RGB(0x6fd6ff), engine.RGB(0xffc061)
	panelColor  = faded(engine.RGB(0x070c14), 0.72)
)

var keys = [][2]string{
	{"W S A D Q E", "pitch, yaw, roll"}, {"R F", "throttle up, down"}, {"Z X", "full, cut"}, {"I K J L U N", "thrusters"},
	{"1 2 3", "face ahead, back, up"}, {"Y", "flight assist"}, {", .", "time warp"}, {"T", "next target"}, {"4", "face the target"},
	{"G", "jump to the target"}, {"P", "jump to a pad"}, {"Enter", "step out, board"}, {"V O", "view, observatory"},
	{"C M", "next framing, film"}, {"drag, wheel", "look, zoom"}, {"H Tab", "keys, chrome"},
}

func faded(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(255 * alpha)
	return c
}

func (r *Renderer) panel(name string) engine.Rect {
	box := Regions[name]
	r.stage.Screen.FillRect(box.X, box.Y, box.Width, box.Height, panelColor)
	return box
}

// gauge is a reading with its label.
type gauge struct{ label, value string }

func (r *Renderer) drawChrome() {
	screen, w, body := r.stage.Screen, &r.World, r.View.Body
	doing, gauges := "observatory", r.opticalGauges()
	if r.Rig.InFlight() {
		doing, gauges = w.Doing(), r.flightGauges()
		r.drawMarkers()
	}
	box := r.panel("title")
	screen.FillRect(box.X, box.Y, 2, box.Height, cyan)
	screen.FillText(body.Name, box.X+14, box.Y+27, hud.Font{Typeface: hud.Bold, Size: 20}, pale)
	screen.FillText(strings.ToUpper(doing), box.X+14, box.Y+45, hud.Font{Typeface: hud.Bold, Size: 11}, cyan)
	screen.FillText(string(body.Address), box.X+box.Width-12, box.Y+45, hud.Font{Typeface: hud.Mono, Size: 11, Align: hud.Right}, dim)

	box = r.panel("clock")
	const j2000 = 946_728_000
	date := time.Unix(j2000+int64(r.View.Time), 0).UTC().Format("2006-01-02  15:04:05")
	screen.FillText(date, box.X+box.Width-12, box.Y+24, hud.Font{Typeface: hud.Mono, Size: 13, Align: hud.Right}, pale)
	warp, tint := fmt.Sprintf("%.0f×", w.Achieved), cyan
	if w.Achieved < w.TimeScale {
		warp, tint = warp+" capped", amber
	}
	screen.FillText(warp, box.X+12, box.Y+45, hud.Font{Typeface: hud.Bold, Size: 11}, tint)
	screen.FillText(fmt.Sprintf("landings %d  ·  H keys", len(w.Logbook)), box.X+box.Width-12, box.Y+45, hud.Font{Size: 11, Align: hud.Right}, dim)

	box = r.panel("instruments")
	for i, g := range gauges {
		x := box.X + box.Width*(float64(i)+0.5)/float64(len(gauges))
		screen.FillText(g.label, x, box.Y+17, hud.Font{Size: 10, Align: hud.Center}, dim)
		screen.FillText(g.value, x, box.Y+37, hud.Font{Typeface: hud.Bold, Size: 15, Align: hud.Center}, pale)
	}
	if r.Rig.InFlight() && w.Ship.Throttle > 0 {
		screen.FillRect(box.X, box.Y+box.Height-3, box.Width*w.Ship.Throttle, 3, amber)
	}
	if r.Keys {
		box = r.panel("keys")
		for i, key := range keys {
			y := box.Y + 19 + 18*float64(i)
			screen.FillText(key[0], box.X+12, y, hud.Font{Typeface: hud.Bold, Size: 11}, cyan)
			screen.FillText(key[1], box.X+box.Width-12, y, hud.Font{Size: 11, Align: hud.Right}, pale)
		}
	}
}

func speed(metres float64) string {
	if math.Abs(metres) < 10*space.Km {
		return fmt.Sprintf("%.0f m/s", math.Round(metres)+0) // adding 0 turns −0 into 0
	}
	return fmt.Sprintf("%.1f km/s", metres/space.Km)
}

func (r *Renderer) flightGauges() []gauge {
	player, body := &r.World.Player, r.World.Body
	gauges := []gauge{{"ALTITUDE", space.Distance(player.Altitude)}, {"SPEED", speed(player.Speed)}, {"CLIMB", speed(player.Climb)}}
	if conic := r.World.Ship.Conic(body.GM); r.World.IsLow() {
		latitude, longitude := body.Axes(r.World.Time()).In(player.Local).LatLon()
		gauges[1] = gauge{"GROUND SPEED", speed(player.GroundSpeed)}
		gauges = append(gauges, gauge{"LATITUDE", fmt.Sprintf("%.2f°", latitude)}, gauge{"LONGITUDE", fmt.Sprintf("%.2f°", longitude)})
	} else {
		low, high := space.Distance(conic.Periapsis-body.Radius), space.Distance(conic.Apoapsis-body.Radius)
		if conic.Periapsis < body.Radius {
			low = "impact"
		}
		if conic.Apoapsis > min(body.Influence, space.LightYear) {
			high = "escape"
		}
		gauges = append(gauges, gauge{"PERIAPSIS", low}, gauge{"APOAPSIS", high})
	}
	target := fmt.Sprintf("%.11s", r.World.TargetBody().Name)
	return append(gauges, gauge{"THROTTLE", fmt.Sprintf("%.0f%%", 100*player.Throttle)}, gauge{"TARGET", target})
}

func (r *Renderer) opticalGauges() []gauge {
	view, height := &r.View, r.View.Offset.Len()-r.View.Body.Radius
	if stance := r.Rig.Observatory.Current().Stance; stance != nil {
		height = stance.Height
	}
	return []gauge{
		{"HEIGHT", space.Distance(height)}, {"PHASE", fmt.Sprintf("%.0f°", view.Phase(view.Time))},
		{"LENS", fmt.Sprintf("%.0f mm", view.Lens.FocalLength*view.Lens.Zoom)}, {"FIELD", fmt.Sprintf("%.1f°", view.Lens.FOV())},
		{"RADIUS", space.Distance(view.Body.Radius)}, {"GRAVITY", fmt.Sprintf("%.2f m/s²", view.Body.Gravity())},
	}
}

// drawMarkers shows where the nose points, where the ship is going, and where it has come from.
func (r *Renderer) drawMarkers() {
	screen, ship := r.stage.Screen, &r.World.Ship
	if ship.Landed {
		return
	}
	if x, y, inside := r.project(ship.Attitude.Forward().Times(space.AU)); inside {
		screen.FillRect(x-13, y-0.6, 8, 1.2, pale)
		screen.FillRect(x+5, y-0.6, 8, 1.2, pale)
	}
	for i, tint := range [...]color.NRGBA{cyan, amber} {
		if x, y, inside := r.project(r.World.Path().Unit().Times(space.AU * float64(1-2*i))); inside {
			screen.BeginPath()
			screen.Arc(x, y, 3.5, 0, 2*math.Pi)
			screen.Stroke(1.2, tint)
		}
	}
}

func (r *Renderer) drawFilm(playhead *camera.Playhead) {
	const bar = 52
	screen, black := r.stage.Screen, engine.RGB(0)
	screen.FillRect(0, 0, Width, Height, faded(black, playhead.Fade))
	if r.Rig.Chrome {
		screen.FillRect(0, 0, Width, bar, black)
		screen.FillRect(0, Height-bar, Width, bar, black)
		screen.FillText(playhead.Caption, Width/2, Height-bar/2+6, hud.Font{Size: 17, Align: hud.Center}, faded(pale, 1-playhead.Fade))
	}
}
