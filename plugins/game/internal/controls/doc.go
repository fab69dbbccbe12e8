// Package controls turns devices into what a game's step reads.
//
// A [Tracker] keeps the state of this machine's devices. [Actions] read it through their bindings, for each of
// the players here. [Seats] make of those a record for each player, which may travel to peers, and put every
// player's record into the shared world.
package controls
