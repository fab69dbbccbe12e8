// Package identity keeps the secret key by which a player is known in rooms. Each platform's file has a
// function, load, that says where.
package identity

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"

	"github.com/ogkernel/ogkernel/plugins"
)

// Identity is one player's, for as long as this copy of the game runs.
type Identity struct {
	Key     ed25519.PrivateKey
	release func()
}

// Load returns the identity of the player who has a name, which may be empty. If it cannot be kept, the error comes
// with one that lasts only for this run.
func Load(s plugins.Settings, name string) (Identity, error) {
	fresh := rand.Text()
	secret, release, err := load(s, name, fresh)
	if err != nil {
		return Of(fresh), err
	}
	id := Of(secret)
	id.release = release
	return id, nil
}

// Of returns the identity that follows from a secret.
func Of(secret string) Identity {
	seed := sha256.Sum256([]byte(secret))
	return Identity{Key: ed25519.NewKeyFromSeed(seed[:])}
}

// Release lets another copy of the game have the identity.
func (id Identity) Release() {
	if id.release != nil {
		id.release()
	}
}
