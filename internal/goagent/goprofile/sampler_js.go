package goprofile

import (
	"errors"

	"example.com/framestep/internal/host"
)

type sampler struct{}

func startSampler() (*sampler, error) {
	return nil, errors.New("WebAssembly has no sampler of its own")
}

func (*sampler) during(_ int, work func()) { work() }

func (*sampler) stop([]host.Frame) error { return nil }
