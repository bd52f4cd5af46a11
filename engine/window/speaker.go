//go:build !framestep || js

package window

import (
	"context"
	"io"
	"log"
	"time"

	"example.com/framestep/engine"
	"github.com/ebitengine/oto/v3"
)

// latency is short enough to go with the picture, and long enough to outlast a slow frame.
const latency = 50 * time.Millisecond

// speak sends output to the sound device until ctx ends. Without a device, the game goes on in silence.
func speak(ctx context.Context, output io.Reader) {
	const channels, sampleBytes = 2, 4
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: engine.SampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: latency,
	})
	if err == nil {
		<-ready
		err = device.Err()
	}
	if err != nil {
		log.Printf("playing without sound: %v", err)
		return
	}
	player := device.NewPlayer(output)
	player.SetBufferSize(int(latency.Seconds()*engine.SampleRate) * channels * sampleBytes)
	player.Play()
	<-ctx.Done()
	player.Pause()
}
