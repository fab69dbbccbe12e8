package expect

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

type region struct {
	area      image.Rectangle
	color     [3]uint8
	tolerance float64
}

var regionForm = regexp.MustCompile(`^([^:]+):color:#([[:xdigit:]]{6})(?::([^:]+))?$`)

func parseRegion(text string) (form, bool) {
	match := regionForm.FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}
	box, tolerance := numbers(match[1]), []float64{16}
	if match[3] != "" {
		tolerance = numbers(match[3])
	}
	if len(box) != 4 || box[2] <= 0 || box[3] <= 0 || len(tolerance) != 1 || tolerance[0] < 0 {
		return nil, false
	}
	rgb, _ := hex.DecodeString(match[2]) // the pattern has checked it
	area := image.Rect(pixel(math.Floor(box[0])), pixel(math.Floor(box[1])),
		pixel(math.Ceil(box[0]+box[2])), pixel(math.Ceil(box[1]+box[3])))
	return region{area, [3]uint8(rgb), tolerance[0]}, true
}

// pixel converts a whole coordinate, which may be far outside any surface.
func pixel(coordinate float64) int { return int(min(max(coordinate, math.MinInt32), math.MaxInt32)) }

func (f region) expected() any {
	return object{"color": fmt.Sprintf("#%x", f.color), "tolerance": f.tolerance}
}

func (f region) check(ctx context.Context, s Subject) (any, error) {
	picture, err := s.Frame(ctx, image.Point{})
	if err != nil {
		return nil, err
	}
	area := f.area.Intersect(picture.Bounds())
	if area.Empty() {
		return nil, fmt.Errorf("the region is outside the %dx%d surface", picture.Bounds().Dx(), picture.Bounds().Dy())
	}
	var sum [3]float64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			for i, channel := range rgbAt(picture, x, y) {
				sum[i] += channel
			}
		}
	}
	var mean [3]uint8
	near := true
	for i := range sum {
		exact := sum[i] / float64(area.Dx()*area.Dy())
		mean[i] = uint8(math.Round(exact))
		near = near && math.Abs(exact-float64(f.color[i])) <= f.tolerance
	}
	return object{"color": fmt.Sprintf("#%x", mean)},
		unless(near, "the region's mean is #%x, expected #%x within %g", mean, f.color, f.tolerance)
}

type frame struct {
	reference string
	most      float64 // RMSE
}

func parseFrame(text string) (form, bool) {
	reference, limit, _ := strings.Cut(text, ":rmse:<=")
	most := numbers(limit)
	if reference == "" || len(most) != 1 || most[0] < 0 {
		return nil, false
	}
	return frame{reference, most[0]}, true
}

func (f frame) expected() any { return object{"reference": f.reference, "rmse": f.most} }

// mismatch is the failure of a frame, with the pictures that show it.
type mismatch struct {
	error
	images *protocol.FrameImages
}

func (f frame) check(ctx context.Context, s Subject) (any, error) {
	want, err := s.Reference(ctx, f.reference)
	if err != nil {
		return nil, err
	}
	got, err := s.Frame(ctx, want.Bounds().Size())
	if err != nil {
		return nil, err
	}
	rmse, difference := compareFrames(want, got)
	observed := object{"rmse": round4(rmse)}
	if rmse <= f.most {
		return observed, nil
	}
	failure := fmt.Errorf("the frame differs from %s by an RMSE of %.4g, expected at most %g",
		f.reference, rmse, f.most)
	images, err := s.Mismatch(f.reference, want, got, difference)
	return observed, &mismatch{errors.Join(failure, err), images}
}

// compareFrames returns the RGB root mean square error of two pictures of one
// size, and a picture of it: the reference in dim grey, red where they differ.
func compareFrames(want, got image.Image) (float64, image.Image) {
	size := want.Bounds().Size()
	difference := image.NewRGBA(image.Rectangle{Max: size})
	var squares float64
	for y := range size.Y {
		for x := range size.X {
			a, b := rgbAt(want, x, y), rgbAt(got, x, y)
			var worst float64
			for i := range a {
				squares += (a[i] - b[i]) * (a[i] - b[i])
				worst = max(worst, math.Abs(a[i]-b[i]))
			}
			grey := (a[0] + a[1] + a[2]) / 12
			difference.SetRGBA(x, y, color.RGBA{uint8(min(255, grey+4*worst)), uint8(grey), uint8(grey), 255})
		}
	}
	return math.Sqrt(squares / float64(3*size.X*size.Y)), difference
}

// rgbAt returns a pixel's channels, 0 to 255.
func rgbAt(picture image.Image, x, y int) [3]float64 {
	r, g, b, _ := picture.At(x, y).RGBA()
	return [3]float64{float64(r >> 8), float64(g >> 8), float64(b >> 8)}
}
