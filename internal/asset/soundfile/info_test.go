package soundfile

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// The figures are those that the corpus lists; the MP3's is that of the Ogg file of the same sound.
func TestInfoOfTheCorpus(t *testing.T) {
	corpus := plugintest.Corpus(t)
	for name, want := range map[string]Info{
		"sound/pcmwaveformat-8bit-44100Hz-mono.wav":             {"wav", 44100, 1, 4, 0, 0},
		"sound/pcmwaveformat-16bit-44100Hz-mono-extra.wav":      {"wav", 44100, 1, 4, 0, 0},
		"sound/waveformatextensible-32bit-48kHz-stereo.wav":     {"wav", 48000, 2, 2, 0, 0},
		"sound/waveformatextensible-ieeefloat-44100Hz-mono.wav": {"wav", 44100, 1, 4, 0, 0},
		"sound/kick.wav":         {"wav", 22050, 1, 4484, 0, 0},
		"sound/bass.wav":         {"wav", 44100, 2, 23957, 0, 0},
		"sound/phaseJump1.wav":   {"wav", 44100, 2, 15172, 0, 0},
		"sound/laser1.ogg":       {"vorbis", 44100, 1, 70895, 0, 0},
		"sound/laser1.mp3":       {"mp3", 44100, 1, 70895, 0, 0},
		"kit/sounds/walking.ogg": {"vorbis", 48000, 2, 43243, 0, 0},
	} {
		file, err := os.ReadFile(filepath.Join(corpus, "assets", name))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := ReadInfo(name, file); got != want {
			t.Errorf("%s: %+v, %v; want %+v", name, got, err, want)
		}
	}
}

