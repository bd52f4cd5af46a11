// The bounce cue.

import { BALL_RADIUS, COURT_WIDTH } from "./rules";

const GAIN = 0.2;
const SECONDS = 0.09;

// A browser lets sound start only after the player has done something.
let audio: AudioContext | undefined;
addEventListener("keydown", () => {
  audio ??= new AudioContext();
});

export function playBounce(x: number, z: number): void {
  window.framestep?.emit("sound", { name: "bounce", gain: GAIN, at: { x, y: BALL_RADIUS, z } });
  if (!audio) return;
  const tone = new OscillatorNode(audio, { frequency: 440 });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(GAIN, audio.currentTime);
  fade.gain.exponentialRampToValueAtTime(0.0001, audio.currentTime + SECONDS);
  const pan = new StereoPannerNode(audio, { pan: x / COURT_WIDTH });
  tone.connect(fade).connect(pan).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + SECONDS);
}
