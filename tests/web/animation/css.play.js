// Log lines start with their tick. At 60 Hz, 100 ms is 6 ticks, and the box grows by 10 px in each.
import { expect, open, test } from "framestep";
import { dawdle } from "../blank/blank.js";
import { expectSteady } from "./steady.js";

const state = () => ({ log, width: widthOf(box), intro: intro.title });
const start = () => open(".", { state, width: 200, height: 100 });

test("an animation in the markup starts at tick 0, however long the page took to load", () => {
  const game = start();
  dawdle(game);
  expect(game.eval(() => widthOf(intro))).toBe(0);
  game.step(5);
  expect(game.state.intro).toBe("ended at 50");
});

test("while the page loads, only a reading of style or the load event lets a transition start", () => {
  const game = open("loading.html", { root: "..", state: () => ({ ended }) });
  game.step(10);
  expect(game.state.ended.sort()).toEqual(["afterLoad", "afterReading"]);
});

test("keyframes wait out their delay, repeat and end", () => {
  const game = start();
  game.eval(() => box.classList.add("grows"));
  expect(game.eval(() => box.getAnimations().map((each) => each.animationName))).toEqual(["grow"]);
  game.step(9);
  expect(game.state.width).toBe(30);
  game.step(40);
  expect(game.state.log).toEqual([
    "6 animationstart 0.00",
    "18 animationiteration 0.20",
    "30 animationend 0.40",
  ]);
  expect(game.eval(() => box.getAnimations().length)).toBe(0);
});

test("style pauses, resumes, shortens and cancels an animation", () => {
  const game = start();
  game.eval(() => box.classList.add("grows"));
  game.step(9);
  game.eval(() => box.classList.add("paused"));
  game.step(10);
  expect(game.state.width).toBe(30);
  game.eval(() => box.classList.remove("paused"));
  game.step(2);
  expect(game.state.width).toBe(50);
  game.eval(() => box.style.setProperty("animation-duration", "100ms"));
  game.step(2);
  game.eval(() => box.setAttribute("hidden", ""));
  game.step(20);
  expect(game.state.log).toEqual([
    "6 animationstart 0.00",
    "22 animationiteration 0.10",
    "24 animationcancel 0.12",
  ]);
});

test("a transition that is turned back takes as long as it has run", () => {
  const game = start();
  game.eval(() => box.classList.add("slides"));
  game.eval(() => box.style.setProperty("width", "120px"));
  game.step(6);
  expect(game.state.width).toBe(60);
  game.eval(() => box.style.setProperty("width", "0"));
  game.step(10);
  expect(game.state.log).toEqual([
    "1 transitionrun 0.00",
    "1 transitionstart 0.00",
    "7 transitioncancel 0.10",
    "7 transitionrun 0.00",
    "7 transitionstart 0.00",
    "12 transitionend 0.10",
  ]);
});

test("a transition shorter than a real frame still ends, on the tick after the key", () => {
  const game = start();
  game.eval(() => {
    box.style.transition = "width 0.01ms";
    addEventListener("keydown", () => box.style.setProperty("width", `${log.length + 1}px`));
  });
  for (let press = 0; press < 20; press++) {
    game.tap("Space");
    game.step();
  }
  expect(game.state.log.filter((line) => line.includes("end"))).toHaveLength(20);
});

test("pseudo-elements, closed shadow roots and frames are on game time", () => {
  const game = start();
  game.eval(() => {
    const markup = `${document.querySelector("style").outerHTML}<div class="grows"></div>`;
    const root = intro.attachShadow({ mode: "closed" });
    root.innerHTML = markup;
    const frame = document.body.appendChild(document.createElement("iframe")).contentDocument;
    frame.body.innerHTML = markup;
    globalThis.others = [root.lastChild, frame.body.lastChild];
    for (const other of others) listen(other);
    box.classList.add("marked");
  });
  game.step(9);
  game.pixel(0, 0);
  expect(game.eval(() => others.map(widthOf))).toEqual([30, 30]);
  expect(game.eval(() => Math.round(parseFloat(getComputedStyle(box, "::after").width)))).toBe(90);
  game.step(3);
  expect(game.state.log).toEqual([
    "1 animationstart::after 0.00",
    "6 animationstart 0.00",
    "6 animationstart 0.00",
    "12 animationend::after 0.20",
  ]);
});

test("a prefixed listener is called only where there is no standard one", () => {
  const game = start();
  game.eval(() => {
    box.addEventListener("webkitAnimationEnd", () => note("box, prefixed"));
    document.body.addEventListener("webkitAnimationEnd", (event) => event.target === box && note(event.type));
    box.classList.add("grows");
  });
  game.step(31);
  expect(game.state.log.slice(2)).toEqual(["30 animationend 0.40", "30 webkitAnimationEnd"]);
});

test("an animation that takes no time is an escape", () => {
  const game = start();
  game.eval(() => box.style.setProperty("animation", "grow 0s"));
  for (let frame = 0; frame < 3; frame++) {
    game.step();
    game.pixel(0, 0);
  }
  expect(game.state.log.filter((line) => line.includes("animationend"))).toHaveLength(1);
  expect(game.events("escape")).toMatchObject([{ name: "CSS animation" }]);
});

test("settle waits for an animation that ends", () => {
  const game = start();
  game.eval(() => box.style.setProperty("animation", "grow 1s 1s"));
  game.settle();
  expect(game.state.log).toContain("120 animationend 1.00");
});

test("a crowd of animations is in place for the game's readings, the mouse and pictures", () => {
  const [game, eager] = ["observed", "all"].map((draw) =>
    open(".", { state, width: 200, height: 300, draw }),
  );
  for (const each of [game, eager]) {
    each.eval(() => {
      const crowd = Array.from({ length: 20 }, () => box.appendChild(document.createElement("div")));
      for (const member of crowd) member.style.animation = "grow 200ms linear infinite";
      crowd[0].onmousedown = () => note("hit");
      setTimeout(() => note(crowd[0].offsetWidth), 60);
    });
    each.step(9);
    each.click(90, 22);
    each.step(2);
  }
  expect(game.state.log.filter((line) => !line.includes("animation"))).toEqual(["4 30", "9 hit"]);
  expect(game.shot().hash).toBe(eager.shot().hash);
});

test("a crowd of transitions that keep being turned is where it would be if each tick were drawn", () => {
  const [lagging, eager] = ["observed", "all"].map((draw) => {
    const game = open(".", { state: () => [...box.children].map(widthOf), draw });
    game.eval(() => {
      box.innerHTML = '<div class="slides"></div>'.repeat(20);
      const turn = () =>
        box.children[Math.floor(Math.random() * 20)].style.setProperty("width", `${Math.random() * 900}px`);
      setInterval(turn, 7);
    });
    game.step(40);
    return game.state;
  });
  expect(lagging).toEqual(eager);
  expect(new Set(lagging).size).toBeGreaterThan(10);
});

test("pictures and delays change nothing", () => {
  expectSteady(() => {
    const game = start();
    game.eval(() => {
      box.className = "slides marked";
      setInterval(() => box.style.setProperty("width", `${Math.random() * 150}px`), 70);
      setTimeout(() => intro.style.setProperty("animation", "grow 130ms infinite alternate"), 100);
    });
    return game;
  }, 30);
});
