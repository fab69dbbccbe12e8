package cli

import "os"

var interrupts = []os.Signal{os.Interrupt}
