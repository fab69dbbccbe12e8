package world

import "github.com/ogkernel/ogkernel/plugins/fault"

// RestoreFromPeer puts back a shared snapshot that came from another machine. It validates the bytes, and
// refuses a whole snapshot, which would replace this player's partition and the schema too.
func (w *World) RestoreFromPeer(snapshot []byte) error {
	if err := Validate(snapshot); err != nil {
		return err
	}
	if h, _ := readHeader(snapshot); h.kind != imageShared {
		return fault.New("snapshot-kind", "a peer sent a whole snapshot").Fix("send only the shared partition")
	}
	return w.Restore(snapshot)
}

// Layout is the version of the way that a world lies in its region. Two processes that share a region must agree on it.
const Layout = regionMagic >> 56
