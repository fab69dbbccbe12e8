package tmx

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
)

// decode returns the cells of one chunk, or of a whole finite layer, which should number want.
func (d *rawData) decode(cells rawCells, want int) (gids []mapdata.GID, err error) {
	switch {
	case bytes.HasPrefix(cells.Data, []byte("[")):
		err = json.Unmarshal(cells.Data, &gids)
	case d.Encoding == "base64":
		if len(cells.Data) > 0 {
			err = json.Unmarshal(cells.Data, &cells.Text)
		}
		if err == nil {
			gids, err = decodeBase64(cells.Text, d.Compression, want)
		}
	case d.Encoding == "csv":
		gids, err = decodeCSV(cells.Text)
	case d.Encoding == "":
		for _, tile := range cells.Tiles {
			gids = append(gids, tile.GID)
		}
	default:
		err = fmt.Errorf("the encoding %q is not csv or base64", d.Encoding)
	}
	if err == nil && len(gids) != want {
		err = fmt.Errorf("the data does not hold the %d cells that its size calls for", want)
	}
	return gids, err
}

func decodeCSV(text string) (gids []mapdata.GID, err error) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("cell %d is %.20q, not a tile's number", len(gids), field)
		}
		gids = append(gids, mapdata.GID(gid))
	}
	return gids, nil
}

func decodeBase64(text, compression string, want int) ([]mapdata.GID, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	stream, err := decompress(bytes.NewReader(packed), compression)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	data, err := io.ReadAll(io.LimitReader(stream, 4*int64(want+1))) // one more, to notice a surplus
	if err != nil {
		return nil, fmt.Errorf("%s: %w", compression, err)
	}
	gids := make([]mapdata.GID, len(data)/4)
	for i := range gids {
		gids[i] = mapdata.GID(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return gids, nil
}

func decompress(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "zlib":
		return zlib.NewReader(packed)
	case "gzip":
		return gzip.NewReader(packed)
	case "zstd":
		limit := zstd.WithDecoderMaxMemory(4 * mapdata.MaxCells)
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), limit)
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression %q is not zlib, gzip or zstd", compression)
}
