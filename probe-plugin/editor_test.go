package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

// editor is the page of a project that is being edited.
type editor struct {
	*page
	project
}

func openEditor(tab context.Context, t *testing.T, manifest string, flags ...string) editor {
	p := editProject(t, manifest, flags...)
	return editor{openPage(tab, t, p.kernel, p.game, p.kernel.Line("editor: ")), p}
}

type point struct{ X, Y float64 }

// middleOf returns the middle of an element, once there is one.
func (p *page) middleOf(selector string) point {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.offsetWidth", selector))
	return evaluate[point](p, fmt.Sprintf(`const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};`, selector))
}

// at returns where a point of the world shows on the page.
func (e editor) at(x, y float64) point {
	return evaluate[point](e.page, fmt.Sprintf(`const {camera} = await import("./edit/camera.js");
		const {x, y} = camera.eye.project([%g, %g, 0]);
		const box = document.getElementById("canvas").getBoundingClientRect();
		return {x: box.x + x, y: box.y + y};`, x, y))
}

// hold presses the mouse's button at one point and moves to another, in steps.
func (p *page) hold(from, to point) {
	p.t.Helper()
	p.do(chromedp.MouseEvent("mouseMoved", from.X, from.Y),
		chromedp.MouseEvent("mousePressed", from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", (from.X+to.X)/2, (from.Y+to.Y)/2, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseMoved", to.X, to.Y, chromedp.ButtonLeft))
}

