package video

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func ffmpeg(t *testing.T, dir, args string) []byte {
	t.Helper()
	cmd := exec.Command("ffmpeg", strings.Fields("-v error "+args)...)
	if cmd.Err != nil {
		t.Skip("ffmpeg is not installed")
	}
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// compare asks for frames in some order, and wants those of ffmpeg's plain decoding.
func compare(t *testing.T, dir, name string, want Info, order ...int) {
	all, size := ffmpeg(t, dir, "-i "+name+" -an -f rawvideo -pix_fmt rgba -"), 4*want.Width*want.Height
	info, err := Probe(os.DirFS(dir), name)
	if want.Bytes = info.Bytes; err != nil || info != want || len(all) != size*want.Frames {
		t.Fatalf("%+v, %v; want %+v, and ffmpeg gives %d frames", info, err, want, len(all)/size)
	}
	d, err := NewDecoder(os.DirFS(dir), name, info)
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	for _, n := range order {
		if got, err := d.Frame(n, true); err != nil || !bytes.Equal(got.Pix, all[min(n, want.Frames-1)*size:][:size]) {
			t.Errorf("frame %d is not ffmpeg's: %v", n, err)
		}
	}
}

func TestFramesOfTheCorpusAreFFmpegsOwn(t *testing.T) {
	compare(t, plugintest.Corpus(t, "assets/video"), "test.mpg", Info{160, 120, [2]int{30, 1}, 277, 0}, 0, 1, 1, 2, 100, 276, 280, 200, 199)
}

func TestSeekingAnIndexedFileLandsOnTheFrame(t *testing.T) {
	dir := t.TempDir()
	ffmpeg(t, dir, "-f lavfi -i testsrc=s=48x32:r=30000/1001 -frames:v 400 -c:v mpeg4 -bf 2 -g 50 été.MP4")
	compare(t, dir, "été.MP4", Info{48, 32, [2]int{30000, 1001}, 400, 0}, 3, 333, 334, 399, 177, 0)
}

func TestFaultsNameTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	ffmpeg(t, dir, "-f lavfi -i testsrc=s=16x16:d=0.2 good.avi")
	for name, text := range map[string]string{"text.mp4": "not a video", "list.mp4": "ffconcat version 1.0\nfile good.avi\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Probe(os.DirFS(dir), name); !strings.HasPrefix(err.Error(), name+": video-broken") {
			t.Error(err)
		}
	}
	t.Setenv("PATH", dir)
	_, probing := Probe(os.DirFS(dir), "good.avi")
	d, _ := NewDecoder(os.DirFS(dir), "good.avi", Info{16, 16, [2]int{25, 1}, 5, 0})
	if picture, err := d.Frame(0, true); picture != nil || fault.Code(err) != "video-no-ffmpeg" || fault.Code(probing) != "video-no-ffmpeg" {
		t.Errorf("without ffmpeg: %v", errors.Join(probing, err))
	}
}

func withSidecar(text string) fs.FS {
	return fstest.MapFS{"a.mp4": {Data: []byte("12345")}, "a.mp4.toml": {Data: []byte(text)}, "bare.mp4": {}}
}

func TestSidecars(t *testing.T) {
	want := Info{64, 48, [2]int{24000, 1001}, 240, 5}
	text := string(want.Sidecar())
	if got, err := LoadInfo(withSidecar("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), "a.mp4"); got != want || got.Seconds() != 10.01 {
		t.Errorf("%+v, %v", got, err)
	}
	for cause, change := range map[string][2]string{"has changed": {"bytes = 5", "bytes = 6"}, "asset-version": {"version = 1", "version = 2"}, "in 0 s": {"1001", "0"}} {
		if _, err := LoadInfo(withSidecar(strings.Replace(text, change[0], change[1], 1)), "a.mp4"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	for path, code := range map[string]string{"bare.mp4": "video-no-sidecar", "absent.mp4": "asset-missing"} {
		if _, err := LoadInfo(withSidecar(text), path); fault.Code(err) != code {
			t.Error(err)
		}
	}
}

// The file in testdata is what users have stored, so it is never to be changed.
func TestFormat1Sidecar(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := LoadInfo(withSidecar(string(text)), "a.mp4"); got != (Info{64, 48, [2]int{30000, 1001}, 300, 5}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzSidecar(f *testing.F) {
	f.Add(string(Info{64, 48, [2]int{30, 1}, 9, 5}.Sidecar()), 0.2)
	f.Fuzz(func(t *testing.T, text string, seconds float64) {
		if info, err := LoadInfo(withSidecar(text), "a.mp4"); err == nil {
			if n := info.FrameAt(seconds, len(text)%2 == 0); n < 0 || n >= info.Frames {
				t.Errorf("frame %d of %+v", n, info)
			}
		}
	})
}
