import { describe, expect, test } from "framestep";
import { GREEN, openBlank } from "./blank";

describe.each(["observed", "all"])("under %s", (mode) => {
  test("a later tick reads cleared buffers while the picture stays", () => {
    const game = openBlank(() => {
      const gl = canvas.getContext("webgl");
      gl.clearColor(0, 1, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      window.read = () => {
        const pixel = new Uint8Array(4);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [[...pixel], gl.getError(), gl.getContextAttributes().preserveDrawingBuffer];
      };
    }, mode);
    expect(game.pixel(5, 5)).toEqual(GREEN);
    expect(game.eval("read()")).toEqual([GREEN, 0, false]);
    game.step();
    expect(game.eval("read()")).toEqual([[0, 0, 0, 0], 0, false]);
    expect(game.pixel(5, 5)).toEqual(GREEN);
  });

  test("queries and fences are ready in the next tick", () => {
    const game = openBlank(() => {
      const gl = canvas.getContext("webgl2");
      const query = gl.createQuery();
      let fence = null;
      useShader(gl, "color = vec4(1);");
      window.seen = [];
      everyTick((tick) => {
        if (tick === 1) {
          gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
          gl.drawArrays(gl.TRIANGLES, 0, 3);
          gl.endQuery(gl.ANY_SAMPLES_PASSED);
          fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        }
        seen.push([
          gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE),
          gl.getQueryParameter(query, gl.QUERY_RESULT),
          gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED,
        ]);
      });
    }, mode);
    game.step(2);
    expect(game.eval("seen")).toEqual([
      [false, 0, false],
      [true, 1, true],
    ]);
  });

  test("a context is lost and restored in the ticks that ask for it", () => {
    const game = openBlank(() => {
      const gl = canvas.getContext("webgl");
      const extension = gl.getExtension("WEBGL_lose_context");
      let now = 0;
      window.seen = [];
      for (const type of ["webglcontextlost", "webglcontextrestored"]) {
        canvas.addEventListener(type, (event) => {
          event.preventDefault();
          seen.push([type, now, gl.getParameter(gl.SCISSOR_TEST)]);
        });
      }
      everyTick((tick) => {
        now = tick;
        if (tick === 1) gl.enable(gl.SCISSOR_TEST);
        if (tick % 10 === 3) extension.loseContext();
        // The first of these is too early, and the last too late.
        if ([3, 6, 7].includes(tick % 10)) extension.restoreContext();
        gl.clearColor(0, 1, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      });
    }, mode);
    game.step(20);
    expect(game.eval("seen")).toEqual([
      ["webglcontextlost", 3, null],
      ["webglcontextrestored", 6, false],
      ["webglcontextlost", 13, null],
      ["webglcontextrestored", 16, false],
    ]);
    expect(game.pixel(5, 5)).toEqual(GREEN);
  });

  test("transform feedback carries values through ticks that nobody sees", () => {
    const game = openBlank(() => {
      const gl = canvas.getContext("webgl2");
      const vertex = "in float old; uniform float gain; out float next; void main() { next = old + gain; }";
      const program = useShader(gl, "color = vec4(1);", vertex, ["next"]);
      const buffers = [gl.createBuffer(), gl.createBuffer()];
      const query = gl.createQuery();
      for (const buffer of buffers) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(0, 1000), gl.DYNAMIC_COPY);
      }
      gl.enableVertexAttribArray(0);
      everyTick((tick) => {
        if (tick > 40) return;
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.uniform1f(gl.getUniformLocation(program, "gain"), tick);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
        gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1]);
        gl.enable(gl.RASTERIZER_DISCARD);
        if (tick === 40) gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
        gl.beginTransformFeedback(gl.POINTS);
        gl.drawArrays(gl.POINTS, 0, 2);
        gl.endTransformFeedback();
        if (tick === 40) gl.endQuery(gl.ANY_SAMPLES_PASSED);
        gl.disable(gl.RASTERIZER_DISCARD);
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
        buffers.reverse();
      });
      window.read = () => {
        const values = new Float32Array(2);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
        gl.getBufferSubData(gl.ARRAY_BUFFER, 0, values);
        return [...values, gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE), gl.getError()];
      };
    }, mode);
    game.step(41);
    expect(game.eval("read()")).toEqual([820, 1820, true, 0]);
  });
});

// Without a bound the ticks would return at once, and the look would wait for all of their frames.
test("an invalid call of a dropped frame still raises its error", () => {
  const game = openBlank(() => {
    window.gl = canvas.getContext("webgl");
    everyTick((tick) => {
      gl.depthFunc(tick === 2 ? 12345 : gl.LESS);
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
  });
  game.step(100);
  expect(game.eval("[gl.getError() === gl.INVALID_ENUM, gl.getError()]")).toEqual([true, 0]);
});

test("a query around a discarded draw ends, and so does the next", () => {
  const game = openBlank(() => {
    window.gl = canvas.getContext("webgl2");
    useShader(gl, "color = vec4(0, 1, 0, 1);");
    window.queries = ["enable", "disable"].map((method) => {
      const query = gl.createQuery();
      gl[method](gl.RASTERIZER_DISCARD);
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      return query;
    });
  });
  game.step(2);
  const ask = (name) => queries.map((query) => gl.getQueryParameter(query, gl[name]));
  expect(game.eval(ask, "QUERY_RESULT_AVAILABLE")).toEqual([true, true]);
  expect(game.eval(ask, "QUERY_RESULT")).toEqual([0, 1]);
  expect(game.pixel(5, 5)).toEqual(GREEN);
});

test.each([2, 3, 4])("a mat%i uniform keeps the numbers that it was given", (size) => {
  const game = openBlank(() => {});
  const numbers = Array.from({ length: size * size }, (_, index) => index + 1);
  const setAndRead = (size, numbers) => {
    const gl = canvas.getContext("webgl2");
    const vertex = `uniform mat${size} turn; void main() { gl_Position = mat4(turn) * vec4(1); }`;
    const program = useShader(gl, "color = vec4(1);", vertex);
    const location = gl.getUniformLocation(program, "turn");
    const matrix = Float32Array.from(numbers);
    gl[`uniformMatrix${size}fv`](location, false, matrix);
    matrix.fill(0);
    return [...gl.getUniform(program, location)];
  };
  expect(game.eval(setAndRead, size, numbers)).toEqual(numbers);
});
