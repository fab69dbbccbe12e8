package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const perTick = mixer.Rate / 60

var jukebox = filepath.Join(plugintest.Root(), "audio-sdl/testdata/jukebox/game.toml")

type audioSummary struct {
	Mode, ReceivedHash, WavSha256 string
	Commands                      int
}

func audioOf(t *testing.T, r *plugintest.Result) audioSummary {
	t.Helper()
	var summary struct{ Audio audioSummary }
	if err := r.Decode(&summary); err != nil {
		t.Fatal(err, r)
	}
	return summary.Audio
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// left is the left channel of a recording, whose header must be right.
func left(t *testing.T, wav []byte) (samples []float32) {
	t.Helper()
	const header = 44
	frames := (len(wav) - header) / 4
	silence := sound.EncodeWAV(mixer.Rate, 2, make([]float32, 2*frames))
	if !slices.Equal(wav[:header], silence[:header]) {
		t.Fatalf("the header of %d frames is %q", frames, wav[:header])
	}
	for frame := range slices.Chunk(wav[header:], 4) {
		samples = append(samples, float32(int16(binary.LittleEndian.Uint16(frame)))/32768)
	}
	return samples
}

// sounding is the first frame that is not silent, and the one after the last.
func sounding(samples []float32) (from, to int) {
	for to = len(samples); to > 0 && samples[to-1] == 0; {
		to--
	}
	return slices.IndexFunc(samples, func(s float32) bool { return s != 0 }), to
}

func cycles(samples []float32) (n int) {
	for i := 1; i < len(samples); i++ {
		if samples[i-1] < 0 && samples[i] >= 0 {
			n++
		}
	}
	return n
}

// rampAssets is the setting for a folder with ramp.wav, a second in which each sample is its own time.
func rampAssets(t *testing.T, more map[string][]byte) string {
	ramp := make([]float32, mixer.Rate)
	for i := range ramp {
		ramp[i] = float32(i) / mixer.Rate
	}
	dir := t.TempDir()
	for _, files := range []map[string][]byte{{"ramp.wav": sound.EncodeWAV(mixer.Rate, 1, ramp)}, more} {
		for name, data := range files {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	return "--set=game.assets=" + dir
}

func TestAToneAtTick60StartsAtSample48000WithItsPitchAndLevel(t *testing.T) {
	r := plugintest.Play(t, jukebox, "--setup", "tone:60", "--ticks", "150", "--audio", "tone.wav")
	wav := read(t, r.Dir, "tone.wav")
	samples := left(t, wav)
	if from, to := sounding(samples); from != 48000 || to != 96000 || len(samples) != 150*perTick {
		t.Fatalf("it sounds from %d to %d of %d", from, to, len(samples))
	}
	const rms = 0.5 / math.Sqrt2
	if _, got := mixer.Measure(samples[48000:96000]); math.Abs(got-rms) > 1e-4 || cycles(samples[:96000]) != 440 {
		t.Errorf("RMS %v, %d cycles", got, cycles(samples))
	}
	if got := audioOf(t, r); got.Mode != "capture" || got.Commands != 1 || got.WavSha256 != fmt.Sprintf("%x",
		sha256.Sum256(wav)) {
		t.Errorf("%+v", got)
	}

	sox := exec.Command("sox", filepath.Join(r.Dir, "tone.wav"), "-n", "trim", "1", "1", "remix", "1", "stat")
	if sox.Err != nil {
		t.Skip("sox is not installed")
	}
	out, err := sox.CombinedOutput()
	stat := regexp.MustCompile(`(?s)RMS +amplitude: +(\S+).*Rough +frequency: +(\d+)`).FindStringSubmatch(string(out))
	if err != nil || stat == nil {
		t.Fatalf("%v: %s", err, out)
	}
	level, _ := strconv.ParseFloat(stat[1], 64)
	if hz, _ := strconv.Atoi(stat[2]); math.Abs(level-rms) > 1e-4 || hz < 439 || hz > 441 {
		t.Errorf("sox says %s", out)
	}
}

func TestEverySinkGivesOneHashAndEveryRunOneFile(t *testing.T) {
	disk := filepath.Join(t.TempDir(), "device.raw")
	assets := rampAssets(t, nil)
	play := func(driver string, args ...string) *plugintest.Result {
		t.Setenv("SDL_AUDIODRIVER", driver)
		t.Setenv("SDL_DISKAUDIOFILE", disk)
		return plugintest.Play(t, jukebox,
			append(args, assets, "--ticks", "80", "--commands", "0:tone:1; 1.2:music:ramp.wav")...)
	}
	file := play("", "--audio", "a.wav")
	want := audioOf(t, file)
	if paced := audioOf(t, play("", "--audio", "a.wav", "--realtime")); paced != want {
		t.Errorf("paced: %+v, unpaced: %+v", paced, want)
	}
	if r := play("", "--set", "plugins.audio.enabled=false"); r.Hash != file.Hash {
		t.Errorf("with no plugin: %s, want %s", r.Hash, file.Hash)
	}
	for _, c := range []struct {
		mode, driver string
		warnings     int
	}{{"null", "", 0}, {"device", "unplugged", 1}, {"device", "disk", 0}} {
		r := play(c.driver, "--audio", c.mode, fmt.Sprint("--realtime=", c.mode == "device"))
		got := audioOf(t, r)
		if r.Hash != file.Hash || got != (audioSummary{c.mode, want.ReceivedHash, "", want.Commands}) ||
			len(r.Warnings) != c.warnings {
			t.Errorf("%+v: %v", c, r)
		}
	}
	var heard []float32
	for frame := range slices.Chunk(read(t, disk), 8) {
		heard = append(heard, math.Float32frombits(binary.NativeEndian.Uint32(frame)))
	}
	// A busy machine may leave gaps of silence, or end the run early; neither changes what does sound.
	heard = slices.DeleteFunc(heard, func(s float32) bool { return s == 0 })
	if len(heard) < mixer.Rate/10 || math.Abs(float64(cycles(heard[:mixer.Rate/10])-44)) > 1 {
		t.Errorf("the device got %d frames, with %d cycles", len(heard), cycles(heard))
	}
}

func TestEveryFileOfTheCorpusPlaysForItsLength(t *testing.T) {
	corpus := plugintest.Corpus(t, "assets")
	plain, _ := filepath.Glob(filepath.Join(corpus, "sound/*"))
	kit, _ := filepath.Glob(filepath.Join(corpus, "kit/sounds/*"))
	files := slices.DeleteFunc(append(plain, kit...), func(path string) bool { return !soundfile.IsFile(path) })
	const slot = 3 // seconds for each
	var script strings.Builder
	for i, file := range files {
		fmt.Fprintf(&script, "%d:play:%s;", slot*i, strings.TrimPrefix(file, corpus+"/"))
	}
	r := plugintest.Play(t, jukebox, "--set=game.assets="+corpus, "--commands", script.String(), "--ticks",
		fmt.Sprint(60*slot*len(files)), "--audio", "all.wav")
	if len(files) == 0 || len(r.Warnings) > 0 {
		t.Fatal(r)
	}
	samples := left(t, read(t, r.Dir, "all.wav"))
	for i, file := range files {
		// A file may end in silence of its own, which ffmpeg shows.
		ffmpeg := exec.Command("ffmpeg", "-v", "error", "-i", file, "-af", "pan=mono|c0=c0", "-f", "s16le", "-")
		if ffmpeg.Err != nil {
			t.Skip("ffmpeg is not installed")
		}
		raw, err := ffmpeg.Output()
		info, _ := soundfile.ReadInfo(file, read(t, file))
		if err != nil {
			t.Fatal(file, err)
		}
		loud := 0 // frames up to the last that is well above the rounding
		for frame := range min(len(raw)/2, int(info.Frames)) {
			if s := int16(binary.LittleEndian.Uint16(raw[2*frame:])); s > 4 || s < -4 {
				loud = frame
			}
		}
		_, got := sounding(samples[i*slot*mixer.Rate:][:slot*mixer.Rate])
		least := loud * mixer.Rate / info.Rate
		most := int(math.Round(info.Seconds() * mixer.Rate))
		if got < least || got > most {
			t.Errorf("%s sounds for %d frames, want %d to %d", file, got, least, most)
		}
	}
}

func TestBadFilesAreNamedAndSilent(t *testing.T) {
	theme := read(t, plugintest.Root(), "examples/skyhop/assets/sounds/theme.ogg")
	clear(theme[200:3000]) // within the codebooks, which only a decoder reads
	assets := rampAssets(t, map[string][]byte{"text.wav": []byte("not a sound"), "damaged.ogg": theme})
	r := plugintest.Play(t, jukebox, assets, "--commands",
		"0:play:text.wav; 0:play:damaged.ogg; 0.1:play:damaged.ogg; 0.2:play:ramp.mp3", "--ticks", "30", "--audio",
		"a.wav")
	for _, want := range []string{"text.wav: sound-corrupt", "damaged.ogg: sound-corrupt", "ramp.mp3: asset-missing"} {
		if n := strings.Count(fmt.Sprint(r.Warnings), want); n != 1 {
			t.Errorf("%q is among the warnings %d times: %q", want, n, r.Warnings)
		}
	}
	if from, _ := sounding(left(t, read(t, r.Dir, "a.wav"))); from >= 0 {
		t.Errorf("it sounds at frame %d", from)
	}
}

func TestALoopResumesWhereTheWorldSaysAfterARestore(t *testing.T) {
	r := plugintest.Play(t, jukebox, rampAssets(t, nil), "--audio", "a.wav",
		"--commands", "0:music:ramp.wav; 0.25:snapshot:early; 0.75:restore:early; 1.25:listen:end.wav:0.25")
	samples := left(t, read(t, r.Dir, "a.wav"))
	for tick, want := range map[int]float64{30: 0.5, 44: 44.0 / 60, 46: 16.0 / 60, 74: 44.0 / 60} {
		if got := float64(samples[tick*perTick]); math.Abs(got-want) > 1e-4 {
			t.Errorf("%d ticks into the file, the loop is at %v, want %v", tick, got, want)
		}
	}
	if end := left(t, read(t, r.Dir, "out/end.wav")); !slices.Equal(end, samples[60*perTick:75*perTick]) {
		t.Errorf("listen gave %d frames that are not the last of the file", len(end))
	}
}

func TestABadSinkIsRefused(t *testing.T) {
	r := plugintest.Run(t, "--config", jukebox, "--headless", "--ticks", "1", "--audio", "song.mp3")
	if r.Status != 2 || !strings.Contains(r.Stderr, "ends in .wav") {
		t.Error(r)
	}
}

func TestUnderRollbackEachPeerHearsEveryHitOnceAndWhole(t *testing.T) {
	const hits, length = 4, 3 * perTick
	assets := rampAssets(t, map[string][]byte{
		"hit.wav": sound.EncodeWAV(mixer.Rate, 1, slices.Repeat([]float32{0.25}, length)),
	})
	room := plugintest.Start(t, plugintest.Command(t, "relay", "--listen", "127.0.0.1:0")).Line("relay: ") + "/hits"
	var peers []*plugintest.Process
	for player := range 2 {
		// One hits while the other's held key is still being corrected, so its tick is simulated again.
		var script strings.Builder
		for i := range hits {
			at := 0.5 + 0.4*float64(i) + 0.03*float64(player)
			fmt.Fprintf(&script, "%g:key_down:Space; %g:key_up:Space;", at, at+0.05)
		}
		peers = append(peers, plugintest.Start(t,
			plugintest.Command(t, "--config", jukebox, assets, "--headless", "--json", "--room", room,
				"--ticks", "150", "--audio", "a.wav", "--commands", script.String(),
				"--set=plugins.net.config.mode=rollback",
				"--set=plugins.net.config.input_delay=0", "--set=plugins.net.config.lobby=wait",
				"--set=plugins.net.config.link.delay=60")))
	}
	for _, peer := range peers {
		r := peer.Wait()
		if r.Status != 0 {
			t.Fatal(r)
		}
		var area float32
		for _, s := range left(t, read(t, r.Dir, "a.wav")) {
			area += s
		}
		if got := area / (0.25 * length); got != 2*hits || audioOf(t, r).Commands != 2*hits {
			t.Errorf("%v hits were heard, want %d: %v", got, 2*hits, r)
		}
	}
}
