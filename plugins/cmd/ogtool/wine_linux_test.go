package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var wineExamples = flag.Bool("wine-examples", false, "also bundle Skyhop and Duel for Windows")

// These make a first build for Windows much cheaper.
const (
	// quickGo does without inlining and debug information.
	quickGo = "GOFLAGS=-buildvcs=false '-gcflags=all=-dwarf=false -l'"
	// quickC does not optimise cgo's wrappers, and has the savings that .ci/pkg-config explains.
	quickC = "CGO_CFLAGS=-O0 -w -ftrack-macro-expansion=0 -D__cgo_undefined__2=__builtin_trap " +
		"-DWIN32_LEAN_AND_MEAN= -D__INTRIN_H_ -D_X86INTRIN_H_INCLUDED -D_EMMINTRIN_H_INCLUDED"
)

// wine is a Windows machine, with a screen of its own.
type wine struct {
	t   *testing.T
	dir string
	env []string
}

func newWine(t *testing.T) *wine {
	for _, program := range []string{"wine", "x86_64-w64-mingw32-gcc", "Xvfb", "xdotool", "import"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	screen := plugintest.Start(t,
		exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"))
	t.Cleanup(func() { screen.Interrupt() }) // so that it removes its socket
	w := &wine{t: t, dir: t.TempDir()}
	w.env = append(plugintest.Command(t).Env, "DISPLAY=:"+screen.Line(""), "LC_ALL=C.UTF-8", "WINEDEBUG=-all",
		"WINEPREFIX="+filepath.Join(w.dir, "prefix"),
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
	t.Cleanup(func() { w.try("sh", "-c", "wineserver -k; wineserver -w") })
	shim, _ := filepath.Abs("testdata/prng.c")
	// Wine's services would hold on to the output of whichever program started them.
	boot := `mkdir prefix; exec >/dev/null 2>&1; wineserver -p; wineboot -i
		x86_64-w64-mingw32-gcc -shared -o prefix/drive_c/windows/system32/bcryptprimitives.dll "$0" -ladvapi32`
	if r := plugintest.Start(t, w.command("sh", "-ec", boot, shim)).Wait(); r.Status != 0 {
		t.Fatal(r)
	}
	return w
}

func (w *wine) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = w.dir
	cmd.Env = w.env
	return cmd
}

// try returns what a command prints, which is nothing if it fails.
func (w *wine) try(program string, args ...string) string {
	out, _ := w.command(program, args...).Output()
	return strings.TrimSpace(string(out))
}

func (w *wine) start(program string, args ...string) *plugintest.Process {
	return plugintest.Start(w.t, w.command("wine", append([]string{program}, args...)...))
}

func (w *wine) awaitWindow(p *plugintest.Process, title string) (id string) {
	p.Until("a window called "+title, func() bool {
		id = w.try("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title)
		return id != ""
	})
	return id
}

// dismiss closes a message box, and waits for its program to end.
func (w *wine) dismiss(p *plugintest.Process, title string) *plugintest.Result {
	box := w.awaitWindow(p, title)
	p.Until("the message to close", func() bool {
		w.try("xdotool", "windowfocus", box, "key", "Return")
		return w.try("xdotool", "search", "--onlyvisible", "--name", title) == ""
	})
	return p.Wait()
}

func installForWindows(t *testing.T, env []string, manifest string, args ...string) *installed {
	cmd := plugintest.Command(t, "bundle", "--config", manifest, "--platform", "windows-amd64")
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = slices.Concat(cmd.Env, env, []string{quickC})
	return install(t, cmd)
}

func TestWindowsBundleUnderWine(t *testing.T) {
	t.Parallel()
	sounds := t.TempDir()
	shell(t, plugintest.Root(), fmt.Sprintf("cp %q/* audio-sdl/internal/decoder/testdata/a.[fo][lp]* %q",
		plugintest.Corpus(t, "assets/sound"), sounds)) // the corpus has no FLAC or Opus there
	w := newWine(t)
	b := installForWindows(t, []string{quickGo}, parlour, "--set", "game.assets="+sounds)
	checkResources(t, b.Executable)
	checkResources(t, filepath.Join(b.Folder, "bin/game.exe"))
	onLinux := func(args ...string) *plugintest.Result {
		return plugintest.Run(t, append(args, "--config", parlour, "--headless", "--no-render", "--json",
			"--set", "game.assets="+sounds, "--set", "plugins.game.env.PARLOUR_ASSETS="+sounds)...)
	}
	checkSounds(w, b, onLinux)
	checkWindowAndCrash(w, b, onLinux)

	// Explorer takes only the program out of an archive that has not been unpacked.
	shell(t, w.dir, fmt.Sprintf("cp %q alone.exe", b.Executable))
	if r := w.dismiss(w.start("alone.exe"), "^alone$"); r.Status != 2 || !strings.Contains(r.Stderr, "unpack") {
		t.Errorf("without its folder: %v", r)
	}
	if *wineExamples {
		checkExamples(w)
	}
}

func checkResources(t *testing.T, program string) {
	file, err := os.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	set, err := winres.LoadFromEXE(file)
	if err != nil {
		t.Fatal(err)
	}
	_, iconErr := set.GetIcon(winres.ID(1))
	info, err := version.FromBytes(set.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	manifest := string(set.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault))
	if err != nil || iconErr != nil || info.FileVersion != [4]uint16{2, 5, 1} ||
		!strings.Contains(manifest, "permonitorv2") {
		t.Errorf("%s: %v, %v, version %+v, manifest %s", program, err, iconErr, info, manifest)
	}
}

// checkSounds has the game play every file, each in a turn of its own, and wants the samples that Linux gives.
func checkSounds(w *wine, b *installed, onLinux func(...string) *plugintest.Result) {
	const turnTicks, turnBytes = 150, 150 * 800 * 4
	t := w.t
	files, _ := filepath.Glob(filepath.Join(b.Folder, "assets/*"))
	files = slices.DeleteFunc(files, func(file string) bool { return filepath.Ext(file) == ".txt" })
	play := []string{"--ticks", fmt.Sprint(turnTicks * len(files)), "--audio"}
	want := onLinux(append(play, filepath.Join(w.dir, "linux.wav"))...)
	r := w.start(b.Executable, append(play, "windows.wav", "--headless", "--no-render", "--json")...).Wait()
	if r.Status != 0 || r.Hash != want.Hash || len(r.Warnings) > 0 || len(files) < 15 {
		t.Fatalf("want hash %s from %d files: %v", want.Hash, len(files), r)
	}
	if !regexp.MustCompile(`committed \d\d? of 1024 MiB`).MatchString(r.Stderr) {
		t.Errorf("the world has too much memory: %v", r)
	}
	wav := []byte(shell(t, w.dir, "cmp linux.wav windows.wav; tail -c +45 windows.wav"))
	for turn, file := range files {
		samples := make([]int16, turnBytes/2)
		if _, err := binary.Decode(wav[turn*turnBytes:], binary.LittleEndian, samples); err != nil {
			t.Fatal(err)
		}
		if slices.Max(samples) == slices.Min(samples) {
			t.Errorf("%s is silent", filepath.Base(file))
		}
	}
}

func checkWindowAndCrash(w *wine, b *installed, onLinux func(...string) *plugintest.Result) {
	t := w.t
	p := w.start(b.Executable)
	window := w.awaitWindow(p, "^Parlour$")
	p.Until("red on blue", func() bool {
		shot, _ := w.command("import", "-window", window, "png:-").Output()
		picture, err := png.Decode(bytes.NewReader(shot))
		if err != nil {
			return false
		}
		middle := picture.Bounds().Size().Div(2)
		red, _, noBlue, _ := picture.At(middle.X, middle.Y).RGBA()
		noRed, _, blue, _ := picture.At(5, 5).RGBA()
		return red == 0xffff && blue == 0xffff && noRed == 0 && noBlue == 0
	})
	p.Until("the crash", func() bool {
		w.try("xdotool", "windowfocus", window, "key", "space")
		return strings.Contains(p.Log(), "chandelier")
	})
	r := w.dismiss(p, "^Salon")
	reports, _ := filepath.Glob(filepath.Join(w.dir, "prefix/drive_c/users/*/AppData/Roaming/ogkernel/*/crashes/*/*"))
	if r.Status != 1 || len(reports) != 2 || !strings.Contains(r.Stderr, filepath.Base(filepath.Dir(reports[0]))) {
		t.Fatalf("the report is %v, after %v", reports, r)
	}
	cause := regexp.MustCompile(`the chandelier fell at tick \d+`).FindString(r.Stderr)
	again := onLinux("--replay", reports[0])
	if !strings.Contains(again.Stderr, cause) || strings.Contains(again.Stderr, "recorded with other") {
		t.Errorf("want %q on Linux too: %v", cause, again)
	}
}

// checkExamples plays a Linux replay of Skyhop, and Duel against a Linux peer.
func checkExamples(w *wine) {
	t := w.t
	skyhop, duel := plugintest.Example("skyhop"), plugintest.Example("duel")
	want := plugintest.Play(t, skyhop, "--record", filepath.Join(w.dir, "linux.ogreplay"), "--setup", "level:1",
		"--commands", "0:key_down:ArrowRight;1:key_down:Space;2:quit")
	b := installForWindows(t, nil, skyhop)
	r := w.start(b.Executable, "--headless", "--json", "--replay", "linux.ogreplay").Wait()
	if r.Status != 0 || r.Hash != want.Hash || len(r.Plugins) != 3 {
		t.Errorf("want hash %s: %v", want.Hash, r)
	}

	b = installForWindows(t, nil, duel)
	room := plugintest.Start(t, plugintest.Command(t, "relay", "--listen", "127.0.0.1:0")).Line("relay: ") + "/mixed"
	guest := w.start(b.Executable, "--headless", "--json", "--room", room, "--ticks", "1200")
	host := plugintest.Play(t, duel, "--room", room, "--ticks", "1200", "--commands",
		"0:key_down:ArrowUp;15:key_down:ArrowLeft")
	var session struct{ Lockstep struct{ Players int } }
	if r := guest.Wait(); r.Status != 0 || r.NetHash != host.NetHash || r.Decode(&session) != nil ||
		session.Lockstep.Players != 2 {
		t.Errorf("want netHash %s, from a room of two: %v", host.NetHash, r)
	}
}
