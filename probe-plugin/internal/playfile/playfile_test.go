package playfile

import (
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

func TestATimeNamesItsTick(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Recording{Rate: rapid.IntRange(1, 1000).Draw(t, "rate"), First: 77}
		ticks := rapid.Uint64Range(0, 1e6).Draw(t, "ticks")
		at, next := r.Seconds(77+ticks), r.Seconds(78+ticks)
		if got := (script.Step{At: at}).Ticks(r.Rate); got != ticks || next <= at {
			t.Fatalf("%g s is tick %d, and the next is at %g", at, got, next)
		}
	})
}

func TestOnlyAKeysOwnReleaseIsFolded(t *testing.T) {
	steps, _ := script.Parse(`0:key_down:KeyA; 0:key_down:Shift+KeyB; 0.1:key_up:KeyA; 0.2:key_up:KeyB; 0.3:key_up:KeyA;
		0.4:key_down:KeyC; 0.4:key_up:KeyC; 0.5:key_down:KeyA`)
	const want = "0:key_press:KeyA:6;\n0:key_down:Shift+KeyB;\n0.2:key_up:KeyB;\n0.3:key_up:KeyA;\n" +
		"0.4:key_down:KeyC;\n0.4:key_up:KeyC;\n0.5:key_down:KeyA;\n"
	if got := script.Format(FoldKeys(steps, 60)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAnyTextSurvivesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tests", "a.toml")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("a'\"\\\n\r\t\x7f;: é#"))).Draw(t, "text")
		file := File{Comment: text, Goal: "state:won==true",
			Steps: []script.Step{{Action: "commit", Args: []string{text}}}}
		if err := file.Write(path); err != nil {
			t.Fatal(err)
		}
		read, err := playtest.Load(path)
		if err != nil || read[0].Goal != file.Goal || read[0].Commands != script.Format(file.Steps) {
			t.Fatalf("got %+v, %v", read, err)
		}
	})
}
