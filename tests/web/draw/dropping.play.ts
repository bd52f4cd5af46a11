// Frames that nobody sees are dropped. Each frame here takes so long to draw that, were they all drawn,
// the test would run for many minutes or pass the limit on one tick's time.
import { expect, test } from "framestep";
import { GREEN, openBlank } from "./blank";

const TICKS = 3000;

test.each([
  ["clearRect", "pen.clearRect(0, 0, 1000, 1000)"],
  ["a scaled opaque fill", "pen.scale(8, 8); pen.fillRect(0, 0, 125, 125); pen.resetTransform()"],
  ["an opaque gradient", "pen.fillStyle = sky; pen.fillRect(0, 0, 1000, 1000)"],
  ["setting the width", "pen.canvas.width = pen.canvas.width"],
  ["an opaque picture", "pen.drawImage(backdrop, 0, 0, 1000, 1000)"],
])("a 2D back buffer that is cleared by %s", (_name, clear) => {
  const game = openBlank(() => {});
  game.eval(`{
    const pen = new OffscreenCanvas(1000, 1000).getContext("2d");
    const front = canvas.getContext("2d");
    const backdrop = swatch("blue");
    const sky = pen.createLinearGradient(0, 0, 0, 1000);
    sky.addColorStop(0, "blue");
    everyTick((tick) => {
      ${clear};
      pen.filter = "blur(30px)";
      for (let count = 0; count < 5; count++) pen.fillRect(1, 1, 998, 998);
      pen.filter = "none";
      pen.fillStyle = tick === ${TICKS} ? "lime" : "red";
      pen.fillRect(0, 0, 500, 500);
      front.clearRect(0, 0, 40, 40);
      front.drawImage(pen.canvas, 0, 0, 40, 40);
    });
  }`);
  game.step(TICKS);
  expect(game.pixel(5, 5)).toEqual(GREEN);
});

test("a WebGL render target that is cleared in each frame", () => {
  const game = openBlank(() => {
    const gl = canvas.getContext("webgl2");
    const slow = useShader(
      gl,
      "float x = gl_FragCoord.x; for (int i = 0; i < 100; i++) x = sin(x); color = vec4(0, 1, 0, 2.0 + x);",
    );
    const copy = useShader(gl, "color = texelFetch(image, ivec2(0), 0);");
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 500, 500);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, 500, 500);
    everyTick(() => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.useProgram(slow);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.useProgram(copy);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  });
  game.step(TICKS);
  expect(game.pixel(5, 5)).toEqual(GREEN);
});
