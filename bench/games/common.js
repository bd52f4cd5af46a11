export const WIDTH = 640;
export const HEIGHT = 360;

/** What every driver reads. */
export const state = { frame: 0, score: 0, player: { x: WIDTH / 2, y: HEIGHT / 2 }, aim: { x: 0, y: 0 } };
window.state = state;

let seed = 1;

/** The games seed themselves and count frames, so that each does the same work under every tool. */
export function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

export function wrap(position, size) {
  return (position + size) % size;
}

/** Moves the player by the arrow keys and the aim by the mouse, and calls frame, once an animation frame. */
export function run(frame) {
  const keys = new Set();
  addEventListener("keydown", (event) => keys.add(event.code));
  addEventListener("keyup", (event) => keys.delete(event.code));
  addEventListener("pointermove", (event) => {
    state.aim = { x: event.clientX, y: event.clientY };
  });
  const direction = (less, more) => Number(keys.has(more)) - Number(keys.has(less));

  requestAnimationFrame(function loop() {
    state.frame += 1;
    state.player.x = wrap(state.player.x + 3 * direction("ArrowLeft", "ArrowRight"), WIDTH);
    state.player.y = wrap(state.player.y + 3 * direction("ArrowUp", "ArrowDown"), HEIGHT);
    frame();
    requestAnimationFrame(loop);
  });
}
