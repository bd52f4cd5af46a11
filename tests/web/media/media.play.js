// Notes start with the number of frames that have run. The beep lasts 30 ticks.
import { expect, test } from "framestep";
import { expectSteady } from "../animation/steady.js";
import { openBlank } from "../blank/blank.js";

/** Opens a page with an audio element that has loaded, and whose events of these types are noted from then on. */
function start(types = "") {
  const game = openBlank(() => {
    window.listen = (element, types) => {
      for (const type of types.split(" ")) element.addEventListener(type, () => note(type), true);
      return element;
    };
    window.beep = new Audio("../audio/beep.wav");
  });
  game.step();
  game.eval((wanted) => void listen(beep, wanted), types);
  return game;
}

const sounds = (game) => game.events("sound").map(({ tick, name, gain }) => `${tick} ${name} ${gain}`);
const assets = (game) =>
  game
    .events("asset")
    .filter(({ tick }) => tick > 1)
    .map(({ path, ok }) => `${path} ${ok}`);

test("a file loads in the next tick, however long one waits", () => {
  const game = start();
  game.eval(() => {
    window.other = listen(document.createElement("audio"), "loadstart loadedmetadata canplaythrough");
    other.setAttribute("src", "../audio/beep two.wav");
  });
  game.pixel(0, 0);
  expect(game.eval(() => [other.readyState, other.duration])).toEqual([0, Number.NaN]);
  game.step();
  expect(game.eval(() => [other.readyState, other.duration])).toEqual([4, 0.5]);
  expect(game.state).toEqual(["1: loadstart", "1: loadedmetadata", "1: canplaythrough"]);
  expect(assets(game)).toEqual(["audio/beep two.wav true"]);
});

test.each(["missing.wav", "corrupt.wav"])("%s is an error and a failed asset", (file) => {
  const game = start();
  game.eval((path) => {
    const sound = listen(new Audio(path), "error canplay");
    sound.play().catch((error) => note(error.name, sound.error.code));
  }, `../audio/${file}`);
  game.step(2);
  expect(game.state).toEqual(["1: error", "1: NotSupportedError 4"]);
  expect(assets(game)).toEqual([`audio/${file} false`]);
});

test("source elements are tried in order, and autoplay starts the one that loads", () => {
  const game = start();
  game.eval(() => {
    const sources = ['"a.xyz" type="audio/xyz"', "missing.ogg", "../audio/beep.wav"].map(
      (rest) => `<source src=${rest}>`,
    );
    document.documentElement.insertAdjacentHTML("beforeend", `<audio autoplay>${sources.join("")}</audio>`);
    listen(document.querySelector("audio"), "error ended");
  });
  game.step(40);
  expect(game.state).toEqual(["1: error", "1: error", "30: ended"]);
  expect(assets(game)).toEqual(["blank/missing.ogg false", "audio/beep.wav true"]);
  expect(sounds(game)).toEqual(["2 audio/beep.wav 1"]);
});

test("playing sends its events on game time", () => {
  const game = start("play playing timeupdate pause ended volumechange");
  game.eval(() => {
    beep.play().then(() => note("promise"));
    beep.volume = 0.4;
  });
  game.step(6);
  expect(game.eval(() => beep.currentTime)).toBeCloseTo(0.1, 6);
  game.step(40);
  expect(game.state.join()).toBe(
    "1: play,1: playing,1: promise,1: volumechange,15: timeupdate,30: timeupdate,30: pause,30: ended",
  );
  expect(game.eval(() => [beep.currentTime, beep.ended, beep.paused])).toEqual([0.5, true, true]);
  expect(sounds(game)).toEqual(["1 audio/beep.wav 0.4"]);
});

test.each([
  ["beep.playbackRate = 2", [19], 1],
  ["beep.currentTime = 0.4", [13], 1],
  ["beep.currentTime = 0, beep.play()", [37], 2],
  ["beep.pause(), setTimeout(() => beep.play(), 100)", [37], 2],
  ["beep.loop = true, setTimeout(() => { beep.loop = false }, 600)", [61], 1],
  ["listen(beep.cloneNode(), 'ended').play()", [31, 37], 2],
  ["beep.onended = () => { beep.onended = null; beep.play() }", [31, 61], 2],
  ["beep.src = beep.src", [], 1],
])("after %s at tick 7", (code, endTicks, starts) => {
  const game = start("ended");
  game.eval(() => void beep.play());
  game.step(6);
  game.eval(`void (${code})`);
  game.step(70);
  expect(game.state).toEqual(endTicks.map((tick) => `${tick - 1}: ended`));
  expect(sounds(game)).toHaveLength(starts);
});

test("an element that feeds Web Audio has the gain of that graph too", () => {
  const game = start();
  game.eval(() => {
    const audio = new AudioContext();
    audio
      .createMediaElementSource(beep)
      .connect(new GainNode(audio, { gain: 0.5 }))
      .connect(audio.destination);
    beep.volume = 0.5;
    beep.play();
  });
  expect(sounds(game)).toEqual(["1 audio/beep.wav 0.25"]);
});

test("a video loads in the next tick, and is an escape once it plays", () => {
  const game = start();
  game.eval(() => {
    window.video = listen(document.createElement("video"), "loadeddata");
    video.src = "../media/red.webm";
    listen(document.createElement("video"), "error").src = "missing.webm";
  });
  expect(game.eval(() => video.readyState)).toBe(0);
  game.step();
  expect(game.state).toEqual(["1: loadeddata", "1: error"]);
  expect(assets(game)).toEqual(["media/red.webm true", "blank/missing.webm false"]);
  expect(game.events("escape")).toEqual([]);
  game.eval(() => void video.play());
  expect(game.events("escape")).toMatchObject([{ name: "video" }]);
});

test("pictures and delays change nothing", () => {
  expectSteady(() => {
    const game = start();
    game.eval(() => {
      setInterval(() => {
        const clone = listen(beep.cloneNode(), "canplaythrough playing ended");
        clone.playbackRate = 2 + 8 * Math.random();
        clone.play();
      }, 45);
    });
    return game;
  }, 18);
});
