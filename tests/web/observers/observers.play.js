// Log lines start with their tick.
import { expect, open, test } from "framestep";
import { expectSteady } from "../animation/steady.js";

const start = (options) => open(".", { state: () => ({ log }), width: 200, height: 200, ...options });

/** Makes each change and lets a real frame and two ticks pass. */
function play(game, changes) {
  for (const change of changes) {
    game.eval(`void (${change})`);
    game.pixel(0, 0);
    game.step(2);
  }
  return game.state.log;
}

test("ResizeObserver tells the first size and each change, after the frame callbacks", () => {
  const changes = [
    "observeSize(), requestAnimationFrame(() => note('frame'))",
    "box.style.width = '10.5px'",
    "box.style.translate = '5px'",
    "box.hidden = true",
  ];
  expect(play(start({ dpr: 2 }), changes)).toEqual([
    "1 frame",
    "1 100x20.5 106x26.5 200x41",
    "3 10.5x20.5 16.5x26.5 21x41",
    "7 0x0 0x0 0x0",
  ]);
});

test("a ResizeObserver that resizes its own target is called once a tick", () => {
  const game = start();
  game.eval(() =>
    new ResizeObserver(() => box.style.setProperty("height", `${note("grow")}px`)).observe(box),
  );
  game.step(3);
  expect(game.state.log).toEqual(["1 grow", "2 grow", "3 grow"]);
});

test("IntersectionObserver follows what a scrolling box clips", () => {
  const changes = [
    "observeItem()",
    "list.scrollTop = 60",
    "list.scrollTop = 65",
    "list.scrollTop = 70",
    "item.remove()",
  ];
  expect(play(start(), changes)).toEqual(["1 false 0", "3 true 0.5", "7 true 1", "9 false 0"]);
});

test("scroll events come once, in the next tick", () => {
  const changes = [
    "list.onscroll = list.onscrollend = (event) => note(event.type), addEventListener('scroll', () => note('page'))",
    "list.scrollTop = 5, list.scrollTop = 10",
    "scrollTo(0, 10)",
  ];
  expect(play(start(), changes)).toEqual(["3 scroll", "3 scrollend", "5 page"]);
});

test("a frame hears of its new size, and then its media queries do", () => {
  const changes = [
    "frame.contentWindow.onresize = () => note('resize')",
    "frame.contentWindow.matchMedia('(min-width: 120px)').onchange = (event) => note(event.matches)",
    "frame.width = 110",
    "frame.width = 130",
  ];
  expect(play(start(), changes)).toEqual(["5 resize", "7 resize", "7 true"]);
});

test("selectionchange comes in the next tick", () => {
  const changes = ["document.onselectionchange = (event) => note(event.target.id)", "field.select()"];
  expect(play(start(), changes)).toEqual(["3 field"]);
});

test("autofocus has happened at tick 0, and a hidden field loses the focus with no real frame", () => {
  const game = start();
  expect(game.eval(() => document.activeElement.id)).toBe("field");
  game.eval(() => field.setAttribute("hidden", ""));
  expect(game.eval(() => document.activeElement.localName)).toBe("body");
});

test("pictures and delays change nothing", () => {
  expectSteady(() => {
    const game = start();
    game.eval(() => {
      observeSize();
      observeItem();
      list.onscroll = () => note("scroll");
      box.animate({ width: ["0", "100px"] }, 300);
      setInterval(() => void list.scrollBy(0, 10), 40);
    });
    return game;
  }, 24);
});
