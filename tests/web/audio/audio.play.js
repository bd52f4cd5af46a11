// Notes start with the number of frames that have run: an `ended` in tick 30 comes after 29.
import { expect, test } from "framestep";
import { expectSteady } from "../animation/steady.js";
import { openBlank } from "../blank/blank.js";

function start() {
  return openBlank(() => {
    window.audio = new AudioContext();
    /** Half a second of sound, connected to `output`. */
    window.voice = (options, output = audio.destination) => {
      const buffer = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
      const source = new AudioBufferSourceNode(audio, { buffer, ...options });
      source.onended = () => note("ended at tick", frame + 1);
      source.connect(output);
      return source;
    };
  });
}

const sounds = (game) => game.events("sound").map(({ tick, name, gain, at }) => ({ tick, name, gain, at }));

test.each([
  ["voice().start()", 30],
  ["voice().start(0.105)", 37],
  ["voice().start(0, 0.25)", 15],
  ["voice().start(0, 0.1, 0.2)", 12],
  ["voice({ playbackRate: 2 }).start()", 15],
  ["voice({ detune: -1200 }).start()", 60],
  ["voice({ loop: true }).start(0, 0, 1.2)", 72],
  ["(source = voice({ loop: true })).start(), source.stop(1)", 60],
  ["(source = voice({ loop: true })).start(), setTimeout(() => { source.loop = false }, 700)", 60],
  ["(source = voice()).start(), source.playbackRate.setValueAtTime(4, 0.105)", 13],
  ["voice().start(), setTimeout(() => audio.suspend(), 100), setTimeout(() => audio.resume(), 600)", 60],
])("%s ends in tick %d", (code, tick) => {
  const game = start();
  game.eval(`void (${code})`);
  game.step(100);
  expect(game.state).toEqual([`${tick - 1}: ended at tick ${tick}`]);
  expect(sounds(game)).toHaveLength(1);
});

test("a context's clock stops while it is suspended, and each change of state is told", () => {
  const game = start();
  game.eval(() => {
    audio.onstatechange = () => note(audio.state, audio.currentTime.toFixed(2));
    for (const [ms, method] of [
      [90, "suspend"],
      [290, "resume"],
      [490, "close"],
    ])
      setTimeout(() => audio[method](), ms);
  });
  game.step(60);
  expect(game.state).toEqual(["0: running 0.00", "6: suspended 0.10", "18: running 0.10", "30: closed 0.30"]);
  expect(game.eval(() => [audio instanceof AudioContext, audio.sampleRate, audio.baseLatency])).toEqual([
    true,
    48000,
    0,
  ]);
});

test("a sound has the gain and the place of its way to the speakers, at its start", () => {
  const game = start();
  game.eval(() => {
    const [master, own, panner] = [
      new GainNode(audio, { gain: 0.5 }),
      audio.createGain(),
      audio.createPanner(),
    ];
    own.connect(panner).connect(master).connect(audio.destination);
    voice({}, own).start();
    own.gain.value = 0.6;
    panner.setPosition(1, 2, 3);
    master.gain.setValueAtTime(0.1, 0.2);
    const [tone, wobble] = [new OscillatorNode(audio, { type: "square" }), audio.createOscillator()];
    tone.connect(master);
    wobble.connect(tone.frequency);
    tone.start(0.25);
    wobble.start();
  });
  game.step(20);
  expect(sounds(game)).toEqual([
    { tick: 0, name: "buffer", gain: 0.3, at: { x: 1, y: 2, z: 3 } },
    { tick: 15, name: "square", gain: 0.1, at: null },
  ]);
});

