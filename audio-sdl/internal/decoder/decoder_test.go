package decoder

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func decode(t testing.TB, name string, file []byte) ([]float32, int, sound.Info) {
	t.Helper()
	info, err := soundfile.ReadInfo(name, file)
	if err != nil {
		t.Fatal(err)
	}
	samples, err := Decode(t.Context(), file, sound.Info(info))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return samples, info.Channels, sound.Info(info)
}

func TestEveryKindOfFileGivesTheSameSine(t *testing.T) {
	const step16 = 1.0 / (1 << 15)
	const step24 = 1.0 / (1 << 23)
	kinds := map[string]struct {
		options   string
		tolerance float64
	}{
		"u8.wav":      {"-c:a pcm_u8", 1.0 / (1 << 7)},
		"s16.wav":     {"-c:a pcm_s16le -metadata title=odd", step16},
		"s24.wav":     {"-c:a pcm_s24le", step24}, // ffmpeg writes an extensible header
		"s32.wav":     {"-c:a pcm_s32le", step24},
		"f32.wav":     {"-c:a pcm_f32le", step24},
		"alaw.wav":    {"-c:a pcm_alaw", 0.02},
		"ms.wav":      {"-c:a adpcm_ms", 0.05},
		"ima.wav":     {"-c:a adpcm_ima_wav", 0.05},
		"a.flac":      {"-sample_fmt s16", step16},
		"deep.flac":   {"-sample_fmt s32", step16},
		"a.ogg":       {"-c:a libvorbis -q:a 8", 0.05},
		"gapless.mp3": {"-b:a 160k", 0.05},
	}
	dir := t.TempDir()
	args := "-v error -f lavfi -i aevalsrc=0.5*sin(2*PI*440*t):s=22050:d=0.5"
	for name, kind := range kinds {
		args += " " + kind.options + " " + name
	}
	ffmpeg := exec.Command("ffmpeg", strings.Fields(args)...)
	ffmpeg.Dir = dir
	if ffmpeg.Err != nil {
		t.Skip("ffmpeg is not installed")
	}
	if out, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	check := func(name string, file []byte, frames int, tolerance float64) {
		samples, _, info := decode(t, name, file)
		if int64(len(samples)) != info.Frames || len(samples) < frames {
			t.Errorf("%s: %d frames decoded, %d in its headers, %d wanted", name, len(samples), info.Frames, frames)
			return
		}
		for i := 32; i < frames; i++ { // ADPCM takes a few samples to find its step
			got := samples[i]
			if want := 0.5 * math.Sin(2*math.Pi*440*float64(i)/22050); math.Abs(float64(got)-want) > tolerance {
				t.Errorf("%s: sample %d is %g, want %g", name, i, got, want)
				return
			}
		}
	}
	for name, kind := range kinds {
		file, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		check(name, file, 11025, kind.tolerance)
		if name == "s16.wav" {
			check("cut off", file[:len(file)-2001], 10024, step16)
			check("with a chunk of odd length",
				[]byte(strings.Replace(string(file), "data", "LIST\x05\x00\x00\x00INFOx\x00data", 1)), 11025, step16)
		}
	}
}

func TestTheCorpusDecodesToTheLengthInItsHeaders(t *testing.T) {
	corpus := plugintest.Corpus(t)
	plain, _ := filepath.Glob(filepath.Join(corpus, "assets/sound/*.[wom][agp][vg3]"))
	kit, _ := filepath.Glob(filepath.Join(corpus, "assets/kit/sounds/*.ogg"))
	if len(plain) == 0 || len(kit) == 0 {
		t.Fatal("the corpus has no sounds")
	}
	for _, path := range append(plain, kit...) {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if samples, channels, info := decode(t, path, file); int64(len(samples)/channels) != info.Frames {
			t.Errorf("%s: %d frames decoded, %d in its headers", path, len(samples)/channels, info.Frames)
		}
	}
}
