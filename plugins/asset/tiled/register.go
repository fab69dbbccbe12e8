package tiled

import "github.com/ogkernel/ogkernel/internal/asset/readers"

func init() { readers.Register("map", Maps) }
