package picture

import (
	"image"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Extensions are those of the files that this package reads.
var Extensions = []string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".aseprite", ".ase"}

// Ref is a picture that is made from a file. Its path is the file's; then "#" and the name of a layer, as users
// write it; then "##" and a view, as sheets add it. Both of those may be left out.
type Ref struct {
	File, Layer, View string
}

// The views, besides those of [PageView].
const (
	Turned = "turned" // a quarter counter-clockwise, which stands the frames that an atlas rotated upright
	Blank  = "blank"  // one clear pixel, for a frame that has none
)

// PageView is the view that has one page of an animation's frames.
func PageView(page int) string { return strconv.Itoa(page) }

// ParseRef splits a path. A "#" counts only after a picture's extension, so files may have one in their names.
func ParseRef(name string) (ref Ref) {
	if i := strings.LastIndex(name, "##"); i >= 0 && isView(name[i+2:]) {
		ref.View = name[i+2:]
		name = name[:i]
	}
	ref.File = name
	for i := range len(name) {
		if name[i] == '#' && hasExtension(name[:i]) {
			ref.File = name[:i]
			ref.Layer = name[i+1:]
			break
		}
	}
	return ref
}

// Is reports whether a path is that of a picture, by its file's extension.
func Is(name string) bool { return hasExtension(ParseRef(name).File) }

func hasExtension(file string) bool {
	return slices.Contains(Extensions, strings.ToLower(path.Ext(file)))
}

func isView(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil || text == Turned || text == Blank
}

// String returns the path.
func (r Ref) String() string {
	name := r.File
	if r.Layer != "" {
		name += "#" + r.Layer
	}
	if r.View != "" {
		name += "##" + r.View
	}
	return name
}

// View returns the pixels of a view. Without one, that is the first frame.
func (f *File) View(view string) (*image.NRGBA, error) {
	if page, err := strconv.Atoi(view); err == nil {
		return f.Page(page)
	}
	if view == Blank {
		return image.NewNRGBA(image.Rect(0, 0, 1, 1)), nil
	}
	pixels, err := f.First()
	if err == nil && view == Turned {
		pixels = quarterLeft.apply(pixels)
	}
	return pixels, err
}

// ViewSize returns the size of what [File.View] does, without decoding.
func (f *File) ViewSize(view string) image.Point {
	if page, err := strconv.Atoi(view); err == nil {
		_, _, size := f.page(page)
		return size
	}
	switch view {
	case Blank:
		return image.Pt(1, 1)
	case Turned:
		return quarterLeft.size(f.Size)
	}
	return f.Size
}

// Upright returns where a part of a picture of some width is in its [Turned] view.
func Upright(box image.Rectangle, width int) image.Rectangle {
	return image.Rect(box.Min.Y, width-box.Max.X, box.Max.Y, width-box.Min.X)
}
