import { expect, test } from "framestep";
import { dawdle, openBlank } from "../blank/blank.js";

/** Opens a page that notes events of these types, with the fields asked for. */
function openListener(types, fields, options) {
  const game = openBlank(undefined, options);
  game.eval(
    (types, fields) => {
      document.body.innerHTML = '<div id="pad" style="margin-left: 100px; width: 50px; height: 50px"></div>';
      for (const type of types)
        addEventListener(type, (event) => note(type, ...fields.map((field) => event[field])));
    },
    types.split(" "),
    fields.split(" ").filter(Boolean),
  );
  return game;
}

test("a held key never repeats, and a tap lasts as long as it is told", () => {
  const game = openListener("keydown keyup", "code isTrusted");
  game.hold("KeyA");
  game.hold("KeyA");
  game.tap("KeyB", { ticks: 3 });
  game.release("KeyC");
  game.step(10);
  expect(game.state).toEqual(["0: keydown KeyA true", "0: keydown KeyB true", "3: keyup KeyB true"]);
});

test("modifiers change what a key gives", () => {
  const game = openListener("keydown keypress", "key shiftKey ctrlKey");
  game.hold("ShiftLeft");
  game.tap("Digit1");
  game.release("ShiftLeft");
  game.hold("ControlRight");
  game.tap("KeyS");
  expect(game.state).toEqual(
    [
      "keydown Shift true false",
      "keydown ! true false",
      "keypress ! true false",
      "keydown Control false true",
      "keydown s false true",
    ].map((words) => `0: ${words}`),
  );
});

test("type fills a field without stepping", () => {
  const game = openBlank(() => document.body.appendChild(document.createElement("textarea")).focus());
  game.type("Zoë 😀 <b>\nx");
  game.tap("Backspace");
  expect(game.eval(() => document.activeElement.value)).toBe("Zoë 😀 <b>\n");
  expect(game.tick).toBe(0);
});

test("a mouse move lands at once, with what it enters and leaves", () => {
  const game = openListener("mousemove mouseover mouseout", "clientX movementX");
  game.move(10, 10);
  game.move(110, 10);
  game.moveBy(5, 0);
  expect(game.state).toEqual(
    [
      "mouseover 10 0",
      "mousemove 10 0",
      "mouseout 110 0",
      "mouseover 110 0",
      "mousemove 110 100",
      "mousemove 115 5",
    ].map((words) => `0: ${words}`),
  );
});

test("a click is released after the next tick, and two in a row are a double click", () => {
  const game = openListener("mousedown click dblclick contextmenu", "button");
  game.click("#pad");
  game.step();
  game.click(25, 25, { in: "#pad" });
  game.step(60);
  game.tap("MouseRight");
  expect(game.state).toEqual([
    "0: mousedown 0",
    "1: click 0",
    "1: mousedown 0",
    "2: click 0",
    "2: dblclick 0",
    "61: mousedown 2",
    "61: contextmenu 2",
  ]);
});

test("a drag keeps its button down", () => {
  const game = openListener("pointermove", "clientX buttons");
  game.move(110, 10);
  game.hold("MouseLeft");
  game.move(20, 10);
  game.release("MouseLeft");
  game.move(30, 10);
  expect(game.state).toEqual(["0: pointermove 110 0", "0: pointermove 20 1", "0: pointermove 30 0"]);
});

test("what comes under a still mouse is hovered on a fixed tick", () => {
  const game = openBlank(() => {
    document.body.innerHTML = "<style>p { margin: 0; height: 50px } p:hover { background: #f00 }</style>";
    setTimeout(
      () =>
        Object.assign(document.body.appendChild(document.createElement("p")), {
          onmouseenter: () => note("enter"),
        }),
      100,
    );
    self.onmousemove = () => note("move");
  });
  game.move(10, 10);
  game.step(30);
  expect(game.pixel(10, 10)).toEqual([255, 0, 0, 255]);
  expect(game.state).toEqual(["0: move", "6: enter"]);
});

