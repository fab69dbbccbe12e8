// Package physics times our 2D and 3D physics beside other engines, on the same scenes.
//
//	go test -run - -bench . -benchtime 1x
//
// It needs a C++ compiler, Debian's libbox2d-dev and libbullet-dev, and npm.
package physics
