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
});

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
