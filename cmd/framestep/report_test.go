package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/media/picture"
)

// strider is a game whose x goes up by speed while ArrowRight is down. It is red by x, and chimes at 10.
func strider(speed int) string {
	return fmt.Sprintf(`<script>
		let x = 0, isDown = false;
		onkeydown = onkeyup = (event) => { isDown = event.type === "keydown"; };
		requestAnimationFrame(function loop() {
			if (isDown && (x += %d) === 10) framestep.emit("chime", { x });
			document.documentElement.style.background = "rgb(" + x + ", 0, 0)";
			requestAnimationFrame(loop);
		});
		framestep.expose({ state: () => ({ hero: { x }, name: "walker" }) });
	</script>`, speed)
}

const walks = `test("walks", { weight: 3, cap: "scuffed", domains: ["legs"] }, () => {
  const game = open({ width: 64, height: 36 });
  game.step(4);
  game.hold("ArrowRight");
  game.step(12);
  game.release("ArrowRight");
  game.step(4);
  expect(game.state.hero.x).toBe(12);
});`

// redOf gives the red of a picture on the page.
func (p project) redOf(page reportPage, selector string) uint8 {
	file, unread := os.ReadFile(filepath.Join(p.dir, "moved", page.eval("$(`"+selector+"`).getAttribute('src')").(string)))
	shown, err := picture.Decode(file)
	if err != nil {
		p.Fatal(unread, err)
	}
	return shown.NRGBAAt(1, 1).R
}

func TestReportInABrowser(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"good/index.html": strider(1), "fast #1/index.html": strider(2), "a.play.ts": walks + `
		test("looks right", { cap: "great" }, () => {
			const game = open({ width: 320, height: 180 });
			game.hold("ArrowRight"); game.startVideo(); game.step(6); game.stopVideo("walk");
			expect(game).toMatchShot("walked");
		});`})
	p.run(statusFailed, "test", "--reference=good", "--game=fast #1", "--update")
	wantText(t, p.run(statusFailed, "report"), "The report is framestep-out/report/index.html")
	if err := os.Rename(filepath.Join(p.dir, "framestep-out", "report"), filepath.Join(p.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(filepath.Join(p.dir, "framestep-out")); err != nil {
		t.Fatal(err)
	}
	page := p.openReport("moved")
	page.shows("tbody", "good reference 100.0% flawless fast #1 0.0% scuffed legs scuffed")
	page.click("td a.fail")

	page.shows(".status", "ends exactly as the run did")
	page.shows(".source [aria-current]", "toBe(12)")
	page.drag(".track", 0.1, 0.3, 0.45)
	for selector, text := range map[string]string{
		".clock": "tick 9", ".state .changed": "x 8 10", ".held": "ArrowRight", ".events .now": "chime x: 10",
		".source [aria-current]": "game.step(12)", ".names .plot": "hero.x",
	} {
		page.shows(selector, text)
	}
	if own, reference := p.redOf(page, ".screens img"), p.redOf(page, ".screens figure + figure img"); own != 10 || reference != 5 {
		t.Errorf("the pictures of tick 9 have a red of %d and %d, want 10 and 5", own, reference)
	}
	page.click(".state .choice :last-child")
	page.shows(".state .changed", "x 5 10")
	page.press("ArrowRight", "]")
	page.shows(".clock, .held, .source [aria-current]", `tick 16 · 0.27 s no input game.release(`)
	page.press("Home")
	page.shows(".clock", "tick 0")
	page.click(".stage button:has(.play-icon)")
	page.shows(".clock", "tick 20")

	page.press("n")
	page.shows(".media", "walked Slider")
	page.drag(".slider input", 0.5, 0.25)
	page.await(`parseInt($(".slider").style.getPropertyValue("--split")) < 30 && $$(".small img").every((img) => img.naturalWidth === 320)`)
	page.eval(`$$("button").find((button) => button.innerText === "Play both").click()`)
	page.await(`$$("video").filter((video) => video.played.length > 0 && video.videoWidth === 320).length === 2`)

	page.press("/", "w", "a", "l", "Enter")
	page.shows(".sidebar footer", "2 of 4 tests")
	page.click(".chip[data-verdict=pass]")
	page.shows(".sidebar footer", "1 of 4 tests")
	light := page.eval("getComputedStyle(document.body).backgroundColor")
	if page.press("t"); page.eval("getComputedStyle(document.body).backgroundColor") == light {
		t.Error("the theme stays as it is")
	}
}

func TestReportSaysWhatItCannotReplay(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"game/index.html": strider(2), "a.play.ts": walks})
	p.run(statusFailed, "test", "--game=game")
	p.run(statusFailed, "report", "framestep-out", "--out=none", "--replays=0")
	p.edit("game/index.html", func([]byte) []byte { return []byte(strider(3)) })
	p.run(statusFailed, "report", "framestep-out", "--out=changed")
	p.edit("framestep-out/*/_calls/*", func(text []byte) []byte {
		return bytes.Replace(text, []byte(`"target":"game"`), []byte(`"target":"mailbox:box"`), 1)
	})
	p.run(statusFailed, "report", "framestep-out", "--out=live")
	if made := p.glob("box"); made != nil {
		t.Errorf("the report has attached to %s", made)
	}
	p.edit("framestep-out/*/_calls/*", func(text []byte) []byte { return text[:40] })
	p.run(statusFailed, "report", "framestep-out", "--out=damaged")

	page := p.openReport("none/report")
	page.shows(".calls", `hold("ArrowRight")`)
	for _, want := range [][2]string{
		{"none", "replays at most 0"}, {"changed", "differs from the run: its state at tick 20 is not the same; its picture"},
		{"live", "it is a live game"}, {"damaged", ".json cannot be read"},
	} {
		page.eval(`location.href = "../../` + want[0] + `/report/index.html"`)
		page.shows(".tab", want[1])
	}
}

func TestReportKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const markup = `</script><img src=x onerror=document.title=1><!--${1}'\u202e`
	p := newProject(t, map[string]string{
		"index.html": `<script>const text = "` + strings.ReplaceAll(markup, "<", `\x3c`) + `"; console.log(text);
			framestep.expose({ state: () => ({ [text]: text, $: new Map([[text, NaN]]), ["__proto__"]: 1 }) });</script>`,
		"a.play.ts": `const text = "` + markup + `";
			test(text + "\ud800", { tags: [text], domains: [text, "__proto__"] }, () => {
				console.log(text, "[[ATTACHMENT|a.play.ts]]"); attach("page.html", text); attach("<b>.svg", text);
				open(".", { width: 64, height: 36 }).eval("1, '<i>'"); expect(text).toBe("<u>");
			});`,
	})
	p.run(statusFailed, "test")
	_, output, _ := strings.Cut(p.run(statusFailed, "report", "--reporter=junit"), "<system-out>")
	wantText(t, output, `[[ATTACHMENT\u007ca.play.ts]]&#xA;[[ATTACHMENT|framestep-out/`)
	if runnable := append(p.glob("framestep-out/report/media/*.html"), p.glob("framestep-out/report/media/*.svg")...); runnable != nil {
		t.Errorf("a browser would run %s", runnable)
	}
	page := p.openReport("framestep-out/report")
	for _, view := range [][]string{{"1", "h2", ".sidebar", ".outcome", ".state", ".events", ".source"}, {"2", ".media"}, {"3", ".log"}, {"b", "thead", ".remarks"}} {
		page.shows("h1", "framestep")
		page.press(view[0])
		for _, selector := range view[1:] {
			page.shows(selector, `</script><img src=x onerror=document.title=1><!--${1}'\u202e`)
		}
		page.await(`document.title === "framestep report" && !$("i, u, img[src=x]")`)
	}
}

// The sample was written by the first release, which listed no jobs and kept no calls.
func TestResultsOfVersion1StillOpen(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil)
	if err := os.CopyFS(filepath.Join(p.dir, "old"), os.DirFS("testdata/results-v1")); err != nil {
		t.Fatal(err)
	}
	if report, _ := p.json(statusFailed, "report", "old"); !report.Whole {
		t.Errorf("the run is not whole: %+v", report)
	}
	wantText(t, p.run(statusFailed, "report", "old"), "FAIL walk.play.ts:4  walks a pixel a tick", "1 passed, 2 failed, 1 skipped")
	page := p.openReport("framestep-out/report")
	page.shows(".outcome", "expected 6 to be 3")
	page.press("j")
	page.await(`$$(".slider img").filter((img) => img.naturalWidth === 32).length === 2`)
}

func TestReportLeavesOtherFoldersAlone(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("t", () => {});`, "mine/report/index.html": "my own"})
	wantText(t, p.run(statusUsage, "report"), "there is no run of tests in framestep-out")
	p.run(statusWell, "test", "--out=mine", "--shard=2/2")
	wantText(t, p.run(statusUsage, "report", "--out=mine"), "mine/report is not a report of framestep's")
	wantText(t, p.run(statusUsage, "report", "mine", "--reporter=junit"), `errors="1"`, "shard 1/2 is missing")
	if own, _ := os.ReadFile(filepath.Join(p.dir, "mine/report/index.html")); string(own) != "my own" {
		t.Errorf("the page has become %q", own)
	}
}
