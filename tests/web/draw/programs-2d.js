import { addCanvas, below, between, chance, mixOf, pick, SIZE } from "./chance.js";

const place = () => between(-4, SIZE);
const box = () => [place(), place(), between(-8, SIZE), between(-8, SIZE)];
const opaque = () => `rgb(${below(256)}, ${below(256)}, ${below(256)})`;
const color = () => pick(opaque(), opaque(), `hsla(${below(360)}, 80%, 50%, 0.4)`, "not a colour", "#0f08");

const STYLES = {
  globalAlpha: () => pick(1, 1, 0.5, 7),
  globalCompositeOperation: () =>
    pick("source-over", "source-over", "copy", "lighter", "xor", "destination-in", "?"),
  filter: () => pick("none", "none", "none", "blur(1px)", "opacity(0.5)"),
  shadowColor: color,
  shadowOffsetX: () => below(4),
  lineWidth: () => between(-1, 4),
  font: () => pick("9px serif", "bold 14px monospace", "1.5em serif", "nonsense"),
  textAlign: () => pick("left", "center"),
  imageSmoothingEnabled: () => chance(0.5),
};

/** Gives the frame function of a program that draws on three canvases and passes what it reads to `note`. */
export function program2D(note) {
  const canvases = [addCanvas(), addCanvas(), new OffscreenCanvas(SIZE, SIZE)];
  const pens = canvases.map((canvas) => canvas.getContext("2d", { alpha: chance(0.8) }));
  let pen = pens[0];
  const path = new Path2D();
  let gradient = pen.createLinearGradient(0, 0, SIZE, SIZE);
  let pattern = pen.createPattern(canvases[1], "repeat");
  const pixels = pen.createImageData(pick(8, SIZE), SIZE);

  function cover() {
    if (chance(0.7)) {
      pen.resetTransform();
      pen.globalAlpha = 1;
      pen.globalCompositeOperation = "source-over";
    }
    const size = pick(SIZE, SIZE, SIZE, SIZE - 0.5, 2 * SIZE);
    pen.fillStyle = pick(opaque(), color(), gradient);
    pick(
      () => pen.clearRect(0, 0, size, size),
      () => pen.fillRect(0, 0, size, size),
      () => pen.drawImage(pick(...canvases), 0, 0, size, size),
    )();
  }

  function setStyle() {
    const name = pick(...Object.keys(STYLES));
    pen[name] = STYLES[name]();
    note(pen[name]);
  }

  function drawBitmap() {
    const bitmap = canvases[2].transferToImageBitmap();
    pen.drawImage(bitmap, place(), place());
    bitmap.close();
  }

  function renewGradient() {
    gradient = pick(
      pen.createLinearGradient(...box()),
      pen.createRadialGradient(8, 8, 2, place(), place(), 12),
    );
    gradient.addColorStop(0, opaque());
  }

  const act = mixOf([
    [8, () => (pen = pick(...pens))],
    [8, cover],
    [6, setStyle],
    [6, () => (pen[pick("fillStyle", "strokeStyle")] = pick(color(), color(), gradient, pattern))],
    [6, () => pen[pick("fillRect", "strokeRect", "clearRect")](...box())],
    [3, () => pen.save()],
    [5, () => pen.restore()],
    [2, () => pen.translate(between(-4, 4), between(-4, 4))],
    [2, () => pen.rotate(between(-1, 1))],
    [2, () => pen.scale(pick(2, -1, 0.7), pick(1, 2, 0))],
    [3, () => pen.beginPath()],
    [3, () => pen.lineTo(place(), place())],
    [2, () => pen.arc(place(), place(), between(0, 12), 0, between(0, 7), chance(0.5))],
    [2, () => pen.roundRect(...box(), pick(3, [1, 5]))],
    [4, () => pen[pick("fill", "stroke")](...pick([], [], [path]))],
    [2, () => pen.fillText("Ab", place(), place())],
    [4, () => pen.drawImage(pick(...canvases), ...pick([0, 0], box(), [...box(), ...box()]))],
    [1, () => pen.clip(...pick([], [path, "evenodd"]))],
    [1, () => path.rect(...box())],
    [1, () => pen.setLineDash(pick([], [2, 1]))],
    [1, renewGradient],
    [1, () => gradient.addColorStop(Math.random(), pick(opaque(), "transparent"))],
    [1, () => (pattern = pen.createPattern(pick(...canvases), "repeat"))],
    [1, () => pattern.setTransform({ e: place() })],
    [1, () => pen.putImageData(pixels, 0, 0)],
    [1, () => pixels.data.fill(below(256), below(400))],
    [1, () => (pen.canvas.width = pick(SIZE, SIZE, SIZE - 3))],
    [1, () => canvases[1].setAttribute("height", pick(SIZE, SIZE - 3))],
    [1, () => pen.reset()],
    [1, drawBitmap],
    [1, () => chance(0.3) && note(pen.getImageData(0, 0, SIZE, SIZE).data)],
    [1, () => chance(0.2) && note(canvases[1].toDataURL())],
    [1, () => note([pen.getTransform(), pen.isPointInPath(9, 9), pen.measureText("Ab").width])],
  ]);
  return () => {
    for (let count = below(14); count > 0; count--) act();
  };
}
