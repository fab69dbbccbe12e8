package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

// milliseconds times one call, from the request to the last byte of the answer.
func milliseconds(b *testing.B, game *client.Client, member, params string) float64 {
	began := time.Now()
	check(b, game.Call(b.Context(), member, json.RawMessage(params), nil))
	return time.Since(began).Seconds() * 1000
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

// BenchmarkAdvance compares a minute of ticks through the probe with the same in a plain run.
func BenchmarkAdvance(b *testing.B) {
	for game, setup := range map[string]string{"swarm": "spawn:10000", "skyhop": "level:1"} {
		b.Run(game, func(b *testing.B) {
			manifest, flags := plugintest.Example(game), []string{"--no-render", "--setup", setup}
			var plain, probed []float64
			for b.Loop() {
				plain = append(plain, plugintest.Play(b, manifest, append(flags, "--ticks", "3600")...).AdvanceMs)
				game := start(b, manifest, flags...)
				probed = append(probed, milliseconds(b, game, "advance", `{"steps": 3600}`))
				game.Close()
			}
			b.ReportMetric(median(probed), "advance-ms")
			b.ReportMetric(median(probed)/median(plain), "x-plain")
		})
	}
}

func BenchmarkCapture(b *testing.B) {
	game := startDrawn(b, plugintest.Example("skyhop"), "--setup", "level:1")
	milliseconds(b, game, "capture", "{}") // loads the assets
	var samples []float64
	for b.Loop() {
		milliseconds(b, game, "advance", `{"steps": 1}`)
		samples = append(samples, milliseconds(b, game, "capture", `{"width": 1280, "height": 720}`))
	}
	b.ReportMetric(median(samples), "capture-ms")
}

// BenchmarkDescribe reports how the time grows with ten times the sprites; 10 is linear.
func BenchmarkDescribe(b *testing.B) {
	var games [2]*client.Client
	var samples [2][]float64
	for i, sprites := range []int{10_000, 100_000} {
		games[i] = start(b, plugintest.Example("swarm"), "--no-render", "--setup", fmt.Sprint("spawn:", sprites))
	}
	for b.Loop() {
		for i, game := range games {
			samples[i] = append(samples[i], milliseconds(b, game, "describe", "{}"))
		}
	}
	b.ReportMetric(median(samples[0]), "10k-ms")
	b.ReportMetric(median(samples[1]), "100k-ms")
	b.ReportMetric(median(samples[1])/median(samples[0]), "growth")
}

func BenchmarkCall(b *testing.B) {
	game := start(b, yard, "--no-render")
	for b.Loop() {
		milliseconds(b, game, "tick", "{}")
	}
}
