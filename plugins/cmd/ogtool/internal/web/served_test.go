package web_test

import (
	"context"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// fakePad stands for a gamepad, which a browser cannot be made to think that it has.
const fakePad = `
const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
window.pad = { id: "Pad (Vendor: 054c)", index: 2, axes: [0, 0, 0, 0], buttons };
navigator.getGamepads = () => [null, null, pad];
window.plug = (type) => dispatchEvent(Object.assign(new Event(type), { gamepad: pad }));
`

// useEveryDevice plays a copy of the fixture with --web --watch.
func useEveryDevice(browser context.Context, t *testing.T) {
	dir := must(os.MkdirTemp(filepath.Join(filepath.Dir(fixture), ".."), "copy"))(t) // inside the module
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	edit := func(name, from, to string) {
		text := string(must(os.ReadFile(filepath.Join(filepath.Dir(fixture), name)))(t))
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(text, from, to, 1)), 0o666))
	}
	for _, name := range []string{"game.toml", "main.go", "assets/colour.txt"} {
		edit(name, "", "")
	}
	manifest := filepath.Join(dir, "game.toml")
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", manifest, "--web", "--watch"))
	url := kernel.Line("web: ")
	refuseStrangers(t, url)

	p := openTab(browser, t, 320, 240, fakePad, `Object.defineProperty(navigator, "language", {value: "pt-BR"})`)
	p.open(url)
	p.frames(1)
	p.until(`facts.locale == "pt-BR"`)
	for _, use := range []func(*tab){useMouse, useKeysAndSaves, usePad, useText, useTouch, hide, capture} {
		use(p)
	}

	edit("assets/colour.txt", "green", "blue")
	p.until(`facts.colour == "blue"`)
	edit("main.go", `"first"`, `"second"`)
	p.until(`facts.version == "second"`)
	if !p.holds(`facts.name == "aé日本" && facts.jumps == 3`) {
		t.Error("the world did not outlast the new code")
	}
	p.open(url)
	p.frames(1)
	p.until(`facts.saves == 1 && facts.jumps == 0`)
	p.press("KeyL")
	p.until("facts.jumps == 1")

	if r := kernel.Interrupt(); r.Status != 0 || !strings.Contains(r.Stdout, "\ntick ") {
		t.Errorf("Ctrl-C gave %v", r)
	}
}

func refuseStrangers(t *testing.T, url string) {
	foreign := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://127.0.0.1:1"}}}
	for address, options := range map[string]*websocket.DialOptions{
		url + "socket/page": foreign, strings.TrimSuffix(url, "/") + "A/socket/page": nil,
	} {
		if _, _, err := websocket.Dial(t.Context(), address, options); err == nil { //nolint:bodyclose // Dial closes it
			t.Errorf("%s answered a stranger", address)
		}
	}
}

// useMouse allows for the bars: the surface of 320x180 starts 30 pixels down, at any density.
func useMouse(p *tab) {
	p.click(100, 80)
	p.until("facts.clickX == 100 && facts.clickY == 50")
	p.resize(160, 120, 3)
	p.until(`$("canvas").width == 480`)
	p.click(100, 80)
	p.until("facts.clickX == 200 && facts.clickY == 130")
	p.resize(320, 240, 1)
}

func useKeysAndSaves(p *tab) {
	p.press("Space")
	p.until("facts.jumps == 1")
	p.press("KeyS")
	p.until(`await stored("fixture/saves/quick.ogsave") && await stored("fixture/store.json")`)
}

func usePad(p *tab) {
	p.run(`plug("gamepadconnected"), pad.buttons[0].pressed = true, pad.axes[1] = -1`)
	p.until("facts.jumps == 2 && facts.moveY == 1")
	p.run(`plug("gamepaddisconnected")`)
	p.until("facts.moveY == 0")
}

func useText(p *tab) {
	p.press("KeyT")
	p.until(`document.activeElement.id == "og-typing"`)
	p.call("Input.dispatchKeyEvent", params{"type": "keyDown", "code": "KeyQ", "key": "a", "text": "a"})
	p.key("keyUp", "KeyQ")
	p.call("Input.insertText", params{"text": "éx"})
	p.press("Backspace")
	p.call("Input.imeSetComposition", params{"text": "nihon", "selectionStart": 5, "selectionEnd": 5})
	p.call("Input.insertText", params{"text": "日本"})
	p.until(`facts.name == "aé日本"`)
	p.press("Enter")
	p.until(`document.activeElement.id == "og-game"`)
}

func useTouch(p *tab) {
	if p.holds(`$(".og-stick").offsetWidth`) {
		p.t.Error("a player with a keyboard is shown controls")
	}
	p.call("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
	p.touch("touchStart", image.Pt(160, 40))
	p.touch("touchEnd")
	p.until("facts.clickX == 160 && facts.clickY == 10")
	p.says("<b>Jump")
	p.touch("touchStart", p.centreOf(".og-stick").Add(image.Pt(-60, 0)), p.centreOf(".og-button"))
	p.until("facts.moveX == -1 && facts.jumps == 3")
	p.screenshot("controls")
	p.touch("touchEnd")
	p.until("facts.moveX == 0")
	p.call("Emulation.setTouchEmulationEnabled", params{"enabled": false})
}

// hide takes away what a hidden tab lacks: its frames and its timers. The ticks go on.
func hide(p *tab) {
	const show = `Object.defineProperty(document, "hidden", {value: hidden, configurable: true}),
		document.dispatchEvent(new Event("visibilitychange"))`
	p.run(`window.timers = {setTimeout, requestAnimationFrame}, window.hidden = true, ` + show +
		`, window.setTimeout = window.requestAnimationFrame = () => 0`)
	p.until("facts.hidden")
	// Calls of the probe would wake the game, so there are none while the ticks are counted.
	p.run(`window.beats = 0, window.between = ogkernel.betweenTicks,
		ogkernel.betweenTicks = () => (beats++, between())`)
	p.until("beats > 60")
	p.run("Object.assign(window, timers), window.hidden = false, " + show)
	p.until("!facts.hidden")
	p.frames(2)
}

func capture(p *tab) {
	p.press("KeyC")
	p.until(`document.pointerLockElement`)
	p.run("document.exitPointerLock()")
	p.press("KeyF")
	p.until("document.fullscreenElement")
}
