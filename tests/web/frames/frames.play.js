import { expect, test } from "framestep";
import { dawdle, openBlank } from "../blank/blank.js";

function openWithFrames(setUp, options) {
  const game = openBlank(() => {
    window.addFrame = (fields) => {
      const style = "position: absolute; left: 50px; top: 10px; border: 0";
      const element = Object.assign(
        document.createElement("iframe"),
        { style, onload: () => note("frame load") },
        fields,
      );
      return document.body.appendChild(element);
    };
  }, options);
  game.eval(setUp);
  return game;
}

test("a frame that is added in play loads on a fixed tick, with its own origin of time", () => {
  const game = openWithFrames(() => void setTimeout(() => addFrame({ src: "../frames/inner.html" }), 50));
  game.step(20);
  expect(game.state).toEqual(["3: inner script 0", "3: inner load", "3: frame load", "8: inner timer"]);
});

test("a frame whose blank page has been touched gets the agent once", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html" }).contentWindow.Math);
  game.step(20);
  expect(game.state).toEqual(["0: inner script 0", "0: inner load", "0: frame load", "5: inner timer"]);
});

test("blank, written and srcdoc frames are on game time", () => {
  const game = openWithFrames(() => {
    addFrame({ onload: null }).contentWindow.setTimeout(() => note("blank"), 50);
    const page = addFrame({ onload: null }).contentDocument;
    page.write("<script>setTimeout(() => top.note('written'), 100)</script>");
    page.close();
    addFrame({ onload: null, srcdoc: "<script>setTimeout(() => top.note('srcdoc'), 150)</script>" });
  });
  dawdle(game);
  game.step(20);
  expect(game.state).toEqual(["2: blank", "5: written", "8: srcdoc"]);
});

test("each frame has a random stream of its own, the same in every run", () => {
  const rolls = () => {
    const game = openWithFrames(() => void [1, 2].map(() => addFrame({ src: "../frames/inner.html" })));
    return game.eval(() => [Math.random(), frames[0].roll, frames[1].roll]);
  };
  expect(new Set(rolls()).size).toBe(3);
  expect(rolls()).toEqual(rolls());
});

test("a frame that is removed runs no more", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html", onload: null }));
  game.step(2);
  game.eval(() => document.querySelector("iframe").remove());
  game.step(20);
  expect(game.state).toEqual(["0: inner script 0", "0: inner load"]);
});

test("messages between frames take a tick each way", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html" }));
  game.step(10);
  game.eval(() => {
    seen.length = 0;
    self.onmessage = ({ data, source }) => note(data, source === frames[0]);
    frames[0].postMessage("ping");
  });
  game.step(5);
  expect(game.state).toEqual(["11: ping back true"]);
});

test("a selector reaches into a frame", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html" }));
  game.step();
  expect(game.regions()["#go"]).toMatchObject({ x: 50, width: 40, height: 20 });
  game.click("#go");
  game.step();
  expect(game.state.at(-1)).toBe("2: clicked 20");
});

test("a frame of another origin is an escape", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html", sandbox: "allow-scripts" }));
  game.step();
  expect(game.events("escape")).toMatchObject([{ name: "cross-origin frame" }]);
});

test("a frame that goes away in the middle of a load is not waited for", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html", onload: null }));
  game.step();
  game.eval(() => {
    frames[0].fetch("inner.html?again");
    frames[0].location.reload();
  });
  game.step(2);
  game.eval(() => {
    frames[0].fetch("inner.html?once-more");
    document.querySelector("iframe").remove();
  });
  game.step(10);
  expect(game.state).toEqual(["0: inner script 0", "0: inner load", "1: inner script 0", "1: inner load"]);
});

test("a frame that goes to a fragment or gets a download has no load to wait for", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html" }));
  game.step(10);
  game.eval(() => {
    seen.length = 0;
    document.querySelector("iframe").src += "#level2";
    addFrame({ src: URL.createObjectURL(new Blob(["PK"], { type: "application/zip" })) });
  });
  game.step(2);
  expect(game.eval("[frames[0].location.hash, seen]")).toEqual(["#level2", []]);
});

test("a frame's timer goes to an address relative to the frame", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html?leave" }));
  game.step(4);
  expect(game.eval("frames[0].location.href")).toMatch(/frames\/inner\.html\?left$/);
  expect(game.state.slice(3)).toEqual(["3: inner script 0", "3: inner load", "3: frame load"]);
});

test("an error in a frame fails the step", () => {
  const game = openWithFrames(() => void addFrame({ src: "../frames/inner.html?throw" }));
  expect(() => game.step(10)).toThrow(/at tick 3 the game threw ReferenceError.*inner\.html:\d+/s);
});
