package decoder

import (
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// encode has ffmpeg make files of one expression, each with its own options.
func encode(t testing.TB, expression string, files map[string]string) map[string][]byte {
	t.Helper()
	args := "-v error -f lavfi -i aevalsrc=" + expression
	for name, options := range files {
		args += " " + options + " " + name
	}
	ffmpeg := exec.Command("ffmpeg", strings.Fields(args)...)
	ffmpeg.Dir = t.TempDir()
	if ffmpeg.Err != nil {
		t.Skip("ffmpeg is not installed")
	}
	if out, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	encoded := map[string][]byte{}
	for name := range files {
		encoded[name] = must(os.ReadFile(filepath.Join(ffmpeg.Dir, name)))
	}
	return encoded
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPiecesAreTheSameAsTheWholeFile(t *testing.T) {
	files := encode(t, "0.5*sin(900*t*t):s=24000:d=4.1", map[string]string{
		"a.wav":    "-c:a pcm_s24le -ac 2",
		"ima.wav":  "-c:a adpcm_ima_wav",
		"a.flac":   "-frame_size 500",
		"a.ogg":    "-c:a libvorbis -page_duration 200000",
		"a.opus":   "-c:a libopus",
		"a.mp3":    "-q:a 2",
		"bare.mp3": "-ar 44100 -write_xing 0",
	})
	files["tagged.flac"] = slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x02hi"), files["a.flac"], []byte("TAGhi"))
	for name, file := range files {
		in := soundfile.NewReader(file)
		h := must(soundfile.ReadHeader(name, in))
		whole, channels, _ := decode(t, name, must(h.Whole(in)))
		if int64(len(whole)/channels) != h.Frames {
			t.Errorf("%s has %d frames, and its headers say %d", name, len(whole)/channels, h.Frames)
			continue
		}
		tolerance := 1e-4
		if h.Format == "opus" { // its decoder never quite forgets where it began
			tolerance = 2e-3
		}
		index := must(h.Index(in))
		const length = 5000
		for _, from := range []int64{0, h.Frames / 2, h.Frames - length} {
			piece := must(index.Piece(in, from, from+length))
			samples, err := Decode(t.Context(), piece.File, sound.Info(h.Info))
			skip := int(from-piece.First(len(samples)/channels)) * channels
			if err != nil || skip < 0 || skip+length*channels > len(samples) || len(samples) > len(whole)*2/3 {
				t.Errorf("%s from %d: %d samples, %d too early, %v", name, from, len(samples), skip, err)
				continue
			}
			for i, got := range samples[skip:][:length*channels] {
				if want := whole[int(from)*channels+i]; math.Abs(float64(got-want)) > tolerance {
					t.Errorf("%s from %d: sample %d is %v, want %v", name, from, i, got, want)
					break
				}
			}
		}
	}
}

// Each speaker of 5.1 has a tone of its own.
func TestSurroundChannelsGoToTheirSides(t *testing.T) {
	hertz := []float64{300, 500, 700, 60, 900, 1100}
	const near, far, total = 1, math.Sqrt2 / 2, 1 + math.Sqrt2
	want := [][2]float64{{near, 0}, {0, near}, {far, far}, {0, 0}, {far, 0}, {0, far}}
	var tones []string
	for _, hz := range hertz {
		tones = append(tones, fmt.Sprintf("0.5*sin(2*PI*%v*t)", hz))
	}
	for name, file := range encode(t, strings.Join(tones, "|")+":c=5.1:s=48000:d=0.5", map[string]string{
		"a.wav": "", "a.flac": "", "a.ogg": "-c:a libvorbis -q:a 8", "a.opus": "-c:a libopus",
	}) {
		samples, _, _ := decode(t, name, file)
		stereo := must(soundfile.ReadHeader(name, soundfile.NewReader(file))).Speakers.Downmix(samples)
		for i, hz := range hertz {
			for side := range 2 {
				var sum complex128
				for k := range 24000 {
					sum += cmplx.Rect(float64(stereo[2*k+side]), 2*math.Pi*hz*float64(k)/48000)
				}
				if got := cmplx.Abs(sum) / 12000 / 0.5 * total; math.Abs(got-want[i][side]) > 0.06 {
					t.Errorf("%s: channel %d has %.2f on side %d, want %.2f", name, i, got, side, want[i][side])
				}
			}
		}
	}
}

// The figures are those that the corpus lists.
func TestOpusFilesOfTheCorpus(t *testing.T) {
	for name, want := range map[string]struct {
		frames, channels int
		rms, peak        float64
	}{"48000-stereo.opus": {1691341, 2, 0.04994, 0.2392}, "tiny.ogg": {279, 1, 0.02912, 0.105}} {
		samples, channels, info := decode(t, name,
			must(os.ReadFile(plugintest.Corpus(t, "more-assets/opus/"+name))))
		peak, rms := mixer.Measure(samples)
		if info.Frames != int64(want.frames) || len(samples) != want.frames*channels || channels != want.channels ||
			math.Abs(rms/want.rms-1) > 0.02 || math.Abs(peak/want.peak-1) > 0.02 {
			t.Errorf("%s: %+v, %d samples, RMS %v, peak %v", name, info, len(samples), rms, peak)
		}
	}
}
