//go:build !js

package ffmpeg

import (
	"bytes"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func ffmpeg(t *testing.T, dir, args string) []byte {
	t.Helper()
	cmd := exec.Command("ffmpeg", strings.Fields("-v error "+args)...)
	if cmd.Err != nil {
		t.Skip("ffmpeg is not installed")
	}
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// compare asks for frames in some order, and wants those of ffmpeg's plain decoding.
func compare(t *testing.T, dir, name string, want videofile.Info, order ...int) {
	all := ffmpeg(t, dir, "-i "+name+" -an -f rawvideo -pix_fmt rgba -")
	size := 4 * want.Width * want.Height
	info, err := Probe(os.DirFS(dir), name)
	want.Bytes = info.Bytes
	if err != nil || info != want || len(all) != size*want.Frames {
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
	compare(t, plugintest.Corpus(t, "assets/video"), "test.mpg",
		videofile.Info{Width: 160, Height: 120, Rate: [2]int{30, 1}, Frames: 277}, 0, 1, 1, 2, 100, 276, 280, 200, 199)
}

func TestSeekingAnIndexedFileLandsOnTheFrame(t *testing.T) {
	dir := t.TempDir()
	ffmpeg(t, dir, "-f lavfi -i testsrc=s=48x32:r=30000/1001 -frames:v 400 -c:v mpeg4 -bf 2 -g 50 été.MP4")
	compare(t, dir, "été.MP4", videofile.Info{Width: 48, Height: 32, Rate: [2]int{30000, 1001}, Frames: 400}, 3, 333,
		334, 399, 177, 0)
}

func TestFaultsNameTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	ffmpeg(t, dir, "-f lavfi -i testsrc=s=16x16:d=0.2 good.avi")
	for name, text := range map[string]string{
		"text.mp4": "not a video",
		"list.mp4": "ffconcat version 1.0\nfile good.avi\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Probe(os.DirFS(dir), name); !strings.HasPrefix(err.Error(), name+": video-broken") {
			t.Error(err)
		}
	}
	t.Setenv("PATH", dir)
	_, probing := Probe(os.DirFS(dir), "good.avi")
	d, _ := NewDecoder(os.DirFS(dir), "good.avi", videofile.Info{Width: 16, Height: 16, Rate: [2]int{25, 1}, Frames: 5})
	if picture, err := d.Frame(0, true); picture != nil || fault.Code(err) != "video-no-ffmpeg" ||
		fault.Code(probing) != "video-no-ffmpeg" {
		t.Errorf("without ffmpeg: %v", errors.Join(probing, err))
	}
}

// counter is a film of 10 frames a second, each as bright as its number.
const counter = "-f lavfi -i nullsrc=s=16x16:r=10:d=9,format=gray,geq=lum=N "

// frames returns a video's Info, and some of its frames.
func frames(t *testing.T, dir, name string, numbers ...int) (info videofile.Info, pictures []*image.NRGBA) {
	t.Helper()
	info, err := Probe(os.DirFS(dir), name)
	if err != nil {
		t.Fatal(err)
	}
	d, _ := NewDecoder(os.DirFS(dir), name, info)
	defer d.Close()
	for _, n := range numbers {
		picture, err := d.Frame(n, true)
		if err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, picture)
	}
	return info, pictures
}

func TestTimeCountsFromTheFirstPictureInSoundToo(t *testing.T) {
	dir := t.TempDir()
	// The pictures begin at 0.5 s and pause from their 2nd second to their 7th. The sound steps up at 1.5 s.
	ffmpeg(t, dir, counter+"-f lavfi -i aevalsrc=0.5*gte(t\\,1.5):s=48000:d=3 -c:v ffv1 -c:a pcm_s16le -fps_mode vfr "+
		"-vf select=not(between(n\\,21\\,69)),setpts=PTS+5 late.mkv")
	info, p := frames(t, dir, "late.mkv", 3, 60, 80)
	if got := []byte{p[0].Pix[0], p[1].Pix[0], p[2].Pix[0]}; info.Frames != 90 || !bytes.Equal(got, []byte{3, 20, 80}) {
		t.Errorf("of %d frames, they show %v", info.Frames, got)
	}
	track, err := OpenSoundtrack(t.Context(), os.DirFS(dir), "late.mkv", 48000)
	if err != nil {
		t.Fatal(err)
	}
	samples := track.Read(0, 3*48000)
	rise := slices.IndexFunc(samples, func(s float32) bool { return s == 0.5 }) / 2
	if rise < 48000-48 || rise > 48000+48 || len(samples) > 2*48000*26/10 {
		t.Errorf("the sound steps up at frame %d of %d", rise, len(samples)/2)
	}
}

func TestWidePixelsAndAlpha(t *testing.T) {
	dir := t.TempDir()
	ffmpeg(t, dir, "-f lavfi -i color=red@0.5:s=16x16:d=0.1,format=yuva420p,setsar=3/2 "+
		"-c:v libvpx -auto-alt-ref 0 wide.webm")
	info, p := frames(t, dir, "wide.webm", 0)
	if pixel := p[0].NRGBAAt(20, 8); info.Width != 24 || info.Height != 16 || pixel.R < 240 || pixel.A/8 != 127/8 {
		t.Errorf("%+v shows %v", info, pixel)
	}
	info.Width = 16
	if err := os.WriteFile(filepath.Join(dir, "wide.webm.toml"), videofile.Sidecar(info), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Verify(os.DirFS(dir), "wide.webm"); fault.Code(err) != "video-sidecar" {
		t.Errorf("a sidecar with the stored width gives %v", err)
	}
	if track, err := OpenSoundtrack(t.Context(), os.DirFS(dir), "wide.webm", 48000); track != nil || err != nil {
		t.Errorf("a silent film has a soundtrack: %v", err)
	}
}
