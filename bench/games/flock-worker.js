addEventListener("message", ({ data: { birds, goal } }) => {
  for (let bird = 0; bird < birds.length; bird += 4) {
    let pushX = (goal.x - birds[bird]) / 2000;
    let pushY = (goal.y - birds[bird + 1]) / 2000;
    for (let other = 0; other < birds.length; other += 4) {
      const apartX = birds[bird] - birds[other];
      const apartY = birds[bird + 1] - birds[other + 1];
      if (apartX * apartX + apartY * apartY < 400) {
        pushX += apartX / 100;
        pushY += apartY / 100;
      }
    }
    birds[bird + 2] = 0.99 * birds[bird + 2] + pushX;
    birds[bird + 3] = 0.99 * birds[bird + 3] + pushY;
    birds[bird] += birds[bird + 2];
    birds[bird + 1] += birds[bird + 3];
  }
  postMessage(birds, [birds.buffer]);
});
