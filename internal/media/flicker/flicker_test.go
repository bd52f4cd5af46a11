package flicker

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const width, height = 240, 160

var (
	night = color.NRGBA{16, 16, 24, 255}
	white = color.NRGBA{255, 255, 255, 255}
	amber = color.NRGBA{255, 192, 64, 255}
)

// layer draws a part of frame n.
type layer func(picture *image.NRGBA, n int)

func fill(picture *image.NRGBA, x, y, w, h int, shade color.NRGBA) {
	draw.Draw(picture, image.Rect(x, y, x+w, y+h), image.NewUniform(shade), image.Point{}, draw.Src)
}

func grey(level float64) color.NRGBA {
	return color.NRGBA{uint8(level), uint8(level), uint8(level), 255}
}

func pattern(shade func(x, y, n int) color.NRGBA) layer {
	return func(picture *image.NRGBA, n int) {
		for i := range width * height {
			picture.SetNRGBA(i%width, i/width, shade(i%width, i/width, n))
		}
	}
}

func noise(x, y, z int) float64 {
	return rand.New(rand.NewPCG(uint64(x)<<32|uint64(y), uint64(z))).Float64()
}

func gravel(speed int) layer {
	return pattern(func(x, y, n int) color.NRGBA { return grey(255 * noise((x+speed*n)/2, y/2, 0)) })
}

// blink shows a box in the first on frames of each period.
func blink(x, y, w, h, on, period int, shade color.NRGBA) layer {
	return func(picture *image.NRGBA, n int) {
		if n%period < on {
			fill(picture, x, y, w, h, shade)
		}
	}
}

func bounce(at, room int) int { return room - abs(at%(2*room)-room) }

func ball(side, vx, vy int) layer {
	return func(picture *image.NRGBA, n int) {
		fill(picture, bounce(vx*n, width-side), 50+bounce(vy*n, height-50-side), side, side, white)
	}
}

func watch(layers ...layer) *Detector {
	var detector *Detector
	for n := range 61 {
		picture := image.NewNRGBA(image.Rect(0, 0, width, height))
		fill(picture, 0, 0, width, height, night)
		for _, paint := range layers {
			paint(picture, n)
		}
		if n == 0 {
			detector = New(picture, 8)
		} else {
			detector.Add(picture)
		}
	}
	return detector
}

func list(regions []Region) string {
	var texts []string
	for _, region := range regions {
		rhythm := fmt.Sprint(region.Period)
		if !region.IsRegular && region.Period > 0 {
			rhythm = "uneven"
		}
		texts = append(texts, fmt.Sprint(region.Bounds, " ", rhythm))
	}
	return strings.Join(texts, "; ")
}

func TestFlickerIsFound(t *testing.T) {
	const lamp = "(100,10)-(130,30) "
	for _, tc := range []struct {
		name   string
		layers []layer
		want   string
	}{
		{"every frame", []layer{blink(100, 10, 30, 20, 1, 2, amber), ball(12, 3, 2)}, lamp + "2"},
		{"missing from one frame of 7", []layer{blink(100, 10, 30, 20, 6, 7, amber)}, lamp + "7"},
		{"slowly", []layer{blink(100, 10, 30, 20, 10, 20, amber)}, lamp + "20"},
		{"faintly", []layer{blink(100, 10, 30, 20, 1, 2, color.NRGBA{26, 26, 34, 255})}, lamp + "2"},
		{"one pixel", []layer{blink(7, 7, 1, 1, 1, 3, white)}, "(7,7)-(8,8) 3"},
		{"in the colour of a larger ball", []layer{blink(100, 10, 6, 6, 1, 5, white), ball(40, 5, 3)}, "(100,10)-(106,16) 5"},
		{"under a ball", []layer{blink(100, 70, 60, 50, 2, 4, amber), ball(12, 3, 1)}, "(100,70)-(160,120) 4"},
		{"over gravel", []layer{gravel(0), blink(100, 10, 30, 20, 1, 2, amber)}, lamp + "2"},
		{"over gravel that scrolls", []layer{gravel(3), blink(100, 10, 60, 60, 1, 2, amber)}, "(96,0)-(168,72) 2.1"},
		{"beside its like", []layer{blink(96, 10, 3, 20, 1, 1, white), blink(100, 10, 2, 20, 10, 20, white)}, "(100,10)-(102,30) 20"},
		{"two rhythms side by side", []layer{blink(64, 8, 32, 32, 1, 2, amber), blink(96, 8, 32, 24, 3, 6, white)}, "(64,8)-(96,40) 2; (96,8)-(128,32) 6"},
		{"two lamps in turn", []layer{func(p *image.NRGBA, n int) { fill(p, 20+n%2*80, 10, 30, 20, amber) }}, "(20,10)-(50,30) 2; " + lamp + "2"},
		{"jitter", []layer{func(p *image.NRGBA, n int) { fill(p, 100+n%2, 10, 6, 20, amber) }}, "(100,10)-(107,30) 2"},
		{"on the move", []layer{func(p *image.NRGBA, n int) { blink(3*n, 10, 12, 12, 2, 4, white)(p, n) }}, "(51,10)-(180,22) uneven"},
		{"at random", []layer{func(p *image.NRGBA, n int) { fill(p, 100, 10, 30, 20, grey(255*noise(0, 0, n))) }}, lamp + "uneven"},
		{"one black frame", []layer{gravel(0), func(p *image.NRGBA, n int) { blink(0, 0, width, height, 1, 99, night)(p, n+70) }}, "(0,0)-(240,160) 0"},
		{"two faces at one depth", []layer{pattern(func(x, y, n int) color.NRGBA {
			if x >= 48 && x < 120 && y < 48 && noise(x, y, n) < 0.5 {
				return amber
			}
			return night
		})}, "(48,0)-(120,48) uneven"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := list(watch(tc.layers...).Regions()); got != tc.want {
				t.Errorf("found %q, want %q", got, tc.want)
			}
		})
	}
}

