package script_test

import "testing"

// The walker adds 1 to x on each tick that ArrowRight is down, and throws in the tick that is set as throwAt.
const walker = `<button id="b" onclick="hero.clicks++">b</button><script>
	var hero = { x: 0, clicks: 0 }, right = false, frame = 0, throwAt = -1, level = 1, game = "page global";
	var crowd = Array.from({ length: 20000 }, (_, id) => ({ id, tags: [id] }));
	onkeydown = onkeyup = (event) => (right = event.type === "keydown");
	requestAnimationFrame(function loop() {
		requestAnimationFrame(loop);
		if (right) hero.x++;
		if (++frame === throwAt) throw new Error("boom");
	});
	framestep.expose({ state: () => hero, verbs: { add: (a, b) => a + b, hero: { put: (x) => (hero.x = x) } } });
</script>`

func walkerFiles() map[string]string {
	return map[string]string{
		"walker/index.html": walker,
		"lib/help.ts": head + `export const right = 1, target = "../walker";
			export const openWalker = () => open("../walker");
			export default 1;
			export const openAt = (path) => open(path);`,
	}
}

func TestArguments(t *testing.T) {
	check(t, walkerFiles(), `const start = () => open("./walker");`, []playCase{
		{"defaults", `const game = start(); game.step(); game.step(undefined); expect(game.tick).toBe(2)`, "pass"},
		{"fraction", `start().step(1.5)`, "fail: step(1.5): n must be a whole number, not 1.5"},
		{"text", `start().step("3")`, `fail: step("3"): n must be a whole number, not "3"`},
		{"NaN", `start().move(NaN, 1)`, "fail: move(NaN, 1): x must be a finite number, not NaN"},
		{"too few", `start().hold()`, "fail: hold(): code is missing. The call is hold(code)"},
		{"too many", `start().step(1, 2)`, "fail: step(1, 2): there are too many arguments. The call is step(n = 1)"},
		{"option", `start().tap("Space", { tick: 2 })`, `fail: tap("Space", {tick: 2}): "tick" is not an option. Did you mean "ticks"?`},
		{"verb", `start().advance()`, `fail: game.advance: no such verb. Did you mean "step"?`},
		{"assignment", `start().tick = 3`, "fail: game.tick cannot be assigned to"},
		{"region", `start().click({ x: 1 })`, "fail: click({x: 1}): region: a region is a name"},
		{"overloads", `const game = await start(); game.click("#b"); game.step(); game.click(15, 15); game.step();
			expect(game.state.clicks).toBe(2)`, "pass"},
		{"namespace", `const game = start(); game.debug.hero.put(game.debug.add(3, 4)); expect(game.state.x).toBe(7)`, "pass"},
		{"data both ways", `const sent = { n: [NaN, -0, 2n, undefined], m: new Map([[1, new Set("a")]]) };
			sent.self = sent;
			const back = start().eval((value) => value, sent);
			expect(back).toStrictEqual(sent); expect(back.self).toBe(back)`, "pass"},
		{"results", `const game = start(); game.eval(() => framestep.emit("coin", { worth: 2 }));
			expect(JSON.stringify(game.events("coin"))).toBe('[{"kind":"coin","tick":0,"time":0,"worth":2}]');
			expect(game.events("sound")).toStrictEqual([])`, "pass"},
	})
}

