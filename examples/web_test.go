//go:build unix

package examples_test

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

var everyExample = flag.Bool("web", false, "play and draw every example in Chromium, which takes several minutes")

// alwaysOnTheWeb are the playtests that are played in Chromium without that flag, by example.
var alwaysOnTheWeb = map[string][]string{"skyhop": {"level1"}, "video": {"play"}}

func needChromium(t *testing.T) {
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("chromium is not installed")
	}
}

// TestPlaytestsPassOnTheWebWithTheDesktopsHashes records each run in Chromium. A replay has a hash for every tick,
// which the desktop must then match.
func TestPlaytestsPassOnTheWebWithTheDesktopsHashes(t *testing.T) {
	needChromium(t)
	folders, _ := filepath.Glob(filepath.Join("*", "tests"))
	for _, folder := range folders {
		name := filepath.Dir(folder)
		playtests := playtestsForTheWeb(t, name)
		if len(playtests) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			replays := t.TempDir()
			options := playtest.Options{
				Manifest: plugintest.Example(name), Kernel: recordingKernel(t, replays), Out: t.TempDir(),
				Args: []string{"--web"}, Strict: true,
			}
			for _, p := range playtests {
				t.Run(p.Name, func(t *testing.T) { options.Test(t, p) })
			}
			t.Run("desktop", func(t *testing.T) { playLinked(t, options.Manifest, replays) })
		})
	}
}

func playtestsForTheWeb(t *testing.T, example string) []playtest.Playtest {
	all, err := playtest.Load(filepath.Join(example, "tests"))
	if err != nil {
		t.Fatal(err)
	}
	if *everyExample {
		return all
	}
	wanted := alwaysOnTheWeb[example]
	chosen := slices.DeleteFunc(all, func(p playtest.Playtest) bool { return !slices.Contains(wanted, p.Name) })
	if len(chosen) != len(wanted) {
		t.Fatalf("%s lacks one of the playtests %v", example, wanted)
	}
	return chosen
}

// picture is a screenshot that both platforms take of an example.
type picture struct {
	example string
	flags   []string
	limit   float64 // the mean error of a channel, out of 255
}

var (
	pictures = []picture{
		{"skyhop", []string{"--setup", "level:1"}, 0.5},
		{"grove", []string{"--size", "480x270"}, 2},
		{"video", []string{"--size", "480x270"}, 2},
	}
	morePictures = []picture{
		{"lanterns", nil, 1},
		{"menus", nil, 0.5},
		{"particles", nil, 0.5},
		{"rigid3d", []string{"--size", "480x270"}, 2},
	}
)

func TestTheWebDrawsWhatTheDesktopDoes(t *testing.T) {
	needChromium(t)
	wanted := pictures
	if *everyExample {
		wanted = slices.Concat(pictures, morePictures)
	}
	for _, p := range wanted {
		t.Run(p.example, p.compare)
	}
}

func (p picture) compare(t *testing.T) {
	t.Parallel()
	manifest := plugintest.Example(p.example)
	script := "0:key_down:ArrowRight;0.5:screenshot:" + p.example + ".png"
	flags := slices.Concat(p.flags, []string{"--commands", script})
	desktop := plugintest.Play(t, manifest, flags...)
	web := plugintest.Play(t, manifest, append(flags, "--web")...)
	if web.Tier != "webgl2" || web.Hash != desktop.Hash || len(web.Warnings) > 0 {
		t.Fatalf("the desktop ended on %s, and the web with %v", desktop.Hash, web)
	}
	mean := meanError(readPicture(t, desktop, "desktop"), readPicture(t, web, "web"))
	t.Logf("a channel is off by %.3f of 255", mean)
	if mean > p.limit {
		t.Errorf("that is more than %v", p.limit)
	}
}

// readPicture also keeps a copy in the folder that OG_SCREENSHOTS names, if any.
func readPicture(t *testing.T, r *plugintest.Result, platform string) image.Image {
	data, err := os.ReadFile(r.Outputs[0])
	if dir := os.Getenv("OG_SCREENSHOTS"); dir != "" && err == nil {
		err = os.WriteFile(filepath.Join(dir, platform+"-"+filepath.Base(r.Outputs[0])), data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func meanError(a, b image.Image) float64 {
	var sum float64
	size := a.Bounds().Size()
	for i := range size.X * size.Y {
		ar, ag, ab, _ := a.At(i%size.X, i/size.X).RGBA()
		br, bg, bb, _ := b.At(i%size.X, i/size.X).RGBA()
		sum += float64(max(ar, br) - min(ar, br) + max(ag, bg) - min(ag, bg) + max(ab, bb) - min(ab, bb))
	}
	return sum / 257 / float64(3*size.X*size.Y)
}

func TestABrowserAndADesktopShareARoom(t *testing.T) {
	needChromium(t)
	relay := plugintest.Start(t, plugintest.Command(t, "relay", "--listen", "127.0.0.1:0")).Line("relay: ")
	for _, mode := range []string{"lockstep", "rollback"} {
		t.Run(mode, func(t *testing.T) {
			join := func(key string, flags ...string) *plugintest.Process {
				return plugintest.Start(t, plugintest.Command(t, slices.Concat(flags, []string{
					"--config", plugintest.Example("duel"), "--headless", "--no-render", "--json", "--ticks", "150",
					"--room", relay + "/" + mode, "--commands", "0.2:key_down:" + key + ";1:key_up:" + key,
					"--set", "plugins.net.config.mode=" + mode, "--set", "plugins.net.config.lobby=wait",
				})...))
			}
			players := []*plugintest.Process{join("ArrowUp", "--web"), join("ArrowLeft")}
			web, desktop := players[0].Wait(), players[1].Wait()
			if web.Status != 0 || desktop.Status != 0 || web.Tick != 150 || web.NetHash != desktop.NetHash {
				t.Errorf("the browser ended with %v\nand the desktop with %v", web, desktop)
			}
		})
	}
}
