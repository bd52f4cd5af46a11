// A lift that rises one floor a tick. ../engine is the same game.

const TOP = 9;
const lift = { frames: 0, floor: 0, goal: 0, isOpen: false, label: "up" };
const panel = { x: 10, y: 10, width: 100, height: 30 };
const badge = { x: 20, y: 15, width: 20, height: 20 };
const context = document.querySelector("canvas").getContext("2d");

const nextFrame = () => new Promise(requestAnimationFrame);

requestAnimationFrame(function frame() {
  lift.frames++;
  lift.floor += Math.sign(lift.goal - lift.floor);
  context.clearRect(0, 0, 320, 180);
  context.font = "16px monospace";
  context.fillText(lift.label, 14, 30);
  requestAnimationFrame(frame);
});

async function ride(floor) {
  lift.goal = floor;
  while (lift.floor !== floor) await nextFrame();
  return floor;
}

window.framestep?.expose({
  state: () => lift,
  size: [320, 180],
  regions: { panel, badge },
  verbs: {
    ride,
    call(floor) {
      lift.goal = floor;
    },
    relabel(label, badgeX = 20) {
      lift.label = label;
      badge.x = badgeX;
    },
    door: {
      open() {
        lift.isOpen = true;
      },
    },
  },
  help: { ride: "goes to a floor, and ends there. It takes a tick for each.", penthouse: "at the top" },
  scenarios: {
    penthouse: () => ride(TOP),
    lobby() {
      Object.assign(lift, { floor: 0, goal: 0 });
    },
  },
  checks: {
    inShaft: () => ({ passed: lift.floor <= TOP, reason: `floor ${lift.floor}` }),
    isClosed() {
      if (lift.isOpen) throw new Error("the door is open");
    },
    isAt: (floor) => lift.floor === floor || `it is at ${lift.floor}`,
  },
  summary: () => `floor ${lift.floor}`,
  status: () => ({ goal: lift.goal }),
  ready: () => lift.frames >= 2,
  settled: () => lift.floor === lift.goal,
  save: () => JSON.stringify(lift),
  load(saved) {
    Object.assign(lift, JSON.parse(saved));
    if (lift.floor > TOP) throw new Error("no such floor");
  },
});
