package session

import (
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// protocolVersion counts the changes to what peers say to each other. Whatever else
// changes, a presence keeps its format, so that two releases can refuse each other.
const protocolVersion = 2

// Identity is what must be equal for two peers to simulate alike.
type Identity struct {
	Protocol int    `json:"protocol"` // set by [New]
	Game     string `json:"game"`
	Build    string `json:"build"`
	Schema   string `json:"schema"`
	Assets   string `json:"assets"`
	Floats   string `json:"floats"`
	TickRate int    `json:"tickRate"`
}

// differences says, for each part that is not equal, what ours and theirs are.
func (ours Identity) differences(theirs Identity) string {
	var found []string
	for _, part := range [][3]string{
		{"room protocol", fmt.Sprint(ours.Protocol), fmt.Sprint(theirs.Protocol)},
		{"game", ours.Game, theirs.Game},
		{"build", ours.Build, theirs.Build},
		{"schema", ours.Schema, theirs.Schema},
		{"assets", ours.Assets, theirs.Assets},
		{"float fingerprint", ours.Floats, theirs.Floats},
		{"tick rate", fmt.Sprint(ours.TickRate), fmt.Sprint(theirs.TickRate)},
	} {
		if part[1] != part[2] {
			found = append(found, fmt.Sprintf("%s (%q here, %.40q there)", part[0], part[1], part[2]))
		}
	}
	return strings.Join(found, ", ")
}

func (ours Identity) refusal(n *remotePeer) error {
	who := fmt.Sprintf("peer %d was in the room first, and", n.Peer)
	if n.Keeper {
		who = "the server"
	}
	return fault.New(online.CodeMismatch, "refused: %s differs in %s", who, ours.differences(n.Identity)).
		Fix("run the same version of the game, with the same assets, on every peer")
}
