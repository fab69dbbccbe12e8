package decoder

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// busy has tones, noise, silence and sudden clicks, which call for every kind of block, and sides that differ.
const busy = `'0.3*sin(3000*t*t)+0.5*(random(0)-0.5)*lt(mod(t,0.13),0.02)|` +
	`gt(t,0.2)*(0.3*sin(3000*t*t)+0.1*sin(9000*t)+0.05*random(1))':s=48000:d=0.7`

// reference has ffmpeg decode some files.
func reference(t *testing.T, files map[string][]byte) map[string][]float32 {
	t.Helper()
	dir := t.TempDir()
	inputs, outputs, n := "-v error", "", 0
	for name, file := range files {
		if err := os.WriteFile(filepath.Join(dir, name), file, 0o666); err != nil {
			t.Fatal(err)
		}
		if filepath.Ext(name) == ".opus" {
			inputs += " -c:a libopus -request_sample_fmt flt" // its own decoder resamples speech otherwise
		}
		if name == "own.ogg" {
			inputs += " -c:a libvorbis" // its own decoder differs from the reference on what its own encoder writes
		}
		inputs += " -i " + name
		outputs += fmt.Sprintf(" -map %d -f f32le %s.raw", n, name)
		n++
	}
	ffmpeg := exec.Command("ffmpeg", strings.Fields(inputs+outputs)...)
	ffmpeg.Dir = dir
	if out, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	decoded := map[string][]float32{}
	for name := range files {
		raw := must(os.ReadFile(filepath.Join(dir, name+".raw")))
		decoded[name] = make([]float32, len(raw)/4)
		must(binary.Decode(raw, le, decoded[name]))
	}
	return decoded
}

func variety(t *testing.T) map[string][]byte {
	options := map[string]string{
		"u8.wav": "-c:a pcm_u8", "s24.wav": "-c:a pcm_s24le", "alaw.wav": "-c:a pcm_alaw", "mu.wav": "-c:a pcm_mulaw",
		"ms.wav": "-c:a adpcm_ms", "ima.wav": "-c:a adpcm_ima_wav",
		"fixed.flac": "-compression_level 0 -sample_fmt s16", "deep.flac": "-compression_level 10 -sample_fmt s32",
		"left.flac": "-ch_mode left_side", "right.flac": "-ch_mode right_side", "mid.flac": "-ch_mode mid_side",
		"low.ogg": "-c:a libvorbis -q:a -1", "high.ogg": "-c:a libvorbis -q:a 10", "own.ogg": "-c:a vorbis -strict -2",
		"mono.ogg":   "-c:a libvorbis -ar 8000 -ac 1",
		"music.opus": "-b:a 128k", "hybrid.opus": "-b:a 24k -application voip",
		"speech.opus": "-b:a 8k -ac 1 -application voip -frame_duration 60",
		"rich.mp3":    "-b:a 320k -joint_stereo 0", "mono.mp3": "-ac 1 -q:a 6", "low-mono.mp3": "-ac 1 -ar 22050",
	}
	for _, rate := range []int{8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000} {
		options[fmt.Sprint(rate, ".mp3")] = fmt.Sprint("-q:a 4 -ar ", rate)
	}
	return encode(t, busy, options)
}

// withIntensityStereo marks frames as using it, since no encoder at hand does.
func withIntensityStereo(file []byte) []byte {
	file = slices.Clone(file)
	for _, frame := range must(soundfile.Split(file)).Packets {
		frame[3] = frame[3]&0x2f | 0x50
	}
	return file
}

func TestEveryCodecAgreesWithFFmpeg(t *testing.T) {
	files := variety(t)
	files["intensity.mp3"] = withIntensityStereo(files["44100.mp3"])
	for name, want := range reference(t, files) {
		got, _, info := decode(t, name, files[name])
		// ffmpeg leaves some padding on.
		if len(got) != int(info.Frames)*info.Channels || info.Seconds() < 0.69 || len(want) < len(got)*9/10 {
			t.Errorf("%s: %d samples of %+v, and %d from ffmpeg", name, len(got), info, len(want))
			continue
		}
		var signal, noise float64
		for i := range min(len(got), len(want)) {
			signal += float64(want[i] * want[i])
			noise += float64((got[i] - want[i]) * (got[i] - want[i]))
		}
		least := 100.0
		switch {
		case name == "ima.wav" || info.Format == "opus": // ffmpeg rounds ADPCM otherwise; Opus leaves decoders room
			least = 45
		case name == "own.ogg" || name == "24000.mp3": // one comes in 16 bits; ffmpeg and LAME differ on a band's edge
			least = 65
		}
		if decibels := 10 * math.Log10(signal/noise); decibels < least || math.IsNaN(decibels) {
			t.Errorf("%s differs by only %.0f dB less than its level", name, decibels)
		}
	}
}

