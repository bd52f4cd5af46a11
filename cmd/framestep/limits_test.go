package main

import (
	"os"
	"path/filepath"
	"testing"
)

// grow makes a file of that many MB, which takes no room on most disks.
func (p project) grow(name string, megabytes int64) {
	if err := os.Truncate(filepath.Join(p.dir, name), megabytes<<20); err != nil {
		p.Fatal(err)
	}
}

func TestAPageGetsAFileThatItsPipeCannotCarry(t *testing.T) {
	p := newProject(t, map[string]string{"index.html": "", "large.bin": "start", "huge.bin": "", "a.play.ts": `test("loads", () => {
		const game = open(".");
		const load = async (name) => { const response = await fetch(name); return [response.url, (await response.arrayBuffer()).byteLength]; };
		expect(game.eval(load, "large.bin")).toEqual(["http://game.localhost/large.bin", 80 << 20]);
		game.eval(load, "huge.bin");
		expect(game.events("asset")).toMatchObject([{ ok: true }, { ok: false, reason: expect.stringContaining("over 256 MB") }]);
	});`})
	p.grow("large.bin", 80)
	p.grow("huge.bin", 257)
	p.run(statusWell, "test")
}

func TestLimitsOfARun(t *testing.T) {
	p := newProject(t, map[string]string{
		"data.json": "", "imports.play.ts": `import data from "./data.json"; test("a", () => data);`,
		"a.play.ts": `test("long", () => { throw new Error("x".repeat(1e6)); }); test("b", () => {});`,
	})
	p.grow("data.json", 33)
	wantText(t, p.run(statusFailed, "test", "imports.play.ts"), "data.json is over 32 MB")
	wantText(t, p.run(statusUsage, "test", "a.play.ts", "--repeat=1000001"), "--repeat takes at most 1000000")
	wantText(t, p.run(statusUsage, "test", "a.play.ts", "--repeat=500001"), "come to over 1000000")
	if message := p.results(statusFailed, "a.play.ts")[0].Message; len(message) > 66_000 {
		t.Errorf("the message has %d bytes", len(message))
	}
}
