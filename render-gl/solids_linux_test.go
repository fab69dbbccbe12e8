package main

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

const yard = `
[resources."og.Environment"]
bloom = 0.2
shadowSize = 256

[entities.eye."og.Transform"]
position = [0, 0, 5]
[entities.eye."og.Camera"]
fov = 40
priority = 9
[entities.eye."og.Light"]
shadows = true

[entities.crate."og.Transform"]
position = [0, 0, 2]
[entities.crate."og.Mesh"]
form = "box"
[entities.crate."og.Material"]
unlit = true
[entities.crate."og.Shader"]
source = "paint.glsl"
params = [{ name = "amount", value = [0.2158605, 0, 0, 0] }]
`

// A scene of solids, through the probe, while its shader is edited.
func TestSolidsThroughTheProbe(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	assets := t.TempDir()
	paint := func(value string) {
		must(os.WriteFile(filepath.Join(assets, "paint.glsl"),
			[]byte("uniform float amount;\nvoid surface(inout Surface s) {\n\ts.color.rgb = "+value+";\n}"), 0o644))
	}
	paint("vec3(amount, 0, 0)")
	must(os.WriteFile(filepath.Join(assets, "yard.toml"), []byte(yard), 0o644))
	c, err := client.Start(t.Context(), client.Options{
		Manifest: plugintest.Example("viewer"), Kernel: plugintest.Program(t, "ogkernel"), Out: t.TempDir(),
		Args: []string{
			"--watch", "--size", "160x90", "--set", "game.assets=" + assets, "--set", "game.scene=yard.toml",
		},
	})
	must(err)
	defer c.Close()
	middle := func(member string) color.Color {
		var picture struct{ PNG []byte }
		must(c.Call(t.Context(), member, nil, &picture))
		img, err := png.Decode(bytes.NewReader(picture.PNG))
		must(err)
		return color.RGBAModel.Convert(img.At(80, 45))
	}
	errorsAfter := func(value string, count int) (faults []fault.Error) {
		paint(value)
		for deadline := time.Now().Add(plugintest.Deadline); ; time.Sleep(50 * time.Millisecond) {
			must(c.Call(t.Context(), "render.errors", nil, &faults))
			if len(faults) == count || time.Now().After(deadline) {
				return faults
			}
		}
	}
	halfRed := color.RGBA{R: 128, A: 255}
	halfGreen := color.RGBA{G: 128, A: 255} // the amount is sRGB's 128 in linear light
	if got := middle("capture"); got != halfRed {
		t.Errorf("the crate is %v", got)
	}
	if faults := errorsAfter("oops", 1); len(faults) != 1 || faults[0].File != "paint.glsl" || faults[0].Line != 3 ||
		middle("capture") != halfRed {
		t.Errorf("broken, it is %v with %v", middle("capture"), faults)
	}
	if faults := errorsAfter("vec3(0, amount, 0)", 0); len(faults) != 0 || middle("capture") != halfGreen {
		t.Errorf("mended, it is %v with %v", middle("capture"), faults)
	}

	must(c.Call(t.Context(), "tape", nil, nil))
	if got := middle("tape.inspect"); got != halfGreen {
		t.Errorf("on tape, the crate is %v", got)
	}
	var picked struct {
		Entity string
		World  [3]float32
	}
	must(c.Call(t.Context(), "pick", map[string]int{"x": 80, "y": 45}, &picked))
	if picked.Entity != "crate" || picked.World != [3]float32{0, 0, 2.5} {
		t.Errorf("pick gives %+v", picked)
	}
	var state struct {
		Timings struct{ Passes []inspect.Timing }
	}
	must(c.Call(t.Context(), "state", nil, &state))
	var names []string
	for _, pass := range state.Timings.Passes {
		names = append(names, pass.Name)
	}
	if !slices.Equal(names, []string{"Cascade0", "Cascade1", "Cascade2", "Main", "Bloom", "ToneMap"}) {
		t.Errorf("the passes are %v", names)
	}
}