func TestDamagedPacketsNeverPanic(t *testing.T) {
	for name, file := range variety(t) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 12 {
			s := must(soundfile.Split(slices.Clone(file)))
			s.Packets = s.Packets[:min(len(s.Packets), 6)]
			targets := s.Packets
			if s.Format == "vorbis" {
				targets = append(slices.Clone(targets), s.Setup[2])
			}
			for range 4 {
				packet := targets[random.IntN(len(targets))]
				packet[random.IntN(1+random.IntN(len(packet)))] = byte(random.Uint32())
			}
			if samples, _ := decodeStream(t.Context(), s, s.Frames); len(samples) > int(s.Frames)*s.Channels {
				t.Errorf("%s has grown to %d samples", name, len(samples))
			}
		}
	}
}

func TestDamageIsReportedAndACutOffFileGivesWhatItHas(t *testing.T) {
	options := map[string]string{"a.flac": "", "a.ogg": "-c:a libvorbis -page_duration 100000", "a.mp3": ""}
	for name, file := range encode(t, busy, options) {
		whole, _, info := decode(t, name, file)
		part, _, _ := decode(t, name, file[:len(file)*3/4])
		if len(part) < len(whole)/3 || !slices.Equal(part, whole[:len(part)]) {
			t.Errorf("three quarters of %s give %d samples of %d, or other ones", name, len(part), len(whole))
		}
		if name == "a.mp3" { // which has no checksums, and may have anything between its frames
			frame := must(soundfile.Split(file)).Packets[9]
			padded, _, _ := decode(t, name, bytes.Replace(file, frame, slices.Concat(frame, []byte("TAG\xff\xfb")), 1))
			if !slices.Equal(padded, whole) {
				t.Error("a tag between frames changes the sound")
			}
			continue
		}
		file[len(file)*3/4]++
		if _, err := Decode(t.Context(), file, info); err == nil || !strings.Contains(err.Error(), "damaged after") {
			t.Errorf("%s, with a byte changed: %v", name, err)
		}
	}
}

// FuzzDecode changes a packet after the file has been taken apart, since checksums would stop most changes before.
func FuzzDecode(f *testing.F) {
	f.Add(sound.EncodeWAV(8000, 1, []float32{0.5, -0.25}), uint8(0), uint16(0), []byte{1})
	for _, name := range []string{"a.flac", "a.mp3", "a.ogg", "a.opus"} {
		f.Add(must(os.ReadFile(filepath.Join("testdata", name))), uint8(1), uint16(9), []byte{0xff})
	}
	f.Fuzz(func(t *testing.T, file []byte, which uint8, at uint16, change []byte) {
		s, err := soundfile.Split(slices.Clone(file))
		if err != nil || len(s.Packets) == 0 {
			return
		}
		targets := s.Packets
		if s.Format == "vorbis" {
			targets = append(slices.Clone(targets), s.Setup[2])
		}
		packet := targets[int(which)%len(targets)]
		copy(packet[min(int(at), len(packet)):], change)
		if samples, _ := decodeStream(t.Context(), s, 1<<16); len(samples)%s.Channels != 0 {
			t.Errorf("%d samples are not frames of %d channels", len(samples), s.Channels)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	options := map[string]string{"a.flac": "", "a.mp3": "-b:a 192k", "a.ogg": "-c:a libvorbis -q:a 5", "a.opus": ""}
	for name, file := range encode(b, strings.Replace(busy, "d=0.7", "d=4", 1), options) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				decode(b, name, file)
			}
			b.ReportMetric(4*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
