package web_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// spy runs in every document before its own scripts. It counts frames, and listens to what a worklet sends out.
const spy = `
window.spy = { frames: 0, loudest: 0, thrown: "" };
addEventListener("error", (event) => spy.thrown += event.error?.stack ?? event.message);
spy.broken = new Promise((resolve) => addEventListener("error", () => resolve({})));
const blit = WebGL2RenderingContext.prototype.blitFramebuffer;
WebGL2RenderingContext.prototype.blitFramebuffer = function (...args) {
	spy.frames += this.getParameter(this.DRAW_FRAMEBUFFER_BINDING) ? 0 : 1;
	blit.apply(this, args);
};
const connect = AudioNode.prototype.connect;
AudioWorkletNode.prototype.connect = function (to) {
	const analyser = new AnalyserNode(this.context, { fftSize: 32768 }), samples = new Float32Array(32768);
	connect.call(this, analyser);
	setInterval(() => {
		analyser.getFloatTimeDomainData(samples);
		spy.loudest = Math.max(spy.loudest, Math.sqrt(samples.reduce((sum, s) => sum + s * s, 0) / samples.length));
	}, 300);
	return connect.call(this, to);
};
window.stored = (key) => new Promise((resolve) => {
	const request = indexedDB.open("ogkernel");
	request.onupgradeneeded = () => { request.transaction.abort(); resolve(""); };
	request.onsuccess = () => {
		request.result.transaction("files").objectStore("files").get(key).onsuccess =
			(event) => resolve(new TextDecoder().decode(event.target.result));
	};
});
`

type params = map[string]any

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startChromium returns the context of a browser that, like a player's, makes no sound before a gesture.
func startChromium(t testing.TB) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(),
		chromedp.ExecPath(program), chromedp.Headless, chromedp.NoFirstRun,
		chromedp.WSURLReadTimeout(plugintest.Deadline),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-gpu-compositing", true),
		chromedp.Flag("disable-gpu-watchdog", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-extensions", true), chromedp.Flag("disable-dev-shm-usage", true))
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); closeBrowser() })
	check(t, chromedp.Do(ctx))
	return ctx
}

// tab is a page, whose game may be in its first frame.
type tab struct {
	t   testing.TB
	ctx context.Context
}

// openTab opens an empty tab of some size, with scripts that run in each of its documents.
func openTab(browser context.Context, t testing.TB, width, height int, scripts ...string) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	p := &tab{t, ctx}
	check(t, chromedp.Do(ctx))
	p.resize(width, height, 1)
	for _, script := range append([]string{spy}, scripts...) {
		p.call("Page.addScriptToEvaluateOnNewDocument", params{"source": script})
	}
	return p
}

func (p *tab) call(method string, with params) {
	p.t.Helper()
	must(chromedp.Call(p.ctx, cdp.Command[params, struct{}]{Method: method}, with))(p.t)
}

// resize gives the tab a size in points, each of which is so many pixels across.
func (p *tab) resize(width, height, density int) {
	p.t.Helper()
	p.call("Emulation.setDeviceMetricsOverride",
		params{"width": width, "height": height, "deviceScaleFactor": density, "mobile": false})
}

func (p *tab) open(url string) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, chromedp.Navigate(url)))
}

// evaluate returns the value of an expression in the game's window. It may await, and use the game's facts.
func evaluate[T any](p *tab, expression string) (T, error) {
	const script = `(frames[0] ?? window).eval(%q)`
	if strings.Contains(expression, "facts.") {
		const facts = "(await Promise.race([__runtime_probe__.state(), spy.broken])).facts"
		expression = fmt.Sprintf("await (async (facts) => %s)(%s)", expression, facts)
	}
	expression = fmt.Sprintf("(async () => { const $ = (s) => document.querySelector(s); return %s })()", expression)
	return chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, expression), chromedp.EvalAwaitPromise))
}

func (p *tab) holds(expression string) bool {
	holds, _ := evaluate[bool](p, "Boolean("+expression+")") // a page that is loading has no answer
	return holds
}

func (p *tab) run(statement string) {
	p.t.Helper()
	must(evaluate[bool](p, "("+statement+", true)"))(p.t)
}

// givenUp is true of a page that has stopped for any reason but the game's own crash.
const givenUp = `spy.thrown || /has stopped|could not start|has ended/.test($("#og-game").innerText)`

// until waits for an expression to be true.
func (p *tab) until(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(plugintest.Deadline); !p.holds(expression); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) || p.holds(givenUp) && !p.holds(expression) {
			text, err := evaluate[string](p, "document.body.innerText + spy.thrown + ($('pre')?.textContent ?? '')")
			p.screenshot("failure")
			p.t.Fatalf("never %s; the page says %q (%v)", expression, text, err)
		}
	}
}

func (p *tab) says(text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// notices waits for a notice, which may have shown and gone.
func (p *tab) notices(text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`$("#og-notice").textContent.includes(%q)`, text))
}

// frames waits for some more frames.
func (p *tab) frames(count int) {
	p.t.Helper()
	p.until("spy.frames > 0")
	p.until(fmt.Sprint("spy.frames >= ", must(evaluate[int](p, "spy.frames"))(p.t)+count))
}

// key sends a real "keyDown" or "keyUp" of a key, by its code.
func (p *tab) key(kind, code string) {
	p.t.Helper()
	p.call("Input.dispatchKeyEvent", params{"type": kind, "code": code, "key": code})
}

func (p *tab) press(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.key("keyDown", code)
		p.key("keyUp", code)
	}
}

func (p *tab) click(x, y float64) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, chromedp.MouseClickXY(x, y)))
}

// touch puts fingers at points, or with none lifts them.
func (p *tab) touch(kind string, points ...image.Point) {
	p.t.Helper()
	fingers := []params{}
	for i, at := range points {
		fingers = append(fingers, params{"id": i, "x": at.X, "y": at.Y})
	}
	p.call("Input.dispatchTouchEvent", params{"type": kind, "touchPoints": fingers})
}

func (p *tab) centreOf(selector string) image.Point {
	p.t.Helper()
	p.until(fmt.Sprintf("$(%q)?.offsetWidth", selector))
	box := must(evaluate[struct{ X, Y, Width, Height float64 }](p,
		fmt.Sprintf("$(%q).getBoundingClientRect().toJSON()", selector)))(p.t)
	return image.Pt(int(box.X+box.Width/2), int(box.Y+box.Height/2))
}

// screenshot also writes the picture into the folder that OG_SCREENSHOTS names, if any.
func (p *tab) screenshot(name string) image.Image {
	p.t.Helper()
	data := must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p.t)
	if dir := os.Getenv("OG_SCREENSHOTS"); dir != "" {
		check(p.t, os.WriteFile(filepath.Join(dir, name+".png"), data, 0o666))
	}
	return must(png.Decode(bytes.NewReader(data)))(p.t)
}
