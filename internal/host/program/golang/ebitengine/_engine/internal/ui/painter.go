package ui

import (
	"errors"
	"image"
	"time"

	"example.com/framestep/internal/goagent/backlog"
	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/verdict"
	"github.com/hajimehoshi/ebiten/v2/internal/glfw"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// eventInterval is how often a window that is seen hears from the system, which takes it for hung otherwise.
const eventInterval = 50 * time.Millisecond

// painter draws with the engine's real driver, on the main thread. It opens a window when it is first needed.
type painter struct {
	options   *RunOptions
	shownSize image.Point // of the window, if it is to be seen
	jobs      chan func()
	done      chan struct{}
	events    <-chan time.Time

	driver   graphicsdriver.Graphics
	images   map[*putOffImage]graphicsdriver.Image
	shaders  map[*putOffShader]graphicsdriver.Shader
	vertices []float32
	indices  []uint32
}

func newPainter(options *RunOptions) *painter {
	return &painter{
		options: options, jobs: make(chan func()), done: make(chan struct{}),
		images: map[*putOffImage]graphicsdriver.Image{}, shaders: map[*putOffShader]graphicsdriver.Shader{},
	}
}

func (p *painter) serve(stop <-chan struct{}) {
	for {
		select {
		case job := <-p.jobs:
			job()
			p.done <- struct{}{}
		case <-p.events:
			_ = glfw.PollEvents() // nobody waits for it
		case <-stop:
			return
		}
	}
}

// onMainThread keeps the caller's turn.
func (p *painter) onMainThread(job func()) {
	defer gametime.InGame(gametime.InGame(false))
	p.jobs <- job
	<-p.done
}

// paint draws strokes, and then fills parts with the pixels of read, if that is given.
func (p *painter) paint(strokes []*backlog.Stroke[work], read *putOffImage, parts []graphicsdriver.PixelsArgs) (err error) {
	p.onMainThread(func() {
		if p.driver == nil {
			err = p.open()
		}
		if err == nil {
			err = p.frame(strokes, read, parts)
		}
	})
	if err != nil {
		return verdict.Inconclusivef("cannot draw the game: %w. It needs OpenGL, Metal or DirectX (on Debian and Ubuntu: sudo apt install libgl1 libgl1-mesa-dri)", err)
	}
	return nil
}

// open makes a window for a second user interface, of which the game knows nothing.
func (p *painter) open() error {
	second := &UserInterface{mainThread: thread.NewNoopThread()}
	if err := second.init(); err != nil {
		return err
	}
	backend := maybeNewGLFWBackend(second)
	if backend == nil {
		return errors.New("there is no display")
	}
	second.desktopWindow.title.Store(theUI.desktopWindow.title.Load())
	if p.shownSize != (image.Point{}) {
		if err := second.ensureGLFWInit(); err != nil {
			return err
		}
		scale := second.getInitMonitor().DeviceScaleFactor()
		p.options.InitWindowWidthInDIP, p.options.InitWindowHeightInDIP = int(float64(p.shownSize.X)/scale), int(float64(p.shownSize.Y)/scale)
		second.desktopWindow.setInitWindowSizeInDIP(p.options.InitWindowWidthInDIP, p.options.InitWindowHeightInDIP)
	}
	if err := backend.initOnMainThread(p.options); err != nil {
		return err
	}
	p.driver = second.graphicsDriver
	p.driver.SetVsyncEnabled(false)
	if err := p.driver.Initialize(); err != nil || p.shownSize == (image.Point{}) {
		return err
	}
	p.events = time.Tick(eventInterval)
	return backend.window.Show()
}

func (p *painter) frame(strokes []*backlog.Stroke[work], read *putOffImage, parts []graphicsdriver.PixelsArgs) error {
	if err := errors.Join(p.driver.Begin(), p.setVertices(strokes)); err != nil {
		return err
	}
	mode, offset := graphicsdriver.FlushModeEndFrame, 0
	for _, stroke := range strokes {
		if err := p.draw(stroke, offset); err != nil {
			return err
		}
		if offset += len(stroke.Work.indices); stroke.Work.target.isWindow {
			mode = graphicsdriver.FlushModePresent
		}
	}
	if read != nil {
		source, err := p.image(read)
		if err != nil {
			return err
		}
		if err := source.ReadPixels(parts); err != nil {
			return err
		}
	}
	p.sweep()
	return p.driver.End(mode)
}

func (p *painter) setVertices(strokes []*backlog.Stroke[work]) error {
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
	for _, stroke := range strokes {
		first := uint32(len(p.vertices) / graphics.VertexFloatCount)
		p.vertices = append(p.vertices, stroke.Work.vertices...)
		for _, index := range stroke.Work.indices {
			p.indices = append(p.indices, first+index)
		}
	}
	if len(p.indices) == 0 {
		return nil
	}
	return p.driver.SetVertices(p.vertices, p.indices)
}

func (p *painter) draw(stroke *backlog.Stroke[work], offset int) error {
	w := &stroke.Work
	target, err := p.image(w.target)
	if err != nil {
		return err
	}
	if w.shader == nil {
		return target.WritePixels([]graphicsdriver.PixelsArgs{{Pixels: w.pixels, Region: stroke.Bounds}})
	}
	var sources [graphics.ShaderSrcImageCount]graphicsdriver.ImageID
	for i, source := range w.sources {
		if source == nil {
			continue
		}
		made, err := p.image(source)
		if err != nil {
			return err
		}
		sources[i] = made.ID()
	}
	if p.shaders[w.shader] == nil {
		if p.shaders[w.shader], err = p.driver.NewShader(w.shader.program); err != nil {
			return err
		}
	}
	// The driver remembers the slice of uniforms, to skip those that have not changed.
	return p.driver.DrawTriangles(target.ID(), sources, p.shaders[w.shader].ID(),
		[]graphicsdriver.DstRegion{{Region: stroke.Bounds, IndexCount: len(w.indices)}}, offset, w.blend, append([]uint32(nil), w.uniforms...))
}

func (p *painter) image(wanted *putOffImage) (made graphicsdriver.Image, err error) {
	switch {
	case p.images[wanted] != nil:
	case wanted.isWindow:
		p.images[wanted], err = p.driver.NewScreenFramebufferImage(wanted.size.X, wanted.size.Y)
	default:
		p.images[wanted], err = p.driver.NewImage(wanted.size.X, wanted.size.Y)
	}
	return p.images[wanted], err
}

func (p *painter) sweep() {
	for wanted, made := range p.images {
		if wanted.IsDisposed {
			made.Dispose()
			delete(p.images, wanted)
		}
	}
	for wanted, made := range p.shaders {
		if wanted.isDisposed {
			made.Dispose()
			delete(p.shaders, wanted)
		}
	}
}
