package ebitenhost

import (
	"slices"
	"testing"
)

func TestADiagnosticThatPanicsHidesNoOther(t *testing.T) {
	t.Cleanup(func() { offers = nil })
	Offer("diagnostic", "boss", "", func() any { panic("no boss yet") })
	Offer("diagnostic", "lives", "", func() any { return 3 })
	want := []diagnostic{{Name: "boss", Error: "panic: no boss yet"}, {Name: "lives", Value: 3}}
	if got := diagnostics(); !slices.Equal(got, want) {
		t.Errorf("the diagnostics are %v, want %v", got, want)
	}
}
