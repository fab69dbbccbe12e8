// Command tools makes Grove's models, ground and sound. Run `go generate` in examples/grove.
package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func main() {
	for name, model := range map[string]*gltf.Model{
		"fox": fox(), "pine": pine(), "oak": broadleaf(0x3f7d33, 0x9ccb4a), "maple": broadleaf(0xc2501f, 0xf7b733),
		"rock": rock(), "grass": grass(), "flowers": flowers(), "mushrooms": mushrooms(),
		"shrine": shrine(), "cloud": cloud(),
	} {
		data, err := gltf.Encode(model)
		write("models/"+name+".glb", data, err)
	}
	pictures := map[string]image.Image{"heights": heights(), "paint": paint(), "turf": turf(), "grit": grit()}
	for name, picture := range pictures {
		var file bytes.Buffer
		err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture)
		write(name+".png", file.Bytes(), err)
	}
	write("chime.wav", chime(), nil)
}

func write(name string, data []byte, err error) {
	if err == nil {
		err = os.WriteFile("assets/"+name, data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// chime is a small bell, whose overtones die first.
func chime() []byte {
	const rate = 22050
	samples := make([]float32, rate)
	for i := range samples {
		t := float64(i) / rate
		for n, overtone := range []float64{1, 2, 3.01, 4.2} {
			attack, decay := min(t/0.004, 1), math.Exp(-float64(6+3*n)*t)
			samples[i] += float32(attack * math.Sin(2*math.Pi*784*overtone*t) * decay * 0.3 / float64(n+1))
		}
	}
	return sound.EncodeWAV(rate, 1, samples)
}