func TestFunctionsSentIntoThePage(t *testing.T) {
	check(t, walkerFiles(), `import crowd, { right, right as frame, openWalker, openAt, target } from "./lib/help"; const hero = frame + right; let level = 5;`, []playCase{
		{"names of the file", `const game = openWalker();
			expect(game.eval(() => ["é", game, hero.x, right, frame, { game }, ` + "`${game} game2`" + `]))
				.toEqual(["é", "page global", 0, false, 0, { game: "page global" }, "page global game2"])`, "pass"},
		{"a default import", `expect(openWalker().eval(() => crowd.length)).toBe(20000)`, "pass"},
		{"a name in every position", `const game = openWalker();
			expect(game.eval(hero => hero.x, { x: 7 })).toBe(7);
			expect(game.eval(async game => { game.n++; const { n: hero = 0, ...right } = game; right.n = hero; return right; }, { n: 1 })).toEqual({ n: 2 });
			game.eval(() => { hero.x = 5; level++; for (const right of [1]) hero.x += right; class crowd { static n = 1 } hero.x += crowd.n });
			expect(game.eval("[hero.x, level]")).toEqual([7, 2])`, "pass"},
		{"method", `expect(open("./walker", { state() { return { x: hero.x }; } }).state).toEqual({ x: 0 })`, "pass"},
		{"async", `expect(openWalker().eval(async (n: number) => (await n) + (hero?.x ?? 9), 2)).toBe(2)`, "pass"},
		{"lowered syntax", `expect(openWalker().eval(async () => (await (async function* () { yield 4; })().next()).value)).toBe(4)`, "pass"},
		{"bound", `openWalker().eval(Math.max)`, "fail: eval("},
		{"paths start at the file that names them", `openAt("./walker"); open(target)`, "pass"},
	})
}

func TestLargeStateIsPlainData(t *testing.T) {
	check(t, walkerFiles(), `const start = () => open("./walker", { state: () => ({ hero, crowd }) });`, []playCase{
		{"reading", `const { state } = start();
			expect(Array.isArray(state.crowd)).toBe(true);
			expect(state.crowd[3]).toBe(state.crowd[3]);
			expect(state.crowd.filter((one) => one.id < 2)).toEqual([{ id: 0, tags: [0] }, { id: 1, tags: [1] }]);
			expect(state).toMatchObject({ hero: { x: 0 } });
			expect(Object.keys({ ...state })).toEqual(["hero", "crowd"]);
			expect(JSON.parse(JSON.stringify(state))).toStrictEqual(state)`, "pass"},
		{"changing", `const { state } = start(); state.crowd.reverse().pop(); delete state.hero; state.more = 1;
			expect([state.crowd[0].id, state.crowd.length, Object.keys(state)]).toEqual([19999, 19999, ["crowd", "more"]])`, "pass"},
		{"sampling", `const game = start(); game.hold("ArrowRight");
			expect(game.sample(2, (state) => state).map((state) => state.hero.x)).toEqual([1, 2])`, "pass"},
	})
}

func TestWaitsAndErrors(t *testing.T) {
	const throwing = `const game = start(); game.eval(() => { throwAt = 2; }); `
	check(t, walkerFiles(), `const start = () => open("./walker");`, []playCase{
		{"until", `const game = start(); game.hold("ArrowRight"); expect(game.until((s) => s.x === 3)).toBe(3)`, "pass"},
		{"until in vain", `start().until((s) => s.x > 0, { within: 5 })`,
			"fail: until((s) => s.x > 0) is still false after 5 ticks\n  ticks 0-5  x = 0"},
		{"a condition that awaits", `start().until(async () => await false, { within: 1 })`, "fail: until(async () => await false) is still false"},
		{"a condition that loops", `start().until(() => { for (;;); })`, "fail: the play file has run for 1s"},
		{"sample rethrows", `start().sample(2, (s) => expect(s.x).toBe(1))`, "fail: expected 0 to be 1"},
		{"endless stepping", `const game = start(); for (;;) try { game.step() } catch {}`, "fail: the test has used game.step 500 times"},
		{"caught error", throwing + `try { game.step(3) } catch {}`, "fail: at tick 2 the game threw"},
		{"required error", throwing + `expect(() => game.step(3)).toThrow("boom"); game.step()`, "pass"},
		{"caught mistake", `try { start().hold("Nope") } catch {}`, "pass"},
	})
}

func TestSetup(t *testing.T) {
	files := walkerFiles()
	files[setupFile] = `export const options = { root: "..", hz: 10 };
		export default async (game) => { await game.hold("ArrowRight"); await game.step(2); };`
	check(t, files, "", []playCase{
		{"options and function", `const game = open("./walker"); expect([game.time, game.state.x]).toEqual([200, 2])`, "pass"},
		{"the test's options win", `expect(open("./walker", { hz: 20 }).time).toBe(100)`, "pass"},
	})
}
