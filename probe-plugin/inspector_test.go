package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

// The size of the browser's window, which is small since it draws in software.
const pageWidth, pageHeight = 1100, 700

// page is the inspector of a running game, in headless Chromium.
type page struct {
	t      *testing.T
	ctx    context.Context
	kernel *plugintest.Process
	game   *client.Client // to see what the page did
	url    string
}

// browser starts Chromium for the length of a test.
func browser(t *testing.T) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(plugintest.Deadline))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); closeBrowser() })
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(pageWidth, pageHeight)))
	return ctx
}

func openInspector(tab context.Context, t *testing.T, manifest string, flags ...string) *page {
	kernel := plugintest.Start(t, plugintest.Command(t,
		append([]string{"--config", manifest, "--headless", "--inspect"}, flags...)...))
	return openPage(tab, t, kernel, attach(t, kernel, kernel.Line("probe: ")), kernel.Line("inspector: "))
}

func openPage(tab context.Context, t *testing.T, kernel *plugintest.Process, game *client.Client, url string) *page {
	ctx, cancel := context.WithTimeout(tab, 3*plugintest.Deadline)
	t.Cleanup(cancel)
	p := &page{t, ctx, kernel, game, url}
	p.do(chromedp.Navigate(p.url))
	p.shows("#tabs", "Plugins")
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, steps...))
}

// evaluate runs the body of an asynchronous JavaScript function.
func evaluate[R any](p *page, body string) R {
	p.t.Helper()
	return must(chromedp.Run(p.ctx, chromedp.Evaluate[R]("(async () => {"+body+"})()", chromedp.EvalAwaitPromise)))(p.t)
}

