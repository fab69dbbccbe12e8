package bmfont

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// builder fills in a font from records, which all three forms have.
type builder struct {
	*Font
	line int // of the record in hand
	err  error
}

// record is the attributes of a line of text, or of an XML element.
type record map[string]string

// number reads an attribute, which some tools write with decimals. One that is absent is 0.
func (b *builder) number(r record, key string) int {
	value, err := strconv.ParseFloat(cmp.Or(r[key], "0"), 64)
	if err != nil || !(math.Abs(value) < 1<<21) {
		b.err = fmt.Errorf("%s is %.20q", key, r[key])
		return 0
	}
	return int(math.Round(value))
}

func (b *builder) add(kind string, r record) error {
	number := func(key string) int { return b.number(r, key) }
	switch kind {
	case "info":
		b.Size = number("size")
	case "common":
		b.LineHeight = number("lineHeight")
		b.Base = number("base")
	case "distanceField":
		if r["fieldType"] != "none" {
			b.Range = float32(max(number("distanceRange"), 1))
		}
	case "page":
		b.Pages[number("id")] = r["file"]
	case "char":
		b.Glyphs[rune(number("id"))] = Glyph{
			Page:     number("page"),
			Source:   image.Rect(0, 0, number("width"), number("height")).Add(image.Pt(number("x"), number("y"))),
			Offset:   image.Pt(number("xoffset"), number("yoffset")),
			Advance:  number("xadvance"),
			Channels: cmp.Or(number("chnl"), AllChannels),
		}
	case "kerning":
		b.Kerning[[2]rune{rune(number("first")), rune(number("second"))}] = number("amount")
	}
	return cmp.Or(b.checkLimit(), b.err)
}

func (b *builder) checkLimit() error {
	if len(b.Glyphs)+len(b.Kerning)+len(b.Pages) > maxRecords {
		return fmt.Errorf("it has more than %d glyphs and kerning pairs", maxRecords)
	}
	return nil
}

// attribute matches key=value or key="a value". A quote ends a value only before a space, for the sake of letter=""".
var attribute = regexp.MustCompile(`(\w+)=(?:"(.*?)"(?:\s|$)|(\S*))`)

func (b *builder) readText(text string) error {
	for line := range strings.Lines(text) {
		b.line++
		line = strings.TrimSpace(line)
		kind, _, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
		r := record{}
		for _, match := range attribute.FindAllStringSubmatch(line, 32) {
			r[match[1]] = match[2] + match[3]
		}
		if err := b.add(kind, r); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) readXML(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false // tools write letter="&" as it is
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for {
		token, err := decoder.RawToken()
		b.line, _ = decoder.InputPos()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if element, ok := token.(xml.StartElement); ok {
			r := record{}
			for _, a := range element.Attr {
				r[a.Name.Local] = a.Value
			}
			if err := b.add(element.Name.Local, r); err != nil {
				return err
			}
		}
	}
}

// The blocks of the binary form, in its version 3.
const (
	infoBlock = iota + 1
	commonBlock
	pagesBlock
	charsBlock
	kerningBlock
)

func (b *builder) readBinary(data []byte) error {
	if len(data) < 4 || data[3] != 3 {
		return errors.New("its binary form is not version 3")
	}
	for data = data[4:]; len(data) > 0; {
		if len(data) < 5 || int(binary.LittleEndian.Uint32(data[1:])) > len(data)-5 {
			return io.ErrUnexpectedEOF
		}
		end := 5 + int(binary.LittleEndian.Uint32(data[1:]))
		b.readBlock(data[0], data[5:end])
		if err := b.checkLimit(); err != nil {
			return err
		}
		data = data[end:]
	}
	return nil
}

func (b *builder) readBlock(kind byte, block []byte) {
	const charSize, pairSize = 20, 10
	short := func(at int) int { return int(int16(binary.LittleEndian.Uint16(block[at:]))) }
	character := func(at int) rune { return rune(binary.LittleEndian.Uint32(block[at:])) }
	switch {
	case kind == infoBlock && len(block) >= 2:
		b.Size = short(0)
	case kind == commonBlock && len(block) >= 4:
		b.LineHeight = short(0)
		b.Base = short(2)
	case kind == pagesBlock:
		for id, file := range strings.SplitN(strings.TrimSuffix(string(block), "\x00"), "\x00", maxPages+1) {
			b.Pages[id] = file
		}
	case kind == charsBlock:
		for ; len(block) >= charSize; block = block[charSize:] {
			b.Glyphs[character(0)] = Glyph{
				Source:   image.Rect(0, 0, short(8), short(10)).Add(image.Pt(short(4), short(6))),
				Offset:   image.Pt(short(12), short(14)),
				Advance:  short(16),
				Page:     int(block[18]),
				Channels: cmp.Or(int(block[19]), AllChannels),
			}
		}
	case kind == kerningBlock:
		for ; len(block) >= pairSize; block = block[pairSize:] {
			b.Kerning[[2]rune{character(0), character(4)}] = short(8)
		}
	}
}

// finish settles the font's size, and checks it as a whole.
func (b *builder) finish() error {
	b.Size = cmp.Or(max(b.Size, -b.Size), b.LineHeight) // a negative size is that of the em, in Windows' way
	b.line = 0
	if len(b.Glyphs) == 0 || b.LineHeight < 1 {
		return errors.New("it has no glyphs, or no line height")
	}
	homeless := 0
	for _, g := range b.Glyphs {
		if _, ok := b.Pages[g.Page]; !g.Source.Empty() && (!ok || g.Page < 0 || g.Page >= maxPages) {
			homeless++
		}
	}
	if homeless > 0 {
		return fmt.Errorf("%d glyphs are on pages that it does not list, or past the first %d", homeless, maxPages)
	}
	return nil
}
