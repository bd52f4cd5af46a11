package engine

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

func TestOverlayLayout(t *testing.T) {
	diagnostics := []Diagnostic{{Name: "a", Value: 2.0}, {Name: "b", Value: float32(0.12345)}, {Name: "c", Value: true}, {Name: "d", Error: "broken"}}
	want := []string{"a: 2", "b: 0.123", "c: true", "d: broken", "frame: 1.2 / 2.0 / 3.0 ms · 4 draws · 5 tris"}
	for height, sizes := range map[int][2]float64{360: {11, 15}, 1080: {22, 31}} {
		calls := overlay(image.Pt(9, height), diagnostics, Metrics{MeanMs: 1.23, P95Ms: 2, P99Ms: 3, Draws: 4, Triangles: 5}).Calls()
		if panel := calls[0]; !slices.Equal(panel.Numbers()[:2], []float64{8, 8}) || panel.Color != (color.NRGBA{A: 158}) {
			t.Errorf("the panel is %+v", panel)
		}
		for i, call := range calls[1:] {
			if call.Text != want[i] || call.Font.Size != sizes[0] || !slices.Equal(call.Numbers(), []float64{14, 14 + sizes[0] + float64(i)*sizes[1]}) {
				t.Errorf("at a height of %d, line %d is %+v", height, i, call)
			}
		}
	}
}

func TestTheGraphIsScaledToTheSlowestFrame(t *testing.T) {
	for _, tc := range []struct{ framesMs, heights []float64 }{
		{[]float64{11.1, 22.2}, []float64{10, 20}},
		{[]float64{100, 50}, []float64{30, 15}},
	} {
		calls := overlay(image.Pt(9, 9), nil, Metrics{FramesMs: tc.framesMs}).Calls()[2:]
		for i, want := range tc.heights {
			if got := calls[0].Numbers()[1] - calls[1+2*i].Numbers()[1]; float32(got) != float32(want) {
				t.Errorf("bar %d of %v is %v high, want %v", i, tc.framesMs, got, want)
			}
		}
	}
}

func TestTimings(t *testing.T) {
	for _, tc := range []struct {
		frames int
		stepMs float64
		want   []float64 // frames kept, mean, 95th and 99th percentile
	}{
		{0, 1, []float64{0, 0, 0, 0}},
		{20, 1, []float64{20, 10.5, 19, 20}},
		{200, 100, []float64{101, 150, 195, 199}},
		{3000, 1, []float64{2048, 1976.5, 2898, 2980}},
	} {
		var kept timings
		for i := 1.0; i <= float64(tc.frames); i++ {
			kept.add(i*tc.stepMs, i)
		}
		m := kept.summary()
		if got := []float64{float64(len(m.FramesMs)), m.MeanMs, m.P95Ms, m.P99Ms}; !slices.Equal(got, tc.want) {
			t.Errorf("%d frames of %v ms give %v, want %v", tc.frames, tc.stepMs, got, tc.want)
		}
	}
}
