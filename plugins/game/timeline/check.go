package timeline

import "io/fs"

// Check reads a timeline's file, for tools, and returns the sounds that it names.
func Check(fsys fs.FS, path string) (sounds []string, err error) {
	s, err := loadScript(fsys, path)
	if err != nil {
		return nil, err
	}
	for _, track := range s.Tracks {
		for _, key := range track.Keys {
			if key.Sound != "" {
				sounds = append(sounds, key.Sound)
			}
		}
	}
	return sounds, nil
}