func TestMotionIsLeftAlone(t *testing.T) {
	bullets := func(picture *image.NRGBA, n int) {
		for fired := 0; fired <= n+6; fired += 3 {
			fill(picture, (n+6-fired)*36, 80, 6, 4, amber)
		}
	}
	stripes := func(speed int) layer {
		return pattern(func(x, _, n int) color.NRGBA { return grey(float64((x + speed*n) / 12 % 2 * 255)) })
	}
	for name, layers := range map[string][]layer{
		"a ball over gravel":  {gravel(0), ball(16, 7, 0)},
		"bullets":             {bullets},
		"bullets over gravel": {gravel(0), bullets},
		"slow stripes":        {stripes(1)},
		"fast stripes":        {stripes(8)},
		"gravel that scrolls": {gravel(5)},
		"a paddle that turns": {func(p *image.NRGBA, n int) { fill(p, 100+bounce(4*n, 16), 100, 50, 8, white) }},
		"a piece that falls":  {func(p *image.NRGBA, n int) { fill(p, 100, n/3%5*32, 32, 32, amber) }},
		"a fade":              {func(p *image.NRGBA, n int) { fill(p, 0, 0, width, height, grey(float64(min(n*16, 255)))) }},
		"a glow":              {func(p *image.NRGBA, n int) { fill(p, 9, 9, 40, 40, grey(128+50*math.Sin(float64(n)/8))) }},
		"a cut":               {func(p *image.NRGBA, n int) { fill(p, 0, 0, width, height, grey(float64(n/40*200))) }},
		"a wheel": {pattern(func(x, y, n int) color.NRGBA {
			return grey(128 + 127*math.Sin(6*math.Atan2(float64(y-80), float64(x-120))+float64(n)/2))
		})},
		"thin lines that glide": {pattern(func(x, _, n int) color.NRGBA {
			return grey(255 * max(0, 1-math.Abs(math.Mod(float64(x)+0.5*float64(n), 8)-4)))
		})},
	} {
		t.Run(name, func(t *testing.T) {
			if got := list(watch(layers...).Regions()); got != "" {
				t.Errorf("found %s", got)
			}
		})
	}
}

func TestNoBallFlickersAndEveryLampDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		side, vx, vy, period := 2+random.IntN(50), random.IntN(40), random.IntN(20), 2+random.IntN(15)
		on, x := 1+random.IntN(period-1), random.IntN(200)
		got := list(watch(ball(side, vx, vy), blink(x, 4, 30, 20, on, period, amber)).Regions())
		if want := fmt.Sprint(image.Rect(x, 4, x+30, 24), " ", period); got != want {
			t.Errorf("with a ball of %d at (%d, %d) a frame and a lamp on for %d: found %s, want %s", side, vx, vy, on, got, want)
		}
	}
}
