package playtest

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Test plays a playtest of the game in or above the working folder as a Go test.
func Test(t testing.TB, p Playtest) Result {
	t.Helper()
	return Options{}.Test(t, p)
}

// Test plays a playtest as a Go test. Unless Out is set, a failed one's files stay
// in a temporary folder. OG_UPDATE=1 in the environment sets Update.
func (o Options) Test(t testing.TB, p Playtest) Result {
	t.Helper()
	p.Name = cmp.Or(p.Name, t.Name())
	o.Update = o.Update || os.Getenv("OG_UPDATE") == "1"
	if o.Out == "" {
		out, err := os.MkdirTemp("", "playtest-")
		if err != nil {
			t.Fatal(err)
		}
		o.Out = out
		t.Cleanup(func() {
			if !t.Failed() {
				_ = os.RemoveAll(o.Out) // the system clears temporary folders too
			}
		})
	}
	result := p.Play(t.Context(), o)
	if result.Status != protocol.Pass {
		t.Fatal(result)
	}
	return result
}

// TestFiles plays the TOML playtests in the game's tests folder, as parallel subtests.
func (o Options) TestFiles(t *testing.T) {
	t.Helper()
	manifest, err := launch.Manifest(o.Manifest)
	if err != nil {
		t.Fatal(err)
	}
	all, err := Load(filepath.Join(filepath.Dir(manifest), "tests"))
	if err != nil || len(all) == 0 {
		t.Fatalf("%d playtests: %v", len(all), err)
	}
	for _, p := range all {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			o.Test(t, p)
		})
	}
}
