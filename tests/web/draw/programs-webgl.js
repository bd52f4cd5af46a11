import { addCanvas, below, between, chance, mixOf, pick, SIZE } from "./chance.js";

const VERTEX = `attribute vec3 corner; varying vec2 place;
  void main() { place = corner.xy * 0.5 + 0.5; gl_Position = vec4(corner, 1.0); }`;
const FLAT = "precision mediump float; uniform vec4 tint; void main() { gl_FragColor = tint; }";
const TEXTURED = `precision mediump float; uniform vec4 tint; uniform sampler2D image; varying vec2 place;
  void main() { gl_FragColor = mix(texture2D(image, place), tint, 0.2); }`;

const CORNERS = 12;
const color = () => [Math.random(), Math.random(), Math.random(), pick(1, 0.5)];
const box = () => pick([0, 0, SIZE, SIZE], [below(12), below(12), 8 + below(12), 8 + below(12)]);

function link(gl, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

function addTexture(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIZE, SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return texture;
}

function attach(gl, texture) {
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
}

function addFramebuffer(gl, texture) {
  const framebuffer = gl.createFramebuffer();
  const depth = gl.createRenderbuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, SIZE, SIZE);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
  attach(gl, texture);
  return framebuffer;
}

/** Gives the frame function of a program that draws with WebGL and passes what it reads to `note`. */
export function programWebGL(kind, note) {
  const canvas = addCanvas();
  const options = { preserveDrawingBuffer: chance(0.4), alpha: chance(0.7), antialias: false, stencil: true };
  const gl = canvas.getContext(kind, options);
  const pen = addCanvas().getContext("2d");
  const programs = [link(gl, FLAT), link(gl, TEXTURED)];
  const textures = [addTexture(gl), addTexture(gl), addTexture(gl)];
  const framebuffers = [null, null, addFramebuffer(gl, textures[0]), addFramebuffer(gl, textures[1])];
  const buffers = [gl.createBuffer(), gl.createBuffer()];
  const corners = new Float32Array(3 * CORNERS);
  const texels = new Uint8Array(4 * SIZE * SIZE);
  const tint = new Float32Array(4);
  const freshCorners = () => corners.set(corners.map(() => between(-1, 1))) ?? corners;
  const point = () => gl.vertexAttribPointer(0, pick(3, 3, 2), gl.FLOAT, false, 12, 0);
  const location = (name) => gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
  for (const buffer of buffers) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, freshCorners(), gl.DYNAMIC_DRAW);
  }
  point();
  gl.enableVertexAttribArray(0);
  gl.useProgram(programs[1]);

  function draw() {
    tint.set(color());
    if (chance(0.7)) gl.uniform4fv(location("tint"), tint);
    gl.drawArrays(gl.TRIANGLES, 3 * below(3), 6);
  }

  function clear() {
    if (chance(0.7)) gl.clearColor(...color());
    const all = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT;
    gl.clear(pick(all, all, gl.COLOR_BUFFER_BIT, gl.DEPTH_BUFFER_BIT));
  }

  function uploadTexels() {
    texels.fill(below(256), below(texels.length));
    if (chance(0.5)) gl.texSubImage2D(gl.TEXTURE_2D, 0, ...box(), gl.RGBA, gl.UNSIGNED_BYTE, texels);
    else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIZE, SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  }

  function paintCanvas() {
    pen.fillStyle = `hsl(${below(360)}, 80%, 50%)`;
    pen.fillRect(...box());
  }

  function replaceTexture() {
    const index = below(textures.length);
    gl.deleteTexture(textures[index]);
    textures[index] = addTexture(gl);
  }

  function readPixels() {
    const pixels = new Uint8Array(4 * SIZE * SIZE);
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    note(pixels);
  }

  function blit() {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, pick(...framebuffers));
    gl.blitFramebuffer(0, 0, SIZE, SIZE, 0, 0, pick(SIZE, 20), SIZE, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  let query;
  function countSamples() {
    if (query)
      note([gl.QUERY_RESULT_AVAILABLE, gl.QUERY_RESULT].map((name) => gl.getQueryParameter(query, name)));
    query ??= gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    draw();
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
  }

  const capability = () => pick(gl.BLEND, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.STENCIL_TEST);
  const onlyInWebGL2 = [
    [3, blit],
    [2, () => gl.clearBufferfv(gl.COLOR, 0, color())],
    [2, () => gl.bufferSubData(gl.ARRAY_BUFFER, 12 * below(6), freshCorners(), below(9), 9)],
    [1, () => gl.clearBufferfi(gl.DEPTH_STENCIL, 0, Math.random(), 0)],
    [1, () => gl.drawBuffers([pick(gl.NONE, gl.BACK, gl.BACK, gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT0)])],
    [1, () => gl[pick("enable", "disable", "disable")](gl.RASTERIZER_DISCARD)],
    [1, () => chance(0.3) && countSamples()],
  ];
  const act = mixOf([
    [16, draw],
    [10, clear],
    [8, () => gl.bindFramebuffer(gl.FRAMEBUFFER, pick(...framebuffers))],
    [6, () => gl.bindTexture(gl.TEXTURE_2D, pick(...textures))],
    [3, () => gl.activeTexture(gl.TEXTURE0 + below(2))],
    [3, () => gl.useProgram(pick(...programs))],
    [3, () => gl.uniform1i(location("image"), pick(0, 1, -1))],
    [5, () => gl[pick("enable", "disable", "disable")](capability())],
    [2, () => gl.scissor(...box())],
    [2, () => gl.blendFunc(pick(gl.SRC_ALPHA, gl.ONE, 12345), gl.ONE_MINUS_SRC_ALPHA)],
    [2, () => gl.colorMask(true, chance(0.7), true, true)],
    [2, () => gl.depthMask(chance(0.7))],
    [2, () => gl.bindBuffer(gl.ARRAY_BUFFER, pick(...buffers))],
    [2, point],
    [3, () => gl.bufferSubData(gl.ARRAY_BUFFER, 12 * below(6), freshCorners().subarray(0, 3 + 3 * below(6)))],
    [2, () => gl.bufferData(gl.ARRAY_BUFFER, freshCorners(), gl.DYNAMIC_DRAW)],
    [2, uploadTexels],
    [2, paintCanvas],
    [2, () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas)],
    [2, () => attach(gl, pick(...textures))],
    [1, () => pen.drawImage(canvas, ...box())],
    [1, () => gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ...box())],
    [1, () => gl.generateMipmap(gl.TEXTURE_2D)],
    [
      1,
      () => gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, pick(gl.NEAREST, gl.LINEAR_MIPMAP_LINEAR)),
    ],
    [1, () => gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, chance(0.5))],
    [1, () => gl.viewport(...box())],
    [1, () => gl.stencilMask(pick(0xff, 0xff, 2))],
    [1, () => gl.stencilOp(gl.KEEP, gl.KEEP, pick(gl.INCR, gl.KEEP))],
    [1, () => gl.stencilFunc(pick(gl.ALWAYS, gl.EQUAL), below(2), 0xff)],
    [1, () => chance(0.3) && replaceTexture()],
    [1, () => (canvas.width = pick(SIZE, SIZE, SIZE, canvas.width, SIZE - 4))],
    [1, () => chance(0.3) && readPixels()],
    [1, () => chance(0.2) && note(canvas.toDataURL())],
    [
      1,
      () => chance(0.2) && note([gl.getParameter(gl.COLOR_CLEAR_VALUE), gl.getParameter(gl.BLEND_SRC_RGB)]),
    ],
    ...(kind === "webgl2" ? onlyInWebGL2 : []),
  ]);
  return () => {
    for (let count = below(20); count > 0; count--) act();
  };
}
