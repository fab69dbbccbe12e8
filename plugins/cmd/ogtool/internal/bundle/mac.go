package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"html"
	"image"
	"image/png"
	"regexp"
	"strings"
)

// A macOS application is a folder, NAME.app/Contents. The manifest and all that it names are in Resources, and the
// programs in MacOS: a window belongs to the application only if its program lies there.
const (
	macResources = "Contents/Resources"
	macPrograms  = "../MacOS/" // from there
)

const infoPlist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleName</key><string>%s</string>
	<key>CFBundleExecutable</key><string>%s</string>
	<key>CFBundleIdentifier</key><string>%s</string>
	<key>CFBundleVersion</key><string>%s</string>
	<key>CFBundleShortVersionString</key><string>%[4]s</string>
	<key>CFBundleIconFile</key><string>icon.icns</string>
	<key>LSApplicationCategoryType</key><string>public.app-category.games</string>
	<key>NSHighResolutionCapable</key><true/>
	<!-- The kernel has no window, so it would bounce in the Dock for ever. SDL puts the renderer there. -->
	<key>LSUIElement</key><true/>
</dict>
</plist>
`

var notInIdentifiers = regexp.MustCompile(`[^a-z0-9]+`)

// addApplicationFiles writes what makes the folder an application.
func (j *Job) addApplicationFiles(executable string) error {
	name := j.Manifest.Game.Name
	// The checksum keeps apart the names that are not in ASCII.
	identifier := fmt.Sprintf("ogkernel.game.%s-%08x",
		notInIdentifiers.ReplaceAllString(strings.ToLower(name), ""), crc32.ChecksumIEEE([]byte(name)))
	plist := fmt.Appendf(nil, infoPlist,
		html.EscapeString(name), html.EscapeString(executable), identifier, j.version())
	return errors.Join(j.write("../Info.plist", plist, 0o644), j.write("icon.icns", icns(j.icon), 0o644))
}

// icns makes Apple's icon file: a chunk of chunks, each a kind, a length that counts those two, and a PNG file.
func icns(icon image.Image) []byte {
	chunk := func(kind string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
	}
	var chunks []byte
	for i, kind := range []string{"ic11", "ic12", "ic07", "ic08", "ic09"} {
		var picture bytes.Buffer
		_ = png.Encode(&picture, iconAt(icon, 32<<i)) // a buffer takes it all
		chunks = append(chunks, chunk(kind, picture.Bytes())...)
	}
	return chunk("icns", chunks)
}