// Each length is compared with the number of frames that ffmpeg decodes.
func TestInfoAgreesWithFFmpeg(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	formats := map[string]string{
		"a.flac":   "-ar 96000 -ac 2",
		"a.opus":   "-ac 2",
		"a.ogg":    "-ar 22050 -c:a libvorbis",
		"vbr.mp3":  "-ar 44100 -ac 2 -q:a 4",
		"low.mp3":  "-ar 22050",
		"bare.mp3": "-ar 11025 -ac 2 -write_xing 0",
		"ima.wav":  "-c:a adpcm_ima_wav",
		"ms.wav":   "-c:a adpcm_ms -ac 2",
		"law.wav":  "-c:a pcm_mulaw -ar 8000",
	}
	dir := t.TempDir()
	encode := "-f lavfi -i sine=440:d=1.3"
	decode := ""
	outputs := ""
	for name, options := range formats {
		encode += " " + options + " " + name
		outputs += " -map " + string(rune('0'+strings.Count(decode, "-i"))) + " -ac 1 -f u8 " + name + ".raw"
		decode += " -i " + name
	}
	for _, args := range []string{encode, decode + outputs} {
		ffmpeg := exec.Command("ffmpeg", strings.Fields("-v error "+args)...)
		ffmpeg.Dir = dir
		if out, err := ffmpeg.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for name := range formats {
		file, _ := os.ReadFile(filepath.Join(dir, name))
		raw, _ := os.ReadFile(filepath.Join(dir, name+".raw"))
		if got, err := ReadInfo(name, file); err != nil || got.Frames != int64(len(raw)) {
			t.Errorf("%s: %+v, %v; ffmpeg decodes %d frames", name, got, err, len(raw))
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	good := EncodeWAV(8000, 1, make([]float32, 100))
	for cause, file := range map[string][]byte{
		"not WAV":          []byte("<html>"),
		"within its heade": good[:30],
		"no samples":       good[:WAVHeaderSize],
		"rate is 100 Hz":   EncodeWAV(100, 1, make([]float32, 100)),
		"no Vorbis":        append([]byte("OggS"), make([]byte, 40)...),
		"format 0x55":      bytes.Replace(good, []byte{16, 0, 0, 0, 1}, []byte{16, 0, 0, 0, 0x55}, 1),
	} {
		_, err := ReadInfo("x.wav", file)
		if fault.Code(err) != "sound-corrupt" || !strings.HasPrefix(err.Error(), "x.wav") ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	if info, err := ReadInfo("cut.wav", good[:WAVHeaderSize+21]); info.Frames != 10 {
		t.Errorf("a cut-off file: %+v, %v", info, err)
	}
	hours := append([]byte("fLaC"), make([]byte, 14)...)
	hours = append(be.AppendUint64(hours, 8000<<44|8000*(MaxSeconds+1)), make([]byte, 16)...)
	if _, err := ReadInfo("long.flac", hours); fault.Code(err) != "sound-too-long" {
		t.Errorf("a long file: %v", err)
	}
}

func FuzzReadInfo(f *testing.F) {
	f.Add(EncodeWAV(8000, 2, make([]float32, 8)))
	f.Add(append([]byte("OggS\x00\x02"+strings.Repeat("\x00", 20)+"\x01\x1e\x01vorbis\x00\x00\x00\x00\x01\x44\xac"),
		make([]byte, 20)...))
	f.Add(append([]byte("ID3\x03\x00\x00\x00\x00\x00\x00\xff\xfb\x10\xc4"+strings.Repeat("\x00",
		17)+"Info\x00\x00\x00\x0f"), make([]byte, 200)...))
	f.Add(append([]byte("fLaC"), make([]byte, 38)...))
	f.Add(markedFLAC("LOOPSTART=1"))
	f.Add(append([]byte("OggS\x00\x02"+strings.Repeat("\x00", 20)+"\x01\x13OpusHead\x01\x02"), make([]byte, 9)...))
	f.Fuzz(func(t *testing.T, file []byte) {
		in := NewReader(file)
		h, err := ReadHeader("f", in)
		if err != nil {
			return
		}
		if !(h.Seconds() > 0 && h.Seconds() <= MaxSeconds) || h.LoopStart > h.LoopEnd || h.LoopEnd > h.Frames {
			t.Errorf("accepted %+v", h.Info)
		}
		if index, err := h.Index(in); err == nil {
			_, _ = index.Piece(in, 0, 1)
			_, _ = index.Piece(in, h.Frames/2, h.Frames)
		}
	})
}

// markedFLAC is the headers of ten seconds at 8 kHz, after a padded ID3 tag, and the start of a frame.
func markedFLAC(comments ...string) []byte {
	block := make([]byte, 8)
	for _, c := range comments {
		block = append(le.AppendUint32(block, uint32(len(c))), c...)
	}
	file := append([]byte("ID3\x04\x00\x00\x00\x00\x00\x01x\x00\x00fLaC\x00\x00\x00\x22"), make([]byte, 10)...)
	file = append(be.AppendUint64(file, 8000<<44|80000), make([]byte, 16)...)
	file = append(be.AppendUint32(file, 0x84<<24|uint32(len(block))), block...)
	return append(file, 0xff, 0xf8, 0xc9, 0x08, 0x00, 0x95, 0x00, 0x00, 0x00, 0x21, 0xbd)
}

func TestLoopComments(t *testing.T) {
	for comments, want := range map[string][2]int64{
		"LOOPLENGTH=50 LOOPSTART=100":         {100, 150},
		"loop_start=0:01.5 Loop-End=2.0":      {12000, 16000},
		"TITLE=x LOOPSTART=100":               {100, 80000},
		"LOOPSTART=100 LOOPEND=99999999":      {100, 80000},
		"LOOPSTART=100 LOOPEND=50":            {},
		"LOOPSTART=soon LOOPLENGTH=-5":        {},
		"LOOPSTART=0 LOOPEND=80000 LOOPSTART": {},
	} {
		info, err := ReadInfo("a.flac", markedFLAC(strings.Fields(comments)...))
		if got := [2]int64{info.LoopStart, info.LoopEnd}; got != want || err != nil {
			t.Errorf("%s gives %v, %v", comments, got, err)
		}
	}
}
