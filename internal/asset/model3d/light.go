package model3d

import "math"

// Files give their lights on one of three scales, and do not say which. The brightest light tells them apart.
const (
	// lumensPerWatt is the factor by which Blender turns the strength of a light into lux or candela.
	lumensPerWatt = 683
	// A file whose lights are all below these has plain numbers, of which pi lights a white surface fully.
	leastPhysicalLux     = 25
	leastPhysicalCandela = 200
	// A sun above this is real daylight, for which a camera would stop down.
	leastDaylightLux = 20 * lumensPerWatt
)

// LightUnit is the Intensity at which one of a model's lights shows a white, matt surface as white.
func LightUnit(lights []Light) float32 {
	var lux, candela float32
	for _, l := range lights {
		if l.Kind == "directional" {
			lux = max(lux, l.Intensity)
		} else {
			candela = max(candela, l.Intensity)
		}
	}
	switch {
	case lux >= leastDaylightLux:
		return lux
	case lux >= leastPhysicalLux || candela >= leastPhysicalCandela:
		return math.Pi * lumensPerWatt
	}
	return math.Pi
}
