// Does a task of the benchmark as a test. The benchmark writes a play file that calls declareTask.

import { open, test } from "framestep";

function repeat(action) {
  return (game, count) => {
    for (let index = 0; index < count; index++) {
      action(game, index);
    }
  };
}

const works = {
  ticks: (game, count) => game.step(count),
  read: repeat((game) => {
    game.step();
    return game.state.player.x;
  }),
  key: repeat((game) => {
    game.hold("ArrowRight");
    game.step();
    game.release("ArrowRight");
  }),
  mouse: repeat((game, index) => {
    game.move(100 + (index % 400), 100);
    game.step();
  }),
  picture: repeat((game) => {
    game.step();
    game.shot();
  }),
  until: (game, count) => {
    const end = game.state.frame + count;
    game.until((state) => state.frame >= end, { within: count });
  },
  sample: (game, count) => game.sample(count, (state) => state.player.x),
};

function measure(game, task) {
  if (task.work === "start") {
    return { frames: game.state.frame, readAt: Date.now() };
  }
  works[task.work](game, task.warmUp);
  game.shot();

  const before = game.state.frame;
  const began = Date.now();
  works[task.work](game, task.count);
  game.shot();
  return { ms: Date.now() - began, frames: game.state.frame - before };
}

export function declareTask({ games, three, width, height, task }) {
  test(`${task.page} ${task.work}`, () => {
    const options = { width, height, routes: { "/three/": three }, state: () => window.state };
    console.log(JSON.stringify(measure(open(`${games}/${task.page}`, options), task)));
  });
}
