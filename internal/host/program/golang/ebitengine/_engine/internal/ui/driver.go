package ui

import (
	"image"
	"slices"

	"example.com/framestep/internal/goagent/backlog"
	"github.com/hajimehoshi/ebiten/v2/internal/color"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// putOffDriver is a graphics driver that draws only when pixels are read, and only what still shows.
// Nothing above it can tell.
type putOffDriver struct {
	painter  *painter
	drawsAll bool
	err      error // why the painter cannot work

	strokes  backlog.List[work]
	images   map[graphicsdriver.ImageID]*putOffImage
	shaders  map[graphicsdriver.ShaderID]*putOffShader
	lastID   int
	vertices []float32
	indices  []uint32
}

// work is triangles, or without a shader the pixels of the stroke's bounds.
type work struct {
	target   *putOffImage
	sources  [graphics.ShaderSrcImageCount]*putOffImage
	shader   *putOffShader
	blend    graphicsdriver.Blend
	vertices []float32
	indices  []uint32
	uniforms []uint32
	pixels   []byte
}

type putOffImage struct {
	backlog.Surface
	driver   *putOffDriver
	id       graphicsdriver.ImageID
	size     image.Point
	isWindow bool
}

type putOffShader struct {
	driver               *putOffDriver
	id                   graphicsdriver.ShaderID
	program              *shaderir.Program
	discards, isDisposed bool
}

func (d *putOffDriver) ColorSpace() color.ColorSpace { return color.ColorSpaceSRGB }
func (d *putOffDriver) Begin() error                 { return nil }
func (d *putOffDriver) SetTransparent(bool)          {}
func (d *putOffDriver) SetVsyncEnabled(bool)         {}
func (d *putOffDriver) NeedsClearingScreen() bool    { return true }
func (d *putOffDriver) MaxImageSize() int            { return 16384 }

func (d *putOffDriver) Initialize() error {
	d.images, d.shaders = map[graphicsdriver.ImageID]*putOffImage{}, map[graphicsdriver.ShaderID]*putOffShader{}
	return nil
}

func (d *putOffDriver) End(mode graphicsdriver.FlushMode) error {
	if mode != graphicsdriver.FlushModeIntermediate && (d.strokes.EndFrame() || d.drawsAll) {
		d.paint(nil, nil)
	}
	return nil
}

// paint keeps its error, since the engine takes one from a driver as final.
func (d *putOffDriver) paint(read *putOffImage, parts []graphicsdriver.PixelsArgs) {
	if strokes := d.strokes.Take(); d.err == nil {
		d.err = d.painter.paint(strokes, read, parts)
	}
}

func (d *putOffDriver) NewImage(width, height int) (graphicsdriver.Image, error) {
	d.lastID++
	made := &putOffImage{driver: d, id: graphicsdriver.ImageID(d.lastID), size: image.Pt(width, height)}
	d.images[made.id] = made
	return made, nil
}

func (d *putOffDriver) NewScreenFramebufferImage(width, height int) (graphicsdriver.Image, error) {
	made, err := d.NewImage(width, height)
	made.(*putOffImage).isWindow = true
	return made, err
}

func (i *putOffImage) ID() graphicsdriver.ImageID { return i.id }

func (i *putOffImage) Dispose() {
	i.IsDisposed = true
	delete(i.driver.images, i.id)
}

func (i *putOffImage) ReadPixels(parts []graphicsdriver.PixelsArgs) error {
	i.driver.paint(i, parts)
	return nil
}

func (i *putOffImage) WritePixels(parts []graphicsdriver.PixelsArgs) error {
	for _, part := range parts {
		stroke := i.driver.strokes.Add(len(part.Pixels))
		stroke.Target, stroke.Bounds, stroke.Overwrites = &i.Surface, part.Region, true
		stroke.Work = work{target: i, pixels: append(stroke.Work.pixels[:0], part.Pixels...)}
	}
	return nil
}

func (d *putOffDriver) NewShader(program *shaderir.Program) (graphicsdriver.Shader, error) {
	d.lastID++
	made := &putOffShader{driver: d, id: graphicsdriver.ShaderID(d.lastID), program: program}
	made.discards = hasDiscard(program.FragmentFunc.Block) || slices.ContainsFunc(program.Funcs, func(f shaderir.Func) bool { return hasDiscard(f.Block) })
	d.shaders[made.id] = made
	return made, nil
}

func hasDiscard(block *shaderir.Block) bool {
	return block != nil && slices.ContainsFunc(block.Stmts, func(statement shaderir.Stmt) bool {
		return statement.Type == shaderir.Discard || slices.ContainsFunc(statement.Blocks, hasDiscard)
	})
}

func (s *putOffShader) ID() graphicsdriver.ShaderID { return s.id }

func (s *putOffShader) Dispose() {
	s.isDisposed = true
	delete(s.driver.shaders, s.id)
}

func (d *putOffDriver) SetVertices(vertices []float32, indices []uint32) error {
	d.vertices, d.indices = vertices, indices
	return nil
}

func (d *putOffDriver) DrawTriangles(target graphicsdriver.ImageID, sources [graphics.ShaderSrcImageCount]graphicsdriver.ImageID,
	shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, offset int, blend graphicsdriver.Blend, uniforms []uint32,
) error {
	for _, region := range regions {
		indices := d.indices[offset:][:region.IndexCount]
		if offset += region.IndexCount; len(indices) == 0 {
			continue
		}
		first, last := slices.Min(indices), slices.Max(indices)
		vertices := d.vertices[int(first)*graphics.VertexFloatCount : int(last+1)*graphics.VertexFloatCount]
		stroke := d.strokes.Add(4 * (len(vertices) + len(indices) + len(uniforms)))
		w := &stroke.Work
		*w = work{
			target: d.images[target], shader: d.shaders[shader], blend: blend,
			vertices: append(w.vertices[:0], vertices...), indices: append(w.indices[:0], indices...), uniforms: append(w.uniforms[:0], uniforms...),
		}
		for i := range w.indices {
			w.indices[i] -= first
		}
		for i, source := range sources {
			if source != graphicsdriver.InvalidImageID {
				w.sources[i] = d.images[source]
				stroke.Sources = append(stroke.Sources, &w.sources[i].Surface)
			}
		}
		stroke.Target, stroke.Bounds, stroke.Overwrites = &w.target.Surface, region.Region, w.overwrites(region.Region)
	}
	return nil
}

// overwrites tells whether one of the quads leaves nothing of what was in area.
func (w *work) overwrites(area image.Rectangle) bool {
	if w.blend != graphicsdriver.BlendCopy && w.blend != graphicsdriver.BlendClear || w.shader.discards {
		return false
	}
	for quad := range slices.Chunk(w.indices, 6) {
		if len(quad) < 6 || quad[3] != quad[1] || quad[4] != quad[2] {
			return false
		}
		corner := func(i int) (x, y float32) {
			vertex := w.vertices[int(quad[i])*graphics.VertexFloatCount:]
			return vertex[0], vertex[1]
		}
		left, top := corner(0)
		right, top2 := corner(1)
		left2, bottom := corner(2)
		right2, bottom2 := corner(5)
		if left == left2 && top == top2 && right == right2 && bottom == bottom2 &&
			left <= float32(area.Min.X) && top <= float32(area.Min.Y) && right >= float32(area.Max.X) && bottom >= float32(area.Max.Y) {
			return true
		}
	}
	return false
}
