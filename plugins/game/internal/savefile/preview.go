package savefile

import (
	"archive/zip"
	"bytes"
	"errors"
)

// maxThumbnail is the largest thumbnail, in bytes. One that is larger, or damaged, counts as none.
const maxThumbnail = 256 << 10

// Preview returns what a file says of its save, and its thumbnail as a PNG if it has one. It unpacks no world.
func Preview(file []byte) (about About, thumbnail []byte, err error) {
	about.Version, _, err = versionOf(file)
	if err != nil || about.Version == 1 {
		return about, nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err == nil {
		err = readJSON(archive, entryAbout, maxAbout, &about)
	}
	if err != nil {
		return About{}, nil, damaged(err)
	}
	thumbnail, err = read(archive, entryThumbnail, maxThumbnail)
	if err != nil {
		return about, nil, nil
	}
	return about, thumbnail, nil
}

// WithThumbnail returns a file of the present format with another thumbnail.
func WithThumbnail(old, thumbnail []byte) ([]byte, error) {
	from, err := zip.NewReader(bytes.NewReader(old), int64(len(old)))
	if err != nil {
		return nil, damaged(err)
	}
	file, archive := newArchive()
	for _, entry := range from.File {
		if entry.Name == entryThumbnail {
			continue
		}
		if err := archive.Copy(entry); err != nil {
			return nil, damaged(err)
		}
	}
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: entryThumbnail, Method: zip.Store})
	if err == nil {
		_, err = entry.Write(thumbnail)
	}
	err = errors.Join(err, archive.Close())
	return file.Bytes(), err
}
