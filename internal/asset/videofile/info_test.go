package videofile

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func withSidecar(text string) fs.FS {
	return fstest.MapFS{"a.mp4": {Data: []byte("12345")}, "a.mp4.toml": {Data: []byte(text)}, "bare.mp4": {}}
}

func TestSidecars(t *testing.T) {
	want := Info{64, 48, [2]int{24000, 1001}, 240, 5}
	text := string(Sidecar(want))
	if got, err := LoadInfo(withSidecar("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), "a.mp4"); got != want ||
		got.Seconds() != 10.01 {
		t.Errorf("%+v, %v", got, err)
	}
	for cause, change := range map[string][2]string{
		"has changed":   {"bytes = 5", "bytes = 6"},
		"asset-version": {"version = 1", "version = 2"},
		"in 0 s":        {"1001", "0"},
	} {
		_, err := LoadInfo(withSidecar(strings.Replace(text, change[0], change[1], 1)), "a.mp4")
		if err == nil || !strings.Contains(err.Error(), cause) {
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
	f.Add(string(Sidecar(Info{64, 48, [2]int{30, 1}, 9, 5})), 0.2)
	f.Fuzz(func(t *testing.T, text string, seconds float64) {
		if info, err := LoadInfo(withSidecar(text), "a.mp4"); err == nil {
			if n := info.FrameAt(seconds, len(text)%2 == 0); n < 0 || n >= info.Frames {
				t.Errorf("frame %d of %+v", n, info)
			}
		}
	})
}
