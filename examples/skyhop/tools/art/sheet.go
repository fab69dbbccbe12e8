package main

import (
	"encoding/json"
	"fmt"
	"image"
)

// sheet is a set of animations whose frames have one size.
type sheet struct {
	name          string
	width, height int
	clips         []clip
}

// clip is one animation; draw gets the time within it, from 0 up to 1.
type clip struct {
	tag          string
	frames       int
	milliseconds int // for each frame
	draw         func(c canvas, t float32)
}

// The parts of Aseprite's JSON export that a flipbook reads.
type (
	exportBox struct {
		X int `json:"x"`
		Y int `json:"y"`
		W int `json:"w"`
		H int `json:"h"`
	}
	exportFrame struct {
		Filename string    `json:"filename"`
		Frame    exportBox `json:"frame"`
		Duration int       `json:"duration"`
	}
	exportTag struct {
		Name      string `json:"name"`
		From      int    `json:"from"`
		To        int    `json:"to"`
		Direction string `json:"direction"`
	}
	export struct {
		Frames []exportFrame `json:"frames"`
		Meta   struct {
			Image string      `json:"image"`
			Tags  []exportTag `json:"frameTags"`
		} `json:"meta"`
	}
)

// render draws a row for each clip, and describes the result as Aseprite would.
func (s sheet) render() (image.Image, []byte, error) {
	columns := 0
	for _, clip := range s.clips {
		columns = max(columns, clip.frames)
	}
	c := newCanvas(columns*s.width, len(s.clips)*s.height)
	var out export
	out.Meta.Image = s.name + ".png"
	for row, clip := range s.clips {
		first := len(out.Frames)
		tag := exportTag{Name: clip.tag, From: first, To: first + clip.frames - 1, Direction: "forward"}
		out.Meta.Tags = append(out.Meta.Tags, tag)
		for i := range clip.frames {
			at := exportBox{i * s.width, row * s.height, s.width, s.height}
			clip.draw(c.part(at.X, at.Y, at.W, at.H), float32(i)/float32(clip.frames))
			out.Frames = append(out.Frames, exportFrame{fmt.Sprint(clip.tag, " ", i), at, clip.milliseconds})
		}
	}
	description, err := json.MarshalIndent(out, "", " ")
	return c.picture, append(description, '\n'), err
}
