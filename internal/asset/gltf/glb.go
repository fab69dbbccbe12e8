package gltf

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A .glb file is a header, then chunks: each a length, a tag and its bytes.
const (
	glbMagic    = "glTF"
	glbVersion  = 2
	glbHeader   = 12
	chunkHeader = 8
	jsonChunk   = "JSON"
	dataChunk   = "BIN\x00"
)

var le = binary.LittleEndian

// splitGLB returns a file's JSON and its embedded buffer.
func splitGLB(c *checker, file []byte) (text, data []byte) {
	if len(file) < glbHeader || le.Uint32(file[4:]) != glbVersion {
		c.fail("gltf-version", "the GLB container is not version 2")
		return nil, nil
	}
	stated := int(le.Uint32(file[8:]))
	if stated < glbHeader || stated > len(file) {
		c.fail("gltf-truncated", "the file has %d bytes, and its header says %d", len(file), stated)
		return nil, nil
	}
	for rest := file[glbHeader:stated]; len(rest) >= chunkHeader; {
		length := int(le.Uint32(rest))
		tag := string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if length > len(rest) {
			c.fail("gltf-truncated", "chunk %q runs past the end of the file", tag)
			break
		}
		if tag == jsonChunk && text == nil {
			text = bytes.TrimRight(rest[:length], "\x00")
		} else if tag == dataChunk && data == nil {
			data = rest[:length]
		}
		rest = rest[length:]
	}
	return text, data
}

func joinGLB(text, data []byte) []byte {
	body := slices.Concat(chunk(jsonChunk, text, ' '), chunk(dataChunk, data, 0))
	header := le.AppendUint32([]byte(glbMagic), glbVersion)
	header = le.AppendUint32(header, uint32(glbHeader+len(body)))
	return append(header, body...)
}

func chunk(tag string, data []byte, padding byte) []byte {
	data = padded(data, padding)
	return slices.Concat(le.AppendUint32(nil, uint32(len(data))), []byte(tag), data)
}

// padded lengthens data to a multiple of four bytes.
func padded(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, -len(data)&3)...)
}
