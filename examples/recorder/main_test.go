package main

import (
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestContract(t *testing.T) { plugintest.Conform(t, ".", "") }

func TestFilmsEveryThirdTick(t *testing.T) {
	here, _ := filepath.Abs(".")
	p := plugintest.Start(t,
		plugintest.Command(t, "--config", plugintest.Example("hello"), "--headless", "--paused", "--port", "0",
			"--set", "plugins.recorder.build="+here, "--set", "plugins.recorder.config.width=128",
			"--commands", "0:film_start;0:key_down:ArrowRight;0.5:film_stop:run.gif"))
	url := p.Line("probe: ")
	probe := func(method, params string) string {
		return strings.Join(strings.Fields(plugintest.Run(t, "probe", method, params, "--url", url).Stdout), "")
	}
	probe("advance", `{"steps":10}`)
	if got, want := probe("film.status", "{}"), `{"filming":true,"frames":4}`; got != want {
		t.Errorf("at tick 10 the status is %s, want %s", got, want)
	}
	probe("advance", `{"steps":30}`)
	r := p.Interrupt()
	file, err := os.Open(filepath.Join(r.Dir, "out", "run.gif"))
	if err != nil {
		t.Fatal(err, r)
	}
	defer file.Close()
	film, err := gif.DecodeAll(file)
	if err != nil || len(film.Image) != 30/3+1 {
		t.Fatalf("want a frame for ticks 0, 3, ... 30: %v", err)
	}
	// The yellow ball goes right at 500 units a second, which is 2.5 of the film's pixels a frame.
	for i, frame := range film.Image {
		sum, count := 0, 0
		for at, index := range frame.Pix {
			if r, g, b, _ := frame.Palette[index].RGBA(); r > 0xe000 && g > 0xa000 && b < 0x8000 {
				sum += at % frame.Stride
				count++
			}
		}
		want := 64 + 2.5*float64(i)
		if count == 0 || float64(sum)/float64(count) < want-2 || float64(sum)/float64(count) > want+1 {
			t.Errorf("in frame %d the ball's %d pixels sum to x = %d, want a mean of %.1f", i, count, sum, want)
		}
	}
}
