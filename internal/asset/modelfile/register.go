package modelfile

import "github.com/ogkernel/ogkernel/internal/asset/readers"

func init() { readers.Register("model", Models) }
