/**
 * Runs in the page before the game. It defines runFrames(count), which empties every call that a frame makes
 * to draw or to set up a draw, and then calls the game's loop directly. No tool can step the game faster.
 */
export function runWithoutDrawing() {
  const drawing =
    /^(draw|clear|fill|stroke|begin|arc|save|restore|translate|rotate|uniform|bind|use|enable|disable|viewport)/;
  let pending;
  window.requestAnimationFrame = (callback) => {
    pending = callback;
  };

  function emptyDrawCalls() {
    for (const { prototype } of [CanvasRenderingContext2D, WebGL2RenderingContext]) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        if (typeof value === "function" && drawing.test(name)) {
          prototype[name] = () => {};
        }
      }
    }
  }

  let frame = 0;
  window.runFrames = (count) => {
    for (let index = 0; index < count; index++) {
      pending((++frame * 1000) / 60);
      // The first frame is real, since it is where a game builds its buffers and shaders.
      if (frame === 1) {
        emptyDrawCalls();
      }
    }
  };
}
