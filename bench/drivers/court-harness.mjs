// What a Playwright user must put into the court's page to run its 14 checks. Playwright's own clock
// cannot give frames of 1000 / 60 ms, so this steps the frames itself.

export function installHarness() {
  const callbacks = [];
  const harness = {
    tick: 0,
    sounds: [],
    fills: [],
    step(ticks) {
      for (let index = 0; index < ticks; index++) {
        harness.tick++;
        harness.fills = [];
        for (const callback of callbacks.splice(0)) callback(performance.now());
      }
    },
    find(name) {
      const { isMesh, position, material, geometry } = harness.scene.getObjectByName(name);
      const vertices = geometry.getAttribute("position").count;
      return { isMesh, position: { ...position }, color: `#${material.color.getHexString()}`, vertices };
    },
    project(x, y, z) {
      const point = harness.camera.position.clone().set(x, y, z).project(harness.camera);
      const visible = point.toArray().every((part) => Math.abs(part) <= 1);
      return { x: (point.x + 1) * 320, y: (1 - point.y) * 180, depth: point.z, visible };
    },
    /** Copies layers onto a new canvas. It must run in the task that drew them. */
    flatten(...names) {
      const { stage } = harness.layers;
      const pen = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
      for (const name of names) pen.drawImage(harness.layers[name], 0, 0);
      return pen;
    },
    async record(ticks) {
      const { width, height } = harness.layers.stage;
      const chunks = [];
      const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error: reportError });
      encoder.configure({ codec: "vp09.00.10.08", width, height, latencyMode: "quality" });
      for (let index = 0; index < ticks; index++) {
        harness.step(1);
        const timestamp = Math.round(performance.now() * 1000);
        const frame = new VideoFrame(harness.flatten("stage", "screen").canvas, { timestamp });
        encoder.encode(frame);
        frame.close();
      }
      await encoder.flush();
      return { width, height, stamps: chunks.map((chunk) => chunk.timestamp) };
    },
  };
  window.harness = harness;
  performance.now = () => (harness.tick * 1000) / 60;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.framestep = {
    expose: (offer) => Object.assign(harness, offer),
    emit: (_kind, sound) => harness.sounds.push({ ...sound, tick: harness.tick }),
  };

  for (const op of ["fillRect", "fillText"]) {
    const original = CanvasRenderingContext2D.prototype[op];
    CanvasRenderingContext2D.prototype[op] = function (...args) {
      harness.fills.push({ op, args, color: this.fillStyle });
      original.apply(this, args);
    };
  }

  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const { render } = renderer;
    renderer.render = (scene, camera) => {
      Object.assign(harness, { scene, camera });
      render.call(renderer, scene, camera);
    };
  });
}