test("the wheel reaches new and old listeners, and scrolls", () => {
  const game = openListener("wheel", "deltaY clientX");
  game.eval(() => {
    document.body.style.height = "1000px";
  });
  game.move(10, 10);
  game.wheel(0, 40);
  expect(game.state).toEqual(["0: wheel 40 10"]);
  expect(game.eval("scrollY")).toBe(40);

  const old = openListener("mousewheel", "wheelDelta");
  old.wheel(0, 40);
  expect(old.state).toEqual(["0: mousewheel -120"]);
});

test("a target hears mousewheel only if it has no wheel listener, whatever that reads", () => {
  const game = openListener("wheel mousewheel", "");
  game.eval(() => {
    window.onmousewheel = () => note("handler");
    document.addEventListener("mousewheel", () => note("document"));
  });
  game.wheel(0, 40);
  expect(game.state).toEqual(["0: wheel", "0: document"]);
  expect(game.eval("typeof onmousewheel")).toBe("function");
});

test("fingers give pointer and touch events, and a tap is a click", () => {
  const game = openListener("pointerdown pointerup touchstart touchmove touchend click", "");
  game.eval(() =>
    addEventListener("pointerdown", (event) => event.target.setPointerCapture(event.pointerId)),
  );
  game.touch(0, 110, 10);
  game.step();
  game.lift(0);
  expect(game.state).toEqual(["0: pointerdown", "0: touchstart", "1: pointerup", "1: touchend", "1: click"]);
  expect(() => game.lift(0)).toThrow(/that finger is not down/);
});

test("two fingers are two touches", () => {
  const game = openBlank(
    () => {
      document.ontouchmove = (event) =>
        note([...event.touches].map((touch) => `${touch.identifier}@${touch.clientX}`));
    },
    { touchscreen: true },
  );
  game.touch(3, 10, 10);
  game.touch(7, 50, 10);
  game.touch(7, 90, 10);
  expect(game.state).toEqual(["0: 3@10,7@90"]);
  expect(game.eval("navigator.maxTouchPoints")).toBe(10);
});

test("under pointer lock, buttons go to the element that has it until Escape", () => {
  const game = openListener("pointerlockchange", "");
  game.eval(() => {
    pad.onmousedown = (event) => note("fire", event.buttons);
    pad.requestPointerLock();
  });
  dawdle(game);
  expect(game.eval("document.pointerLockElement")).toBe(null);
  game.step();
  game.tap("MouseLeft");
  game.tap("Escape");
  game.step();
  expect(game.state).toEqual(["0: pointerlockchange", "1: fire 1", "1: pointerlockchange"]);
});

test("the gamepad is absent until it is used, and its triggers are buttons", () => {
  const game = openListener("gamepadconnected", "");
  expect(game.eval(() => navigator.getGamepads())).toEqual([null, null, null, null]);
  game.axis("RightY", -0.5);
  game.axis("RightTrigger", 0.75);
  game.hold("PadUp");
  const pad = game.eval(() => {
    const [pad] = navigator.getGamepads();
    return [pad instanceof Gamepad, pad.axes, pad.buttons[7].value, pad.buttons[12].pressed];
  });
  expect(pad).toEqual([true, [0, 0, 0, -0.5], 0.75, true]);
  expect(game.state).toEqual(["0: gamepadconnected"]);
});

test("positions are in design units when the game declares a size", () => {
  const game = openListener("mousedown", "clientX clientY", { expose: () => ({ size: [50, 50] }), dpr: 2 });
  game.click(25, 10);
  expect(game.state).toEqual(["0: mousedown 100 20"]);
  expect(game.viewport()).toEqual({ scale: 4, offsetX: 100, offsetY: 0 });
  expect(game.regions()["#pad"]).toEqual({ x: 25, y: 0, width: 25, height: 25 });
});

test("wrong input is refused with the right name", () => {
  const game = openListener("keydown", "");
  expect(() => game.tap("w")).toThrow('Did you mean "KeyW"?');
  expect(() => game.hold("Left")).toThrow('Did you mean "ArrowLeft"?');
  expect(() => game.hold("space")).toThrow('Did you mean "Space"?');
  expect(() => game.axis("leftx", 1)).toThrow('Did you mean "LeftX"?');
  expect(() => game.axis("LeftX", 2)).toThrow("from -1 to 1");
  expect(() => game.click("#nothing-like-it")).toThrow("There are: #pad");
  expect(game.state).toEqual([]);
});
