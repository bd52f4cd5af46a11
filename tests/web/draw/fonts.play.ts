// In block.ttf a full stop fills its whole em square. In any other font it leaves the middle empty.
import { expect, test } from "framestep";
import { openBlank, RED, WHITE } from "./blank";

test.each([
  ["a face with its bytes", 'document.fonts.add(new FontFace("Block", bytes))'],
  ["a face with a URL", 'document.fonts.add(new FontFace("Block", "url(block.ttf)"))'],
  ["a style sheet with a URL", 'declare("block.ttf")'],
  [
    "a style sheet with inline data",
    'declare("data:font/ttf;base64," + btoa(String.fromCharCode(...bytes)))',
  ],
])("text keeps the font that it was drawn in when %s comes late", (_name, addFont) => {
  const game = openBlank(async () => {
    const pen = canvas.getContext("2d");
    pen.font = "20px Block";
    pen.fillStyle = "red";
    window.write = (x, y) => pen.fillText(".", x, y);
    window.bytes = new Uint8Array(await (await fetch("block.ttf")).arrayBuffer());
    window.declare = (url) => {
      const rule = `@font-face { font-family: Block; src: url(${url}) }`;
      document.head.append(Object.assign(document.createElement("style"), { textContent: rule }));
    };
  });
  game.eval("write(0, 20)");
  game.step();
  game.eval(`${addFont}; write(0, 40)`);
  game.step(2);
  game.eval("write(20, 20)");
  expect([game.pixel(10, 5), game.pixel(30, 5)]).toEqual([WHITE, RED]);
});
