(() => {
  class Enemy {
    constructor(id) {
      this.id = id;
    }
  }
  class Boss extends Enemy {}

  /** Loops as libraries write them: none closes over the game. */
  const loops = {
    frame(update) {
      requestAnimationFrame(function loop() {
        update();
        requestAnimationFrame(loop);
      });
    },
    renewed(update) {
      const loop = () => {
        update();
        requestAnimationFrame(() => loop());
      };
      requestAnimationFrame(() => loop());
    },
    bound(update) {
      const runner = {
        update,
        loop() {
          this.update();
          requestAnimationFrame(this.loop.bind(this));
        },
      };
      requestAnimationFrame(runner.loop.bind(runner));
    },
    interval: (update) => setInterval(update, 1000 / 60),
    timeout(update) {
      setTimeout(function loop() {
        update();
        setTimeout(loop, 16);
      }, 16);
    },
    listener: (update) => addEventListener("keydown", update),
  };

  function start() {
    let count = 0;
    let roll = 0;
    const enemies = [new Enemy(3), new Boss(1), new Enemy(2)];
    loops[new URLSearchParams(location.search).get("loop")](() => {
      count++;
      roll = Math.random();
      enemies.push(new Enemy(-1));
      enemies.pop();
      window.seen = { count, roll };
    });
  }
  start();
})();
