package device

// A bundle has SDL in its lib folder. The program itself says so, since a variable of the environment would reach
// ffmpeg too. Only the older kind of tag also holds for the libraries that SDL needs.

// #cgo LDFLAGS: -Wl,-rpath,$ORIGIN/../lib -Wl,--disable-new-dtags
import "C"
