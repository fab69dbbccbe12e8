package helper

import "math"

var Score int

func Falloff(x float64) float64 { return curve(x) }

func Length(x, y float64) float64 { return math.Hypot(x, y) }

func curve(x float64) float64 { return math.Pow(x, 1.5) }