// until waits for a JavaScript expression to be true.
func (p *page) until(expression string) {
	p.t.Helper()
	p.kernel.Until(expression, func() bool {
		time.Sleep(20 * time.Millisecond) // asking flat out would starve the page
		return must(chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")))(p.t)
	})
}

func (p *page) shows(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

// press types keys into an element.
func (p *page) press(selector, keys string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)", selector))
	p.until(fmt.Sprintf("(document.querySelector(%q).focus(), true)", selector))
	p.do(chromedp.KeyEvent(keys))
}

// click clicks an element at shares of its width and height.
func (p *page) click(selector string, x, y float64) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.offsetWidth", selector))
	box := must(chromedp.Run(p.ctx, chromedp.Evaluate[struct{ X, Y, Width, Height float64 }](
		fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().toJSON()", selector))))(p.t)
	x, y = box.X+x*box.Width, box.Y+y*box.Height
	p.do(chromedp.MouseEvent("mouseMoved", x, y), chromedp.MouseClickXY(x, y))
}

// panel opens a tab and waits for a text in it.
func (p *page) panel(name, text string) {
	p.t.Helper()
	p.click("#tab-"+name, 0.5, 0.5)
	p.shows("#panel-"+name, text)
	p.screenshot(name)
}

// screenshot writes the page into the folder that OG_SCREENSHOTS names, if any.
func (p *page) screenshot(name string) {
	if dir := os.Getenv("OG_SCREENSHOTS"); dir != "" {
		time.Sleep(2 * time.Second) // for the other panels to catch up
		writeFile(p.t, filepath.Join(dir, name+".png"),
			string(must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p.t)))
	}
}

// TestTheInspector shares one browser, which is slow to start, between its parts.
func TestTheInspector(t *testing.T) {
	t.Parallel()
	tab := browser(t)
	for name, part := range map[string]func(context.Context, *testing.T){
		"tuning": tuneSkyhop, "crowd": listACrowd, "room": showADesync, "strangers": refuseStrangers,
		"level": buildALevel, "time": playAndAmend, "drag": dragInACrowd, "findings": openAFinding,
		"gizmos": turnAndScale, "mouse": playWithTheMouse,
	} {
		t.Run(name, func(t *testing.T) { part(tab, t) })
	}
}

func tuneSkyhop(tab context.Context, t *testing.T) {
	manifest := borrow(t, plugintest.Example("skyhop"))
	p := openInspector(tab, t, manifest, "--paused", "--setup", "level:1", "--commands",
		`0:key_down:ArrowRight; 0.4:key_down:Space; 0.7:key_up:Space;
		1:key_up:ArrowRight; 1.5:key_down:Space; 1.8:key_up:Space;
		2:dance; 2.3:key_down:ArrowRight; 2.6:key_down:Space`)
	p.press("#viewport", ">>>")
	p.shows("#tick", "180")

	for _, e := range do[render.Description](t, p.game, "describe", "{}").Entities {
		if e.ID == "player" {
			p.click("#viewport", e.Point.X/1280, e.Point.Y/720)
		}
	}
	p.shows("#selected", "player")
	p.shows("#boxes .selected", "player")
	p.press(`[data-field="og.Transform.position"] button`, kb.Enter)
	p.shows("#moment", " by ")
	p.panel("state", "Jumped")

	p.panel("audio", "Master")
	p.shows("#panel-audio", "0.40") // the seconds of the first jump
	p.panel("plugins", "probe-plugin")
	p.panel("log", "dance")

	p.click("#switch-theme", 0.5, 0.5)
	p.click("#scrub", 0.6, 0.5)
	p.until(`Math.abs(document.querySelector("#tick").textContent - 108) < 3`)
	p.panel("performance", "og.physics")
	p.press("#scrub", kb.Home+strings.Repeat(kb.ArrowRight, 10))
	p.until(`document.querySelector("#tick").textContent == 10`)
	if got := do[int](t, p.game, "tick", "{}"); got != 10 {
		t.Errorf("the game is at tick %d", got)
	}
	if p.game.Hello.Tier != "none" {
		p.until(`document.querySelector("#frame").naturalWidth > 100`)
		p.click("#tab-frame-tape", 0.5, 0.5)
		p.press("#record", kb.Enter)
		p.until(`(window.whole = document.querySelector(".fit").src)`)
		p.press(".draws button", kb.ArrowDown)
		p.shows("#panel-frame-tape", "Draw 1P")
		p.until(`document.querySelector(".fit").src != window.whole`)
		p.screenshot("frame-tape")
		p.press(`[aria-label="Sweep Hero.speed"]`, kb.Enter)
		p.until(`new Set([...document.querySelectorAll(".strip img")].map((picture) => picture.src)).size == 5`)
		p.screenshot("sweep")
	}

	p.press(`[data-field="Hero.jump"] [type="range"]`, kb.End)
	p.kernel.Until("the jump is tuned", func() bool {
		return do[float64](t, p.game, "get", `{"path": "player.Hero.jump"}`) == 40
	})
	p.click("#save", 0.5, 0.5)
	p.shows("#toast", "Saved ")
	mentions(t, readFile(t, filepath.Join(filepath.Dir(manifest), "assets", "scenes", "level.toml")), "jump = 40.0")
}

func listACrowd(tab context.Context, t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	p := openInspector(tab, t, plugintest.Example("swarm"), "--paused", "--setup", "spawn:100000")
	do[string](t, p.game, "spawn", fmt.Sprintf(`{"name": %q}`, markup))
	p.shows("#total", "100,00")
	p.press("#list", kb.End)
	p.until(`document.querySelector('#list [aria-selected="true"]')?.ariaPosInSet > 100000 &&
		document.querySelector("#rows").children.length < 100`)
	p.screenshot("crowd")
	p.press("#search", "ONERROR")
	p.until(`document.querySelector("#total").textContent == 1`)
	p.do(chromedp.KeyEvent(kb.Enter + kb.Home))
	p.shows("#selected", markup)
	p.until(`!document.querySelector('img[src="x"]')`)
}

func showADesync(tab context.Context, t *testing.T) {
	room := plugintest.Start(t, plugintest.Command(t, "relay", "--listen",
		"127.0.0.1:0")).Line("relay: ") + "/inspected"
	duel := plugintest.Example("duel")
	p := openInspector(tab, t, duel, "--no-render", "--room", room)
	plugintest.Start(t, plugintest.Command(t, "--config", duel, "--headless", "--no-render", "--realtime", "--room",
		room))
	p.click("#tab-room", 0.5, 0.5)
	p.shows("#panel-room", "ticks")
	p.click("#step-back", 0.5, 0.5)
	p.shows("#toast", "share one time line")
	if do[overview](t, p.game, "overview", "{}").Paused {
		t.Error("a refused step has paused the room")
	}
	do[bool](t, p.game, "set", `{"path": "p0.og.Transform.scale.x", "value": 3}`)
	p.panel("room", "p0.og.Transform.scale")
}

func refuseStrangers(tab context.Context, t *testing.T) {
	p := openInspector(tab, t, yard, "--no-render")
	p.shows("#liveness", "running")
	socket, own := "ws"+strings.TrimPrefix(p.url, "http")+"socket", p.url[:strings.Index(p.url, "/inspector")]
	opens := func(url string) bool {
		script := fmt.Sprintf("new Promise((say) => Object.assign(new WebSocket(%q), "+
			"{onopen: () => say(true), onerror: () => say(false)}))", url)
		return must(chromedp.Run(p.ctx, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)))(t)
	}
	if !opens(socket) || opens(p.game.URL) {
		t.Error("the page should reach its own socket, and not /probe")
	}
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<p>Another site")
	}))
	defer stranger.Close()
	p.do(chromedp.Navigate(stranger.URL))
	if opens(socket) {
		t.Error("a page of another origin reached the socket")
	}
	for url, origin := range map[string][]string{socket: nil,
		strings.Replace(socket, "/inspector/", "/inspector/A", 1): {own}} {
		_, reply, _ := websocket.Dial(t.Context(), url,
			&websocket.DialOptions{HTTPHeader: http.Header{"Origin": origin}})
		if reply == nil || reply.StatusCode != http.StatusForbidden {
			t.Errorf("%s from %q got %+v", url, origin, reply)
		}
	}
}