test("a param under automation has the values that the browser renders", () => {
  const game = start();
  game.eval(async () => {
    const offline = new OfflineAudioContext(1, 48000, 48000);
    const [rendered, live] = [offline, audio].map((context) => {
      const source = context.createConstantSource();
      source.offset
        .setValueAtTime(2, 0.05)
        .linearRampToValueAtTime(4, 0.2)
        .exponentialRampToValueAtTime(1, 0.4);
      source.offset.setTargetAtTime(3, 0.45, 0.1).setValueCurveAtTime([0, 5, 1], 0.6, 0.2);
      source.offset.linearRampToValueAtTime(9, 1).cancelAndHoldAtTime(0.9);
      return source;
    });
    rendered.connect(offline.destination);
    rendered.start();
    const samples = (await offline.startRendering()).getChannelData(0);
    setInterval(
      () => seen.push(Math.abs(live.offset.value - samples[Math.round(audio.currentTime * 48000)])),
      33,
    );
  });
  game.step(59);
  expect(game.state).toHaveLength(29);
  expect(Math.max(...game.state)).toBeLessThan(0.001);
});

test("a decoded file lands in the next tick, and gives its sound its path", () => {
  const game = start();
  game.eval(() => {
    const play = (buffer) => voice({ buffer }).start();
    const load = async (path) => audio.decodeAudioData((await (await fetch(path)).arrayBuffer()).slice(0));
    load("../audio/beep.wav?v=2").then(play);
    load("../audio/corrupt.wav").catch((error) => note(error.name));
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", "../audio/beep two.wav");
    request.onload = () => audio.decodeAudioData(request.response, play);
    request.send();
  });
  game.step();
  expect(sounds(game).map(({ tick, name }) => `${tick} ${name}`)).toEqual([
    "1 audio/beep two.wav",
    "1 audio/beep.wav",
  ]);
  expect(game.state).toEqual(["0: EncodingError"]);
  expect(game.events("asset").filter(({ ok }) => !ok)).toMatchObject([{ path: "audio/corrupt.wav" }]);
});

test("a script processor is asked for a block of samples as often as one would play", () => {
  const game = start();
  game.eval(() => {
    const mixer = audio.createScriptProcessor(16384, 0, 2);
    mixer.onaudioprocess = ({ outputBuffer }) => note(outputBuffer.length);
    mixer.connect(audio.destination);
  });
  game.step(60);
  expect(game.state).toEqual(["20: 16384", "40: 16384"]);
  expect(game.events("escape")).toEqual([]);
});

test("a worklet's module lands in the next tick; its nodes and analysers are escapes", () => {
  const game = start();
  game.eval(() => {
    audio.audioWorklet
      .addModule("../audio/quiet.js")
      .then(() => note(new AudioWorkletNode(audio, "quiet").numberOfInputs));
    audio.createAnalyser().getByteFrequencyData(new Uint8Array(8));
  });
  game.step();
  expect(game.state).toEqual(["0: 1"]);
  expect(game.events("escape").map(({ name }) => name)).toEqual(["AnalyserNode", "AudioWorkletNode"]);
});

test("a context that has played hundreds of sounds still plays and decodes", () => {
  const game = start();
  game.step();
  game.eval(() => {
    audio.onstatechange = () => note(audio.state);
    for (let count = 0; count < 300; count++) voice().start();
  });
  game.step(30);
  game.pixel(0, 0);
  game.eval(async () => {
    const buffer = await audio.decodeAudioData(await (await fetch("../audio/beep.wav")).arrayBuffer());
    voice({ buffer }).start();
  });
  game.step(30);
  expect(game.state).toEqual([...Array(300).fill("30: ended at tick 31"), "60: ended at tick 61"]);
});

test("offline rendering completes once, in the next tick", () => {
  const game = start();
  game.eval(() => {
    const offline = new OfflineAudioContext(1, 100, 8000);
    offline.oncomplete = ({ renderedBuffer }) => note(renderedBuffer.length);
    offline.startRendering().then(() => note("promise"));
  });
  expect(game.state).toEqual([]);
  game.step(2);
  expect(game.state).toEqual(["0: promise", "0: 100"]);
});

test("pictures and delays change nothing", () => {
  expectSteady(() => {
    const game = start();
    game.eval(() => void setInterval(() => voice({ playbackRate: 2 + 8 * Math.random() }).start(), 45));
    return game;
  }, 18);
});
