package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// samples is how many pixels are drawn, across and down, for each that is shown.
const samples = 3

// terminal shows pictures as half blocks: two pixels to a character, in true colour.
type terminal struct {
	tty   *os.File
	saved *term.State

	size   image.Point // in characters
	shown  map[image.Point]cell
	notice string
	out    bytes.Buffer
}

type cell struct{ top, bottom [3]uint8 }

// openTerminal takes over the controlling terminal, since a plugin's standard
// streams belong to the kernel's log.
func openTerminal() (*terminal, error) {
	tty, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	saved, err := term.MakeRaw(int(tty.Fd()))
	if err != nil {
		return nil, errors.Join(err, tty.Close())
	}
	_, err = tty.WriteString("\x1b[?1049h\x1b[?25l") // the alternate screen, with no cursor
	return &terminal{tty: tty, saved: saved, shown: map[image.Point]cell{}}, err
}

func (t *terminal) close() error {
	_, err := t.tty.WriteString("\x1b[0m\x1b[?25h\x1b[?1049l")
	return errors.Join(err, term.Restore(int(t.tty.Fd()), t.saved))
}

// resolution is the size to draw a surface at, so that it fills the terminal as it is now.
func (t *terminal) resolution(surface image.Point) image.Point {
	columns, rows, err := term.GetSize(int(t.tty.Fd()))
	if err != nil || columns < 1 || rows < 1 {
		columns, rows = 80, 24
	}
	if size := image.Pt(columns, rows); size != t.size {
		t.size = size
		clear(t.shown)
	}
	columns = max(1, min(columns, 2*rows*surface.X/surface.Y))
	rows = max(1, columns*surface.Y/surface.X/2)
	return image.Pt(columns, 2*rows).Mul(samples)
}

// show writes the characters that differ from the last picture's, then a notice.
func (t *terminal) show(img *image.RGBA, notice string) error {
	t.out.Reset()
	if len(t.shown) == 0 || notice != t.notice {
		t.out.WriteString("\x1b[0m\x1b[2J")
		t.notice = notice
		clear(t.shown)
	}
	grid := image.Pt(img.Rect.Dx()/samples, img.Rect.Dy()/samples/2)
	corner := t.size.Sub(grid).Div(2).Add(image.Pt(1, 1))
	var cursor image.Point
	var pen *cell
	for y := range grid.Y {
		for x := range grid.X {
			at := corner.Add(image.Pt(x, y))
			c := cell{mean(img, x, 2*y), mean(img, x, 2*y+1)}
			if old, ok := t.shown[at]; ok && old == c {
				continue
			}
			if at != cursor {
				fmt.Fprintf(&t.out, "\x1b[%d;%dH", at.Y, at.X)
			}
			if pen == nil || *pen != c {
				fmt.Fprintf(&t.out, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm",
					c.top[0], c.top[1], c.top[2], c.bottom[0], c.bottom[1], c.bottom[2])
			}
			t.out.WriteString("▀")
			t.shown[at] = c
			cursor = at.Add(image.Pt(1, 0))
			pen = &c
		}
	}
	if notice != "" {
		t.out.WriteString("\x1b[H\x1b[0;97;41m" + printable(notice))
	}
	_, err := t.tty.Write(t.out.Bytes())
	return err
}

// printable keeps text from acting as commands to the terminal.
func printable(text string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text), "\n", "\r\n")
}

// mean is the colour of one square of samples.
func mean(img *image.RGBA, x, y int) (c [3]uint8) {
	var sum [3]int
	for i := range samples * samples {
		pixel := img.Pix[img.PixOffset(x*samples+i%samples, y*samples+i/samples):]
		sum = [3]int{sum[0] + int(pixel[0]), sum[1] + int(pixel[1]), sum[2] + int(pixel[2])}
	}
	for i := range c {
		c[i] = uint8(sum[i] / (samples * samples))
	}
	return c
}