func (p *page) release(at point) {
	p.t.Helper()
	p.do(chromedp.MouseEvent("mouseReleased", at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// drag drags, and waits for the step that that makes.
func (e editor) drag(from, to point, step string) {
	e.Helper()
	e.hold(from, to)
	e.release(to)
	e.made(step)
}

// made waits until the page has caught up with a step.
func (e editor) made(step string) {
	e.Helper()
	e.until(fmt.Sprintf(`document.querySelector("#undo").title.includes(%q)`, step))
	evaluate[bool](e.page, `await (await import("./edit/document.js")).refresh(); return true;`)
}

func (e editor) choose(item string) { e.click(fmt.Sprintf(`[data-item=%q]`, item), 0.5, 0.5) }

func (e editor) place(prefab string, x, y float64) {
	e.Helper()
	path := "prefabs/" + prefab + ".toml"
	e.drag(e.middleOf(fmt.Sprintf("[data-asset=%q]", path)), e.at(x, y), "Add "+path)
	e.shows("#selected", prefab)
}

// buildALevel makes a level from nothing with the mouse, saves it, and has a playtest win it.
func buildALevel(tab context.Context, t *testing.T) {
	e := openEditor(tab, t, borrow(t, workshop))
	e.shows("#tree", "player")
	e.click("#scene", 0.5, 0.5)
	e.choose("New scene…")
	e.click(".question button", 0.5, 0.5)
	e.shows("#tree", "untitled.toml")
	e.press("#snap-step", "0.5"+kb.Enter)

	e.place("ground", -3, -0.5)
	e.place("hero", -5, 1)
	e.place("flag", 0, 1)
	arm := func(p point) point { return point{p.X + 50, p.Y} }
	e.drag(arm(e.at(0, 1)), arm(e.at(6, 4)), "Move flag") // which keeps to the arm's axis

	ground := e.at(-1, -0.5)
	e.do(chromedp.MouseClickXY(ground.X, ground.Y))
	e.shows("#selected", "ground")
	e.do(chromedp.MouseClickXY(ground.X, ground.Y, chromedp.ButtonRight))
	e.choose("Duplicate")
	e.shows("#selected", "ground2")
	e.drag(e.at(-5, -0.5), e.at(2, -0.5), "Move ground2")
	e.drag(e.at(1, -0.5), e.at(0, -0.5), "Change the Collider") // to bridge the gap
	e.until(`document.querySelector('[data-field="og.Collider.size"]').dataset.mark == "override"`)
	e.click("#add", 0.5, 0.5)
	e.choose("Add camera")
	e.made("Add camera")

	e.drag(e.middleOf(`#tree [data-id="flag"]`), e.middleOf(`#tree [data-id="ground2"]`), "Move flag into ground2")
	e.drag(e.at(-7, 3), e.at(-4, 0.2), "") // a box round the hero
	e.shows("#selected", "hero")
	e.press("#canvas", kb.Delete)
	e.made("Delete hero")
	e.do(chromedp.Reload())
	e.made("Delete hero")
	e.click("#undo", 0.5, 0.5)
	e.shows("#tree", "hero")
	e.screenshot("level")
	e.click("#save", 0.5, 0.5)
	e.shows("#toast", "Saved untitled.toml")

	level, _, _ := strings.Cut(e.read("untitled.toml"), "\n[entities.camera]")
	e.is("the level", level, `[entities.ground]
prefab = "prefabs/ground.toml"

[entities.ground."og.Transform"]
position = [-3.0, -0.5, 0.0]

[entities.ground2]
prefab = "prefabs/ground.toml"

[entities.ground2."og.Transform"]
position = [4.0, -0.5, 0.0]

[entities.ground2."og.Collider"]
size = { x = 7.0 }
offset = { x = -0.5 }

[entities.hero]
prefab = "prefabs/hero.toml"

[entities.hero."og.Transform"]
position = [-5.0, 1.0, 0.0]

[entities.flag]
prefab = "prefabs/flag.toml"
parent = "ground2"

[entities.flag."og.Transform"]
position = [2.0, 1.5, 0.0]
`)
	writeFile(t, filepath.Join(filepath.Dir(e.manifest), "tests", "level.toml"), `set = ["game.scene=untitled.toml"]
commands = "0:expect:state:won==false; 0:key_down:ArrowRight; 0:until:180:state:won==true"`)
	if r := shell(t, filepath.Dir(e.manifest), "test", "--no-render"); r.Status != 0 {
		t.Error(r)
	}
}

// turnAndScale drags those handles of an entity whose parent mirrors it, and so reverses its turns.
func turnAndScale(tab context.Context, t *testing.T) {
	e := openEditor(tab, t, borrow(t, workshop), "--no-render")
	e.edit(`{"op": "add", "name": "mirror", "components": {"og.Transform": {"position": [0, 3], "scale": [-1, 1, 1]}}}`,
		`{"op": "add", "name": "arm", "parent": "mirror", "components": {"og.Transform": {}}}`)
	e.click(`#tree [data-id="arm"]`, 0.5, 0.5)
	e.shows("#selected", "arm")
	e.middleOf(`[data-field="og.Transform.scale"]`) // the handles come with the fields
	pivot := e.at(0, 3)
	const reach = 72 // pixels, of the ring and the arms
	e.click("#tool-scale", 0.5, 0.5)
	e.drag(point{pivot.X, pivot.Y - 50}, point{pivot.X, pivot.Y - 100}, "Scale arm")
	mentions(t, e.text(), "scale = [1.0, 2.0, 1.0]")
	e.click("#tool-turn", 0.5, 0.5)
	e.drag(point{pivot.X + reach, pivot.Y}, point{pivot.X, pivot.Y - reach}, "Turn arm")
	mentions(t, e.text(), "rotation = [0.0, 0.0, -0.707107, 0.707107]")
}

// playWithTheMouse reads in the journal what the game gets of the page's mouse, and then cuts the page off.
func playWithTheMouse(tab context.Context, t *testing.T) {
	e := openEditor(tab, t, borrow(t, workshop), "--no-render")
	e.click("#mode-play", 0.5, 0.5)
	e.until(`document.querySelector("#viewport").matches(".playing:focus")`)
	at := e.middleOf("#viewport")
	mouse := func(kind input.DispatchMouseEventType, button input.MouseButton, held int64) {
		e.do(chromedp.MouseEvent(kind, at.X, at.Y, func(p *input.DispatchMouseEventParams) {
			p.Button, p.Buttons, p.ClickCount = button, held, 1
		}))
	}
	mouse("mousePressed", "left", 1)
	mouse("mousePressed", "right", 3)
	mouse("mouseReleased", "left", 2)
	mouse("mouseReleased", "right", 0)
	evaluate[bool](e.page, `const send = (event) => document.activeElement.dispatchEvent(event);
		send(new KeyboardEvent("keydown", {code: "KeyS", key: "s"}));
		send(new KeyboardEvent("keyup", {code: "KeyS", key: "s", ctrlKey: true}));
		return send(new WheelEvent("wheel", {deltaY: 3, deltaMode: WheelEvent.DOM_DELTA_LINE}));`)
	type event struct {
		Kind, Action, Button, Key string
		DeltaY                    float64
	}
	var events []event
	e.project.kernel.Until("the wheel turns", func() bool {
		events = nil
		for _, edit := range do[[]answers.Edit](t, e.project.game, "journal", "{}") {
			if edit.Name == plugins.EditInput {
				events = append(events, decode[event](t, string(edit.Data)))
			}
		}
		return slices.ContainsFunc(events, func(one event) bool { return one.Kind == "wheel" })
	})
	events = slices.DeleteFunc(events, func(one event) bool { return one.Action == "move" || one.Kind == "text" })
	e.is("the events", events, []event{
		{"pointer", "down", "left", "", 0}, {"pointer", "down", "right", "", 0},
		{"pointer", "up", "left", "", 0}, {"pointer", "up", "right", "", 0},
		{"key", "down", "", "KeyS", 0}, {"key", "up", "", "KeyS", 0}, {"wheel", "", "", "", 40},
	})

	e.until(`(window.send = WebSocket.prototype.send, WebSocket.prototype.send = function () { this.close(); })`)
	e.shows("#notices", "Disconnected")
	e.shows("#liveness", "disconnected")
	e.until(`(WebSocket.prototype.send = window.send)`)
	e.shows("#liveness", "running")
	e.until(`document.querySelector("#notices").textContent == ""`)
}

// key sends one half of a key's press, as a keyboard would.
func (p *page) key(kind, code string) {
	evaluate[bool](p, fmt.Sprintf(
		`return document.activeElement.dispatchEvent(new KeyboardEvent(%q, {code: %q, bubbles: true}));`, kind, code))
}

// playAndAmend plays from the page, changes the past, and reads what the page says of all that goes wrong.
func playAndAmend(tab context.Context, t *testing.T) {
	e := openEditor(tab, t, borrow(t, workshop), "--no-render")
	e.click(`#tree [data-id="player"]`, 0.5, 0.5)
	e.shows("#selected", "player")
	e.click("#mode-play", 0.5, 0.5)
	e.until(`document.querySelector("#viewport").matches(".playing:focus")`)
	e.key("keydown", "ArrowRight")
	e.project.kernel.Until("the key moves the player", func() bool {
		return e.get("player.og.Transform.position.x") != "-4"
	})
	e.key("keyup", "ArrowRight")
	evaluate[bool](e.page, `const buttons = Array.from({length: 17}, (_, i) => ({pressed: i == 14, value: 0}));
		navigator.getGamepads = () => [{connected: true, buttons, axes: []}];
		return true;`)
	e.project.kernel.Until("the pad does", func() bool { return e.get("player.og.Character.velocity.x") == "-6" })

	e.click("#toggle", 0.5, 0.5)
	e.shows("#liveness", "paused")
	last := e.overview().Last
	e.press("#scrub", kb.Home)
	e.until(`document.querySelector("#tick").textContent == 0`)
	e.press(`[data-field="Hero.speed"] .number`, "2"+kb.Enter)
	e.shows("#legend", "beforeafter")
	e.is("the future's last tick", e.overview().Last, last)
	e.panel("changes", "player.Hero.speed")
	e.click(`[aria-label="Keep player.Hero.speed"]`, 0.5, 0.5)
	e.until(`document.querySelector("#scene").matches(".unsaved")`)

	for _, slot := range do[[]plugins.Slot](t, e.project.game, "plugins", "{}") {
		if slot.Slot == "trace" {
			check(t, must(os.FindProcess(slot.PID))(t).Kill())
		}
	}
	e.shows("#toast", "The trace plugin died, and was restarted")
	e.press(`[data-field="Hero.lives"] .number`, "-1"+kb.Enter)
	e.shows("#notices", "beyond dead")
	e.shows("#notices", "main.go:")
	e.screenshot("panic")
	e.click("#mode-edit", 0.5, 0.5)
	e.shows("#liveness", "editing")
	e.is("the speed that was kept", e.get("player.Hero.speed"), "2")

	e.do(chromedp.EmulateViewport(800, 600))
	defer e.do(chromedp.EmulateViewport(pageWidth, pageHeight))
	e.edit(`{"op": "set", "id": "player", "path": "og.Transform.position",
		"value": [-12345.67, 0.0001234567, 98765.43]}`)
	e.until(`document.querySelector('[aria-label="og.Transform.position.2"]')?.value == "98765.43"`)
	cut := evaluate[[]string](e.page, `const parts = "body, header, main > .bar, #tabs, #fields, .number";
		return [...document.querySelectorAll(parts)]
			.filter((element) => element.scrollWidth > element.clientWidth + 1) // the two are rounded apart
			.map((element) => element.outerHTML.slice(0, 80));`)
	e.is("what is cut off at 800 px", cut, []string{})
	e.project.kernel.Interrupt()
	e.shows("#notices", "The game ended")
}

// openAFinding has the explorer break a rule, and the page show the world in which it does.
func openAFinding(tab context.Context, t *testing.T) {
	manifest := borrow(t, workshop)
	dir := filepath.Dir(manifest)
	explore := plugintest.Command(t, "explore", "--json", "--ticks", "12000", "--workers", "1",
		"--invariant", "entity:player:og.Transform.position.x<-2")
	explore.Dir = dir
	explore.Env = append(explore.Environ(), "OG_RENDERER=none") // which spares the report its film strips
	explored := plugintest.Start(t, explore).Wait()
	var summary struct{ Findings []struct{ Tick int } }
	if err := explored.Decode(&summary); err != nil || len(summary.Findings) == 0 {
		t.Fatal(explored)
	}

	e := openEditor(tab, t, manifest, "--no-render", "--out", filepath.Join(dir, "out"))
	e.panel("findings", "invariant")
	e.click(`[aria-label="Open finding 1"]`, 0.5, 0.5)
	e.until(fmt.Sprintf(`document.querySelector("#tick").textContent == %d`, summary.Findings[0].Tick))
	x := func() float64 { return decode[float64](t, e.get("player.og.Transform.position.x")) }
	e.is("the rule is broken", x() >= -2, true)
	e.call("seek", `{"tick": 0}`)
	e.is("where its past begins", x(), -4.0)
	e.click("button.map", 0.5, 0.5)
	e.until(`document.querySelector("#whole-map:popover-open img")?.naturalWidth > 1000`)
}

// writeCrowd makes a project's level a square of so many boxes.
func writeCrowd(t testing.TB, manifest string, side int) {
	var text strings.Builder
	fmt.Fprintf(&text, "[entities.camera]\nog.Camera.height = %d\n", side)
	for i := range side * side {
		fmt.Fprintf(&text, "\n[entities.box%d]\nog.Shape.size = [0.6, 0.6]\n", i)
		fmt.Fprintf(&text, "og.Transform.position = [%d.0, %d.0, 0.0]\n", i%side-side/2, i/side-side/2)
	}
	check(t, os.WriteFile(filepath.Join(filepath.Dir(manifest), "assets", "level.toml"), []byte(text.String()), 0o666))
}

// dragInACrowd sees that a drag does none of the work that grows with the scene: until it ends, the file is not
// edited, and the page draws the moved entity without waiting for the game.
func dragInACrowd(tab context.Context, t *testing.T) {
	manifest := borrow(t, workshop)
	writeCrowd(t, manifest, 100)
	e := openEditor(tab, t, manifest)
	e.shows("#count", "10,001")
	e.press("#find", "box5050")
	e.click(`#tree [data-id="box5050"]`, 0.5, 0.5)
	e.shows("#selected", "box5050")
	e.press("#snap-step", "1"+kb.Enter)
	before := e.status().Revision
	e.hold(e.at(0, 0), e.at(20, 10))
	e.shows("#readout", "20, 10")
	e.is("the revision during the drag", e.status().Revision, before)
	e.release(e.at(20, 10))
	e.made("Move box5050")
	e.is("the changed lines", linesOnlyIn(e.text(), e.read("level.toml")),
		[]string{"og.Transform.position = [20.0, 10.0, 0.0]"})
}

// BenchmarkEditing measures a picture during a drag, and the edit that ends it, in a small scene and a large one.
func BenchmarkEditing(b *testing.B) {
	for _, side := range []int{10, 100} {
		manifest := borrow(b, workshop)
		writeCrowd(b, manifest, side)
		game := startDrawn(b, manifest)
		do[json.RawMessage](b, game, "scene.open", "{}")
		moves := 0
		move := func() string {
			moves++
			return fmt.Sprintf(`"id": "box0", "path": "og.Transform.position.x", "value": %d`, moves)
		}
		b.Run(fmt.Sprintf("picture/%d", side*side), func(b *testing.B) {
			shot := fmt.Sprintf(`{"camera": {"position": [0, 0, 0], "height": %d}, "width": 800, "height": 500}`, side)
			for b.Loop() {
				do[json.RawMessage](b, game, "scene.view", `{"shot": `+shot+`, "preview": [{`+move()+`}]}`)
			}
		})
		b.Run(fmt.Sprintf("edit/%d", side*side), func(b *testing.B) {
			for b.Loop() {
				do[json.RawMessage](b, game, "scene.edit", `{"edits": [{"op": "set", `+move()+`}]}`)
			}
		})
	}
}

func TestWhatTheGameAddsIsTracedToItsMap(t *testing.T) {
	t.Parallel()
	p := editProject(t, borrow(t, plugintest.Example("skyhop")), "--no-render", "--setup", "level:1")
	fromMap := func() (count int) {
		for _, made := range p.tree().Made {
			if made.Map == "levels/1.tmx" && made.Prefab == "prefabs/coin.toml" {
				count++
			}
		}
		return count
	}
	level := p.read("levels/1.tmx")
	coins := strings.Count(level, `"coin"`)
	p.is("the coins", fromMap(), coins)
	writeFile(t, p.path("levels/1.tmx"), strings.Replace(level, `"coin"`, `"spikes"`, 1))
	p.kernel.Until("the saved map is shown", func() bool { return fromMap() == coins-1 })
}
