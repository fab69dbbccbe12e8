package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// These tests drive real kernels, mostly on the game in testdata/yard.

var yard = filepath.Join(plugintest.Root(), "probe-plugin", "testdata", "yard", "game.toml")

func TestMain(m *testing.M) {
	if os.Getenv("OG_PATIENCE") == "" {
		_ = os.Setenv("OG_PATIENCE", "10") // for the kernels that the client and playtests start
	}
	os.Exit(m.Run())
}

// played is a finished run of a script.
type played struct {
	*plugintest.Result
	expectations protocol.ExpectReport
}

// play runs a script on the yard without a renderer, whatever its status.
func play(t *testing.T, commands string, flags ...string) played {
	t.Helper()
	return playDrawn(t, commands, append(flags, "--no-render")...)
}

func playDrawn(t *testing.T, commands string, flags ...string) played {
	t.Helper()
	r := plugintest.Run(t, append([]string{"--config", yard, "--headless", "--json", "--commands", commands},
		flags...)...)
	var summary launch.Summary
	_ = r.Decode(&summary) // a run that never began has none
	return played{r, summary.Expectations}
}

// passes fails the test unless the run passed exactly so many expectations, and did not warn.
func (p played) passes(t *testing.T, count int) played {
	t.Helper()
	if p.Status != 0 || p.expectations.Passed != count || len(p.Warnings) > 0 {
		t.Fatalf("want %d expectations passed and no warning: %v", count, p.Result)
	}
	return p
}

func (p played) file(t *testing.T, name string) string {
	t.Helper()
	return readFile(t, filepath.Join(p.Dir, "out", name))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	return string(must(os.ReadFile(path))(t))
}

func writeFile(t testing.TB, path, text string) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must turns a call's two results into its value: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

// start starts a game, paused, for the length of a test.
func start(t testing.TB, manifest string, flags ...string) *client.Client {
	t.Helper()
	options := client.Options{Kernel: plugintest.Program(t, "ogkernel"), Manifest: manifest, Out: t.TempDir(),
		Args: flags}
	game := must(client.Start(t.Context(), options))(t)
	t.Cleanup(game.Close)
	return game
}

// startDrawn is start for a test that is skipped without a renderer.
func startDrawn(t testing.TB, manifest string, flags ...string) *client.Client {
	t.Helper()
	game := start(t, manifest, flags...)
	if game.Hello.Tier == "none" {
		t.Skip("there is no usable OpenGL")
	}
	return game
}

// do calls a member, with its params in JSON, and fails the test on a refusal.
func do[R any](t testing.TB, game *client.Client, member, params string) (result R) {
	t.Helper()
	check(t, game.Do(t.Context(), member, json.RawMessage(params), &result))
	return result
}

// borrow makes a project of its own that plays a game, with a copy of its assets,
// and returns its manifest.
func borrow(t testing.TB, manifest string) string {
	t.Helper()
	from, dir := filepath.Dir(manifest), t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "assets"), os.DirFS(filepath.Join(from, "assets"))))
	source := fmt.Sprintf("build = %q", from)
	text := readFile(t, manifest)
	if !strings.Contains(text, `build = "."`) {
		text += "\n[plugins.game]\n" + source
	}
	return writeFile(t, filepath.Join(dir, "game.toml"), strings.Replace(text, `build = "."`, source, 1))
}

// shell runs ogkernel in a folder.
func shell(t *testing.T, dir string, args ...string) *plugintest.Result {
	t.Helper()
	cmd := plugintest.Command(t, args...)
	cmd.Dir = dir
	return plugintest.Start(t, cmd).Wait()
}
