package bundle

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// With this machine's programs in place of a Mac's, the application's layout can be run anywhere.
func TestAMacApplicationFindsItsParts(t *testing.T) {
	hello := plugintest.Example("hello")
	kernel := plugintest.Program(t, "ogkernel")
	var game struct{ Path string }
	job := Job{Out: filepath.Join(t.TempDir(), "Mes jeux préférés"), Engine: filepath.Dir(kernel), Progress: io.Discard}
	job.Build = func(string, Extras) (string, error) { return game.Path, nil }
	config := plugintest.Run(t, "config", "--config", hello, "--platform", "darwin-arm64", "--profile", "server",
		"--set", "game.name=Tom & Zoé", "--set", `game.version="2.5"`)
	built := plugintest.Run(t, "build", "--config", hello, "--json")
	if config.Decode(&job.Manifest) != nil || built.Decode(&game) != nil {
		t.Fatal(config, built)
	}
	want := plugintest.Play(t, hello, "--ticks", "5")

	tools := t.TempDir()
	standIn := "#!/bin/sh\nwhile [ $# -gt 1 ] && [ \"$1\" != -o ]; do shift; done\n" +
		"[ \"$1\" = -o ] && mkdir -p \"${2%/*}\" && cp '" + kernel + "' \"$2\"\n"
	if err := os.WriteFile(filepath.Join(tools, "go"), []byte(standIn), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	made, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if r := plugintest.Start(t, exec.Command(made.Executable, "--ticks", "5", "--json")).Wait(); r.Hash != want.Hash {
		t.Errorf("want hash %s: %v", want.Hash, r)
	}

	contents := filepath.Join(made.Folder, "Tom & Zoé.app", "Contents")
	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	if err := xml.Unmarshal(read(t, contents, "Info.plist"), &plist); err != nil {
		t.Fatal(err)
	}
	value := func(key string) string { return plist.Values[slices.Index(plist.Keys, key)] }
	if made.Executable != filepath.Join(contents, "MacOS", value("CFBundleExecutable")) ||
		value("CFBundleShortVersionString") != "2.5" {
		t.Errorf("Info.plist has %v", plist)
	}
	icons := read(t, contents, "Resources", value("CFBundleIconFile"))
	if string(icons[:4]) != "icns" || int(binary.BigEndian.Uint32(icons[4:])) != len(icons) {
		t.Fatalf("the icon file begins with %q", icons[:8])
	}
	edges := map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic09": 512}
	for rest := icons[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		size, err := png.DecodeConfig(bytes.NewReader(rest[8:]))
		if err != nil || size.Width != edges[string(rest[:4])] {
			t.Errorf("the icon %s is %d across (%v)", rest[:4], size.Width, err)
		}
	}
}
