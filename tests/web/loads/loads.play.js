import { expect, open, test } from "framestep";
import { dawdle, openBlank } from "../blank/blank.js";

const assets = (game) => game.events("asset").filter((event) => event.path.includes("site/"));
const outcomes = (game) => assets(game).map(({ path, ok, tick }) => [path.split("/").pop(), ok, tick]);

/** Opens a blank page whose relative URLs lead into ./site. */
function openLoader(setUp) {
  const game = openBlank(() => {
    document.head.append(Object.assign(document.createElement("base"), { href: "../loads/site/" }));
    window.add = (tag, fields) =>
      document.body.appendChild(Object.assign(document.createElement(tag), fields));
  });
  game.eval(setUp);
  return game;
}

test("all that a page asks for while it loads is there at tick 0, in a fixed order", () => {
  const game = open("site/boot.html", { root: "..", state: () => seen });
  expect(game.state).toEqual([
    "0: script ran",
    "0: markup image",
    "0: script image",
    "0: window load true",
    "0: level 3",
  ]);
});

test("loads of every kind arrive before the next frame, in the order asked for", () => {
  const game = openLoader(() => {
    requestAnimationFrame(() => {
      const request = new XMLHttpRequest();
      request.onload = () => note("xhr", request.status, JSON.parse(request.response).speed);
      request.open("GET", "level.json");
      request.send();
      Object.assign(new Image(), { onload: () => note("image"), src: "red.svg" });
      fetch("level.json").then((response) => note("fetch", response.url.endsWith("level.json")));
      new Blob(["text"]).text().then((text) => note("blob", text));
      Object.assign(new FileReader(), { onload: (event) => note("reader", event.target.result) }).readAsText(
        new Blob(["file"]),
      );
      crypto.subtle.digest("SHA-1", new Uint8Array(9)).then(() => note("digest"));
      add("link", { rel: "stylesheet", href: "blue.css", onload: () => note("sheet") });
      add("script", { src: "late.js", onload: () => note("script") });
    });
  });
  game.step();
  dawdle(game);
  expect(game.state).toEqual([]);
  game.step();
  const order = [
    "xhr 200 3",
    "image",
    "fetch true",
    "blob text",
    "reader file",
    "digest",
    "sheet",
    "script ran",
    "script",
  ];
  expect(game.state).toEqual(order.map((words) => `1: ${words}`));
  expect(game.pixel(5, 5)).toEqual([0, 0, 255, 255]);
});

test("reading and decoding a response take no further tick", () => {
  const game = openLoader(() => {
    const wasm = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
    const url = URL.createObjectURL(new Blob([wasm], { type: "application/wasm" }));
    WebAssembly.instantiateStreaming(fetch(url)).then(() => note("wasm"));
    fetch("level.json")
      .then((response) => response.body.getReader().read())
      .then(({ value }) => note("stream", value.length));
    const image = Object.assign(new Image(), { src: "red.svg" });
    image
      .decode()
      .then(() => createImageBitmap(image))
      .then((bitmap) => note("bitmap", bitmap.width));
  });
  game.step();
  expect([...game.state].sort()).toEqual(["0: bitmap 20", "0: stream 15", "0: wasm"]);
});

test("an image is not complete before its load event", () => {
  const game = openLoader(() => {
    window.sprite = Object.assign(new Image(), { src: "red.svg" });
  });
  dawdle(game);
  expect(game.eval("sprite.complete")).toBe(false);
  game.step();
  expect(game.eval("[sprite.complete, sprite.width]")).toEqual([true, 20]);
});

test("a missing or corrupt asset is logged, and the game gets the browser's error", () => {
  const game = openLoader(() => {
    for (const src of ["missing.png", "corrupt.png"])
      Object.assign(new Image(), { onerror: () => note("error", src), src });
    fetch("missing.json").then((response) => note(response.status));
    add("script", { src: "missing.js", onerror: () => note("no script") });
  });
  game.step();
  expect(game.state).toEqual(["0: error missing.png", "0: error corrupt.png", "0: 404", "0: no script"]);
  expect(outcomes(game)).toEqual(
    ["missing.png", "corrupt.png", "missing.json", "missing.js"].map((name) => [name, false, 1]),
  );
  expect(assets(game)[1].reason).toMatch(/decoded/);
});

test("a blocked host is logged with the option that would allow it", () => {
  const game = openBlank(() => {
    fetch("https://scores.invalid/top").catch((error) => note(error.name));
  });
  game.step();
  expect(game.state).toEqual(["0: TypeError"]);
  expect(game.events("asset").pop()).toMatchObject({ ok: false, reason: expect.stringContaining("network") });
});

