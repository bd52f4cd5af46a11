// Package video streams frames through ffmpeg into a WebM file.
package video

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
)

const (
	encoder       = "libvpx-vp9"
	stampsASecond = 1_000_000
	howToGet      = "Install it with apt install ffmpeg, brew install ffmpeg or winget install ffmpeg"
)

// Frames go in as IVF, the simplest container in which each has a time of its own.
var arguments = strings.Fields(fmt.Sprintf(`-v error -y -probesize 32 -f ivf -c:v rawvideo -i pipe:0 -enc_time_base 1/%d
	-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1
	-c:v %s -deadline realtime -cpu-used 8 -crf 20 -b:v 0 -g 120 -fflags +bitexact -flags:v +bitexact -f webm`, stampsASecond, encoder))

type fileHeader struct {
	Signature           [4]byte
	Version, Length     uint16
	Codec               [4]byte
	Width, Height       uint16
	Rate, Scale         uint32
	FrameCount, Padding uint32
}

type frameHeader struct {
	Bytes uint32
	Stamp uint64
}

// Encoder is a running ffmpeg. It holds no frame itself.
type Encoder struct {
	command   *exec.Cmd
	input     io.WriteCloser
	complaint bytes.Buffer
	broken    error
}

// Start starts to write a video of that size to the file at path, which is absolute. Cancelling ctx ends ffmpeg.
func Start(ctx context.Context, path string, size image.Point) (*Encoder, error) {
	e := &Encoder{command: exec.CommandContext(ctx, "ffmpeg", append(slices.Clip(arguments), "file:"+path)...)}
	e.command.Stderr = &e.complaint
	child.Isolate(e.command)
	var err error
	if e.input, err = e.command.StdinPipe(); err == nil {
		err = child.Start(e.command)
	}
	if err != nil {
		return nil, explainStart(err)
	}
	e.write(fileHeader{
		Signature: [4]byte([]byte("DKIF")), Length: uint16(binary.Size(fileHeader{})), Codec: [4]byte([]byte("RGBA")),
		Width: uint16(size.X), Height: uint16(size.Y), Rate: stampsASecond, Scale: 1,
	})
	return e, nil
}

func explainStart(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return verdict.Inconclusivef("video needs ffmpeg, which is not on the PATH. %s", howToGet)
	}
	return verdict.Inconclusivef("ffmpeg does not run: %w. %s", err, howToGet)
}

// Add shows frame from ms after the start. If ffmpeg has failed, Finish says so.
func (e *Encoder) Add(frame *image.NRGBA, ms float64) {
	e.write(frameHeader{Bytes: uint32(len(frame.Pix)), Stamp: uint64(math.Round(ms * stampsASecond / 1000))})
	if e.broken == nil {
		_, e.broken = e.input.Write(frame.Pix)
	}
}

func (e *Encoder) write(header any) {
	if e.broken == nil {
		e.broken = binary.Write(e.input, binary.LittleEndian, header)
	}
}

// Finish waits until the file is whole.
func (e *Encoder) Finish() error {
	// ffmpeg ends with status 0 if only its last write fails, as on a full disk. It prints nothing but errors.
	if err := errors.Join(e.broken, e.input.Close(), child.Wait(e.command)); err != nil || e.complaint.Len() > 0 {
		return verdict.Inconclusivef("ffmpeg could not write the video (%s). Try framestep doctor. It printed:\n%s",
			e.command.ProcessState, bytes.TrimSpace(e.complaint.Bytes()))
	}
	return nil
}

// Probe gives the version and path of an ffmpeg that can encode VP9.
func Probe(ctx context.Context) (string, error) {
	command := exec.CommandContext(ctx, "ffmpeg", "-encoders")
	printed, err := command.CombinedOutput()
	if err != nil {
		return "", explainStart(err)
	}
	if !bytes.Contains(printed, []byte(encoder)) {
		return "", verdict.Inconclusivef("%s lacks the encoder %s. %s", command.Path, encoder, howToGet)
	}
	version, _, _ := strings.Cut(string(printed), " Copyright")
	return version + " at " + command.Path, nil
}
