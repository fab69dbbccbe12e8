package picture

import "image"

// pageSide is the most that frames are packed into across or down, unless one alone is larger.
const pageSide = 4096

// layout returns how many frames go across a page, and how many go on it.
func (f *File) layout() (columns, perPage int) {
	most := max(pageSide/f.Size.X, 1)
	rows := max(pageSide/f.Size.Y, 1)
	perPage = min(most*rows, len(f.Durations))
	columns = 1
	for columns < most && (columns*columns < perPage || columns*rows < perPage) {
		columns++
	}
	return columns, perPage
}

// Locate returns the page that a frame is packed on, and where. That takes no decoding, so a game can name the
// pixels that only the renderer has.
func (f *File) Locate(frame int) (page int, box image.Rectangle) {
	columns, perPage := f.layout()
	place := frame % perPage
	corner := image.Pt(place%columns*f.Size.X, place/columns*f.Size.Y)
	return frame / perPage, image.Rectangle{Max: f.Size}.Add(corner)
}

// page returns the frames that a page holds. One that the file no longer has is empty.
func (f *File) page(page int) (first, end int, size image.Point) {
	columns, perPage := f.layout()
	first = min(page, maxFrames) * perPage
	end = max(min(first+perPage, len(f.Durations)), first)
	rows := max((end-first+columns-1)/columns, 1)
	return first, end, image.Pt(columns*f.Size.X, rows*f.Size.Y)
}

// Page returns the frames of a page, side by side.
func (f *File) Page(page int) (*image.NRGBA, error) {
	first, end, size := f.page(page)
	sheet := image.NewNRGBA(image.Rectangle{Max: size})
	next := f.frames(first)
	for i := first; i < end; i++ {
		pixels, err := next()
		if err != nil {
			return nil, broken(f.name, err)
		}
		moved := *pixels
		_, moved.Rect = f.Locate(i)
		paste(sheet, &moved)
	}
	return sheet, nil
}