test("an image that a style names is in the next picture, and is logged at its tick", () => {
  const game = openLoader(() => {
    setTimeout(() => {
      add("div", { style: "height: 50px; background: url(red.svg)" });
      add("div", { style: "height: 50px; background: url(absent.png)" });
    }, 100);
  });
  game.step(30);
  expect(game.pixel(5, 5)).toEqual([255, 0, 0, 255]);
  expect(outcomes(game)).toEqual([
    ["absent.png", false, 6],
    ["red.svg", true, 6],
  ]);
});

test("a dynamic import runs on the next tick, even one that never finishes", () => {
  const game = openLoader(() => void add("script", { type: "module", src: "importer.js" }));
  game.step();
  game.eval(() => {
    loadModule("./module.js").then((module) => note(module.answer));
    loadModule("./looping.js");
    loadModule("./absent.js").catch((error) => note(error.name));
  });
  dawdle(game);
  expect(game.state).toEqual([]);
  game.step(2);
  expect(game.state).toEqual(["1: module ran", "1: 42", "1: TypeError", "2: looped", "3: looped"]);
});

test("an aborted load is not delivered", () => {
  const game = openLoader(() => {
    window.controller = new AbortController();
    fetch("level.json", { signal: controller.signal }).catch((error) => note(error.name));
    window.request = Object.assign(new XMLHttpRequest(), {
      onload: () => note("load"),
      onabort: () => note("abort"),
    });
    request.open("GET", "level.json");
    request.send();
  });
  game.eval(() => [controller.abort(), request.abort()]);
  game.step();
  expect(game.state).toEqual(["0: abort", "0: AbortError"]);
});

test("IndexedDB answers before the next frame", () => {
  const game = openBlank(() => {
    requestAnimationFrame(() => {
      const opening = indexedDB.open("saves");
      opening.onupgradeneeded = () => opening.result.createObjectStore("slots").put("level 2", 1);
      opening.onsuccess = () => {
        opening.result.transaction("slots").objectStore("slots").get(1).onsuccess = (event) =>
          note(event.target.result);
      };
    });
  });
  game.step(5);
  expect(game.state).toEqual(["1: level 2"]);
});

test("a loop of messages takes one turn a tick", () => {
  const game = openBlank(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      note(data);
      if (data === "ping") port2.postMessage("ping");
    };
    for (const word of ["one", "two", "ping"]) port2.postMessage(word);
  });
  game.step(3);
  expect(game.state).toEqual(["0: one", "0: two", "0: ping", "1: ping", "2: ping"]);
});

test("a font that a frame first uses is there for the next", () => {
  const game = openBlank(() => {
    document.fonts.add(new FontFace("Absent", "url(absent.woff2)"));
    document.fonts.addEventListener("loadingdone", () => note("done"));
    const pen = document.createElement("canvas").getContext("2d");
    requestAnimationFrame(() => {
      pen.font = "20px Absent";
      pen.measureText("score");
      document.fonts.ready.then(() => note("ready", [...document.fonts][0].status));
    });
  });
  game.step(5);
  expect(game.state).toEqual(["1: ready error", "1: done"]);
});

test("eval waits for a load, and says so when a promise needs ticks", () => {
  const game = openLoader(() => {});
  expect(game.eval(async () => (await fetch("level.json")).json())).toEqual({ speed: 3 });
  expect(game.tick).toBe(0);
  expect(() => game.eval(() => new Promise(requestAnimationFrame))).toThrow(
    /cannot settle while game time stands still/,
  );
});

test("a lazy image loads at once, and a link with a broken address is not waited for", () => {
  const game = openLoader(() => {
    Object.assign(new Image(), { onload: () => note("image"), src: "red.svg", loading: "lazy" });
    add("link", { rel: "stylesheet", href: "http://[" });
  });
  game.step();
  expect(game.state).toEqual(["0: image"]);
});

test("a blocked IndexedDB upgrade is an escape, and does not stop the game", () => {
  const game = openBlank(() => {
    indexedDB.open("saves", 1).onsuccess = () => {
      indexedDB.open("saves", 2).onblocked = () => note("blocked");
      indexedDB.open("saves");
    };
  });
  game.step(5);
  expect(game.state).toEqual(["0: blocked"]);
  expect(game.events("escape")).toMatchObject([{ name: "IndexedDB" }]);
});
