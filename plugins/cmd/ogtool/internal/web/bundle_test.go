package web_test

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var fixture = filepath.Join(plugintest.Root(), "plugins/cmd/ogtool/internal/web/testdata/game/game.toml")

// TestInChromium shares one browser, which is slow to start, between its parts.
func TestInChromium(t *testing.T) {
	browser := startChromium(t)
	t.Run("skyhop", func(t *testing.T) { playSkyhopInAFrame(browser, t) })
	t.Run("faults", func(t *testing.T) { meetFaults(browser, t) })
	t.Run("served", func(t *testing.T) { useEveryDevice(browser, t) })
}

// site is a plain file server, with a bundle deep inside it, and a page that frames that.
type site struct {
	url, game string
	archive   string
	failing   atomic.Pointer[string] // files whose paths have this are not sent
}

func publish(t testing.TB, manifest string, flags ...string) *site {
	var made struct{ Folder, Archive string }
	r := plugintest.Run(t, append([]string{"bundle", "--config", manifest, "--platform", "web", "--json"}, flags...)...)
	if r.Status != 0 || r.Decode(&made) != nil {
		t.Fatal(r)
	}
	const path = "/games/mon jeu/"
	s := &site{archive: made.Archive}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, path)
		switch failing := s.failing.Load(); {
		case !inside:
			fmt.Fprint(w, `<body style="margin: 0; height: 3000px">`)
			fmt.Fprintf(w, `<iframe src=%q width=320 height=180 style="border: 0">`, path)
		case failing != nil && strings.Contains(name, *failing):
			http.Error(w, "down", http.StatusServiceUnavailable)
		default:
			http.StripPrefix(path, http.FileServer(http.Dir(made.Folder))).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.url, s.game = server.URL, server.URL+path
	return s
}

// withShortLevels copies Skyhop's assets, and starts each level two tiles from its flag.
func withShortLevels(t *testing.T) string {
	assets := t.TempDir()
	check(t, os.CopyFS(assets, os.DirFS(filepath.Join(filepath.Dir(plugintest.Example("skyhop")), "assets"))))
	for _, level := range []string{"1.tmx", "2.tmx"} {
		path := filepath.Join(assets, "levels", level)
		text := string(must(os.ReadFile(path))(t))
		flag := regexp.MustCompile(`type="flag" x="(\d+)" y="(\d+)"`).FindStringSubmatch(text)
		start := fmt.Sprintf(`type="start" x="%d" y="%s"`, must(strconv.Atoi(flag[1]))(t)-128, flag[2])
		text = regexp.MustCompile(`type="start" x="\d+" y="\d+"`).ReplaceAllString(text, start)
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return assets
}

func playSkyhopInAFrame(browser context.Context, t *testing.T) {
	s := publish(t, plugintest.Example("skyhop"), "--set", "game.assets="+withShortLevels(t))
	checkArchive(t, s.archive)
	p := openTab(browser, t, 320, 200)
	p.open(s.url)
	p.frames(3)
	p.screenshot("skyhop-title")
	if p.holds("spy.loudest > 0") {
		t.Error("it sounded before any gesture")
	}

	p.click(4, 4)
	p.until("spy.loudest > 0.01")
	t.Log("the music's RMS at the worklet's output:", must(evaluate[float64](p, "spy.loudest"))(t))
	choose := func(keys ...string) {
		for _, key := range keys {
			p.press(key)
			p.frames(3)
		}
	}
	finish := func(level int) []float64 {
		const best = `JSON.parse(await stored("skyhop/store.json")).values.records.best`
		p.key("keyDown", "ArrowRight")
		p.until(fmt.Sprintf("%s[%d] > 0", best, level-1))
		p.key("keyUp", "ArrowRight")
		return must(evaluate[[]float64](p, best))(t)
	}
	choose("ArrowDown", "Enter", "Enter", "Space")
	first := finish(1)
	p.screenshot("skyhop-won")
	if p.holds("parent.scrollY > 0") {
		t.Error("the game's keys scrolled the page round it")
	}

	// The game stores all its times together, so it keeps the first only if it has read it.
	p.open(s.url)
	p.frames(3)
	p.click(4, 4)
	choose("ArrowDown", "Enter", "ArrowDown")
	p.screenshot("skyhop-levels")
	choose("Enter")
	if second := finish(2); second[0] != first[0] {
		t.Errorf("the best times were %v, and after a reload %v", first, second)
	}
}

func checkArchive(t *testing.T, path string) {
	archive := must(zip.OpenReader(path))(t)
	defer archive.Close()
	for _, pattern := range []string{"index.html", "game-*.wasm.gz", "licences/github.com/zeebo/xxh3/LICENSE"} {
		if found, _ := fs.Glob(archive, pattern); found == nil {
			t.Errorf("the archive has no %s", pattern)
		}
	}
	if served, _ := fs.Glob(archive, "*/served"); served != nil {
		t.Errorf("players get %v", served)
	}
}

func meetFaults(browser context.Context, t *testing.T) {
	s := publish(t, fixture)

	t.Run("no WebGL", func(t *testing.T) {
		p := openTab(browser, t, 480, 270, "HTMLCanvasElement.prototype.getContext = () => null")
		p.open(s.game)
		p.says("This game needs WebGL 2")
		if !p.holds(`document.title == "</title><script>window.hacked = true</script> & co" && !window.hacked`) {
			t.Error("the author's title is not text")
		}
	})

	p := openTab(browser, t, 480, 270, "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') }")
	s.failing.Store(new("assets/"))
	p.open(s.game)
	p.notices("does not let the game save")
	p.says("could not be downloaded")
	p.screenshot("download-failed")
	s.failing.Store(nil)
	again := p.centreOf("#og-message button")
	p.click(float64(again.X), float64(again.Y))
	p.frames(2)

	p.run(`window.context = $("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"), context.loseContext()`)
	p.notices("reset its graphics")
	p.run("context.restoreContext()")
	p.frames(3)
	if r, g, b, _ := p.screenshot("restored").At(240, 135).RGBA(); r != 0 || g != 0xffff || b != 0 {
		t.Errorf("after a lost context, the green box is %d, %d, %d", r, g, b)
	}

	p.press("Space", "KeyS")
	p.frames(3)
	p.press("KeyX")
	p.says("The game has crashed")
	p.screenshot("crashed")
	replayOnTheDesktop(t, p)

	p.open(s.game)
	p.frames(1)
	p.press("KeyR")
	p.says("The game has stopped")
}

func replayOnTheDesktop(t *testing.T, p *tab) {
	downloads := t.TempDir()
	p.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": downloads})
	save := p.centreOf("#og-message button")
	p.click(float64(save.X), float64(save.Y))
	var files []string
	for tries := 0; files == nil && tries < 1e4; tries++ {
		p.run("await new Promise((resolve) => setTimeout(resolve, 20))")
		files, _ = filepath.Glob(filepath.Join(downloads, "crash-*.ogreplay"))
	}
	r := plugintest.Run(t, "--config", fixture, "--headless", "--no-render", "--json", "--replay", files[0])
	var summary struct{ Errors []json.RawMessage }
	_ = r.Decode(&summary)
	repeated := r.Status == 1 && strings.Contains(string(summary.Errors[0]), "told to crash")
	if want := fmt.Sprintf("crash-%06d.ogreplay", r.Tick+1); !repeated || len(r.Warnings) > 0 ||
		filepath.Base(files[0]) != want {
		t.Errorf("the desktop does not repeat %s: %v", files[0], r)
	}
}
