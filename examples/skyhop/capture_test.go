package main

import (
	"bytes"
	"image/png"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

// BenchmarkCapture times a capture at 1280x720 as a client sees it, from the call
// to the bytes of the PNG. Beside it is what image/png takes to encode that picture alone.
func BenchmarkCapture(b *testing.B) {
	c, err := client.Start(b.Context(), client.Options{
		Manifest: plugintest.Example("skyhop"), Kernel: plugintest.Program(b, "ogkernel"), Setup: []string{"level:1"}, Out: b.TempDir(),
	})
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	var shot struct{ PNG []byte }
	call := func(member string, params map[string]int, result any) {
		if err := c.Call(b.Context(), member, params, result); err != nil {
			b.Fatal(err)
		}
	}
	size := map[string]int{"width": 1280, "height": 720}
	call("advance", map[string]int{"steps": 60}, nil)
	call("capture", size, &shot)
	for b.Loop() {
		call("capture", size, &shot)
	}
	each := b.Elapsed() / time.Duration(b.N)

	picture, err := png.Decode(bytes.NewReader(shot.PNG))
	began := time.Now()
	if err != nil || png.Encode(new(bytes.Buffer), picture) != nil {
		b.Fatal("the capture is no picture: ", err)
	}
	b.ReportMetric(float64(each)/float64(time.Since(began)), "x-png.Encode")
	b.ReportMetric(each.Seconds()*1000, "ms/capture")
}
