package particles

import "io/fs"

// Check reads an emitter's file, for tools, and returns the picture that it names, if any.
func Check(fsys fs.FS, path string) (image string, err error) {
	fx, err := loadEffect(fsys, path)
	if err != nil {
		return "", err
	}
	return fx.Image, nil
}
