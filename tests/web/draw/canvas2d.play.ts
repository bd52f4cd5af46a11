import { expect, test } from "framestep";
import { GREEN, openBlank, RED, WHITE } from "./blank";

test("getters and errors are those of a browser", () => {
  const game = openBlank(() => {});
  const seen = game.eval(() => {
    const pen = canvas.getContext("2d");
    const errorOf = (action) => {
      try {
        action();
      } catch (error) {
        return error.name;
      }
    };
    pen.fillStyle = "red";
    pen.fillStyle = "no colour";
    pen.font = "bold 12px  Serif";
    pen.font = "no font";
    pen.lineWidth = -1;
    pen.setLineDash([1]);
    pen.translate(3, 4);
    pen.save();
    pen.scale(2, 2);
    pen.restore();
    return [
      [pen.fillStyle, pen.font, pen.lineWidth, pen.direction, pen.getLineDash(), `${pen.getTransform()}`],
      [() => pen.arc(0, 0, -1, 0, 1), () => pen.fillRect(0), () => pen.drawImage(null, 0, 0)].map(errorOf),
      [() => pen.fill("odd"), () => pen.roundRect(0, 0, 1, 1, -1)].map(errorOf),
    ];
  });
  expect(seen).toEqual([
    ["#ff0000", "bold 12px serif", 1, "inherit", [1, 1], "matrix(1, 0, 0, 1, 3, 4)"],
    ["IndexSizeError", "TypeError", "TypeError"],
    ["TypeError", "RangeError"],
  ]);
});

test("an image shows what it held when it was drawn", () => {
  const game = openBlank(() => {
    const image = new Image();
    image.addEventListener("load", () => canvas.getContext("2d").drawImage(image, 0, 0), { once: true });
    image.addEventListener("load", () => image.setAttribute("src", swatch("red").toDataURL()), {
      once: true,
    });
    image.src = swatch("lime").toDataURL();
  });
  game.step(5);
  expect(game.pixel(5, 5)).toEqual(GREEN);
});

test("a canvas of another frame is drawn before it is read", () => {
  const game = openBlank(() => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.hidden = true;
    frame.onload = () => canvas.getContext("2d").drawImage(frame.contentWindow.swatch("red"), 0, 0);
    frame.src = "blank.html";
  });
  game.step(5);
  expect(game.pixel(5, 5)).toEqual(RED);
});

test("a game that wraps a method sees each of its own calls once", () => {
  const game = openBlank(() => {
    const { fillRect } = CanvasRenderingContext2D.prototype;
    window.calls = 0;
    CanvasRenderingContext2D.prototype.fillRect = function (...args) {
      calls++;
      fillRect.apply(this, args);
    };
    canvas.getContext("2d").fillRect(0, 0, 10, 10);
  });
  expect([game.pixel(5, 5), game.pixel(15, 5)]).toEqual([[0, 0, 0, 255], WHITE]);
  expect(game.eval("calls")).toBe(1);
});

test.each(["observed", "all"])("draws() lists the last frame that drew, under %s", (mode) => {
  const game = openBlank(() => {
    const pen = canvas.getContext("2d");
    everyTick((tick) => {
      if (tick > 3) return;
      canvas.width = 40;
      pen.translate(5, 5);
      pen.fillStyle = "rgba(255, 128, 0, 0.5)";
      pen.arc(tick, 2, 3, 0, 6);
      pen.fill();
      pen.fillText("hi", 1, 2);
    });
  }, mode);
  game.step(5);
  const shared = { color: "#ff8000", alpha: 0.5, font: null, layer: "stage" };
  expect(game.draws()).toEqual([
    { ...shared, op: "arc", args: [3, 2, 3, 0, 6] },
    { ...shared, op: "fill", args: [] },
    { ...shared, op: "fillText", args: ["hi", 1, 2], font: "10px sans-serif" },
  ]);
});

test("a canvas without alpha is black before anything is drawn on it", () => {
  const game = openBlank(() => {
    const source = new OffscreenCanvas(40, 40).getContext("2d", { alpha: false });
    canvas.getContext("2d").drawImage(source.canvas, 0, 0);
  });
  expect(game.pixel(5, 5)).toEqual([0, 0, 0, 255]);
});

test("a change to a gradient reaches only later calls", () => {
  const game = openBlank(() => {
    const pen = canvas.getContext("2d");
    const gradient = pen.createLinearGradient(0, 0, 0, 1);
    gradient.addColorStop(0, "red");
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 20, 40);
    gradient.addColorStop(1, "lime");
    pen.fillRect(20, 0, 20, 40);
  });
  expect([game.pixel(5, 20), game.pixel(25, 20)]).toEqual([RED, GREEN]);
});

test("a canvas without alpha stays opaque", () => {
  const game = openBlank(() => {
    window.pen = canvas.getContext("2d", { alpha: false });
    pen.putImageData(new ImageData(40, 40), 0, 0);
  });
  expect(game.pixel(5, 5)).toEqual([0, 0, 0, 255]);
  expect(game.eval("pen.getContextAttributes().alpha")).toBe(false);
});

test("a gradient leaves no dithering behind for the paints after it", () => {
  const [observed, all] = ["observed", "all"].map((mode) => {
    const game = openBlank(() => {
      const pen = canvas.getContext("2d");
      const gradient = pen.createLinearGradient(0, 0, 40, 40);
      gradient.addColorStop(0, "transparent");
      const paints = [gradient, pen.createPattern(swatch("rgb(140, 227, 137)"), "repeat")];
      everyTick((tick) => {
        pen.fillStyle = paints[tick - 1];
        pen.beginPath();
        pen.arc(20, 20, 17.3, 0, 7);
        pen.fill();
      });
    }, mode);
    game.step(2);
    return game.eval("canvas.toDataURL()");
  });
  expect(observed).toBe(all);
});

test("a canvas without alpha shows the colours of pixels that are put on it with none", () => {
  const game = openBlank(() => {
    const pixels = new ImageData(Uint8ClampedArray.of(255, 0, 0, 0), 1);
    canvas.getContext("2d", { alpha: false }).putImageData(pixels, 5, 5);
  });
  expect(game.pixel(5, 5)).toEqual(RED);
});

test("an SVG without a size does not count as covering the canvas", () => {
  const game = openBlank(async () => {
    const pen = canvas.getContext("2d");
    const image = new Image();
    const shape = '<rect width="2" height="1" fill="red"/>';
    image.src = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">${shape}</svg>`;
    await image.decode();
    pen.drawImage(swatch("lime"), 0, 0);
    pen.drawImage(image, 0, 0);
  });
  expect([game.pixel(5, 15), game.pixel(5, 35)]).toEqual([RED, GREEN]);
});

test("setting the font sets its stretch and capitals", () => {
  const game = openBlank(() => {});
  const seen = game.eval(() => {
    const pen = canvas.getContext("2d");
    pen.fontStretch = "condensed";
    pen.font = "small-caps 20px serif";
    return [pen.fontStretch, pen.fontVariantCaps];
  });
  expect(seen).toEqual(["normal", "small-caps"]);
});
