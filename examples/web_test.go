//go:build unix

package examples_test

import (
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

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
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			replays := t.TempDir()
			options := playtest.Options{
				Manifest: plugintest.Example(name), Kernel: recordingKernel(t, replays), Out: t.TempDir(),
				Args: []string{"--web"}, Strict: true,
			}
			t.Run("web", options.TestFiles)
			t.Run("desktop", func(t *testing.T) { playLinked(t, options.Manifest, replays) })
		})
	}
}

func TestTheWebDrawsWhatTheDesktopDoes(t *testing.T) {
	needChromium(t)
	for name, c := range map[string]struct {
		flags []string
		limit float64 // the mean error of a channel, out of 255
	}{
		"skyhop": {[]string{"--setup", "level:1"}, 0.5},
		"grove":  {[]string{"--size", "480x270"}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			flags := append(c.flags, "--commands", "0:key_down:ArrowRight;0.5:screenshot:"+name+".png")
			desktop := plugintest.Play(t, plugintest.Example(name), flags...)
			web := plugintest.Play(t, plugintest.Example(name), append(flags, "--web")...)
			if web.Tier != "webgl2" || web.Hash != desktop.Hash || len(web.Warnings) > 0 {
				t.Fatalf("the desktop ended on %s, and the web with %v", desktop.Hash, web)
			}
			mean := meanError(readPicture(t, desktop, "desktop"), readPicture(t, web, "web"))
			t.Logf("a channel is off by %.3f of 255", mean)
			if mean > c.limit {
				t.Errorf("that is more than %v", c.limit)
			}
		})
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
	picture, err := png.Decode(strings.NewReader(string(data)))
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
