import { expect, test } from "framestep";
import { openGame } from "./games";

test("the state has cycles, and only names what is a resource", () => {
  const { state } = openGame("clocks");
  expect(state.self).toBe(state);
  expect(state).toMatchObject({ mutex: "[sync.Mutex]", image: "[image 3×2]", nobody: null });
});

test("a game with an empty struct has the variables of its main package", () => {
  expect(openGame("empty").state).toMatchObject({ lives: 3, art: "[embed.FS]" });
});

test("the verbs are the game's own methods, with their comments", () => {
  const game = openGame("clocks");
  expect(game.help("nap")).toMatch(/nap\(seconds: integer\).*sleeps for that many seconds/s);
  expect(game.help().match(/game\.debug\.[\w.]+(?=\()/g)).toEqual(["game.debug.nap", "game.debug.setRate"]);
});

test("a game sees what it has saved, and no other game does", () => {
  const game = openGame("saver");
  const other = openGame("saver");
  const theirs = other.debug.places();
  for (const [index, folder] of game.debug.places().entries()) {
    for (const name of ["slot.txt", "saves/1/slot.txt"]) {
      game.debug.write(`${folder}/${name}`, "level 2");
      expect(game.debug.read(`${folder}/${name}`)).toBe("level 2");
      expect(() => other.debug.read(`${theirs[index]}/${name}`)).toThrow("no such file");
    }
  }
});

test("a game cannot change or remove its own files", () => {
  const game = openGame("saver");
  const original = game.debug.read("go.mod");
  game.debug.write("go.mod", "lost");
  expect(game.debug.read("go.mod")).toBe("lost");
  game.debug.remove("go.mod");
  game.debug.write("go.save", "");
  expect(game.debug.list("go.*")).toEqual(["go.save", "go.sum"]);
  expect(game.debug.read("go.sum")).toContain("ebiten");
  expect(() => game.debug.read("go.mod")).toThrow("no such file");
  expect(openGame("saver").debug.read("go.mod")).toBe(original);
});

test.each([
  ["index", /at tick 5 the game threw .*index out of range.*game\/faults\.go:\d+/s],
  ["draw", /at tick 5 the game threw .*width.*game\/faults\.go:\d+/s],
  ["goroutine", /at tick 5 the game crashed.*panic: aside.*game\/faults\.go:\d+/s],
  ["error", /at tick 5 the game crashed.*out of cheese/s],
  ["quit", /at tick 5 the game exited/],
])("the end of a game has its tick and its cause: %s", (fault, message) => {
  expect(() => openGame(`faulty ${fault}`).step(9)).toThrow(message);
});
