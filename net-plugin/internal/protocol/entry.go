package protocol

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strconv"
)

// PlayerID is a person, as everyone may know them: a digest of their public key. It is empty for a client that has
// given no proof.
type PlayerID string

// Mode says whether an entry may make its room.
type Mode string

// The modes.
const (
	JoinOrCreate Mode = ""
	JoinOnly     Mode = "join"
	CreateOnly   Mode = "create"
)

// Entry is a request to enter a room, as the path and query of a WebSocket's URL carry it.
type Entry struct {
	Room string // empty, with a Listing, for any listed room that has a place
	Name string // the peer's, shown to the others
	Mode Mode
	// Listing lists a room that this entry makes, for up to Size people who give the same Listing.
	Listing string
	Size    int
	Proof   string // see [Entry.Sign]
}

// ParseEntry reads the entry to a room from a URL's query.
func ParseEntry(room string, query url.Values) Entry {
	size, _ := strconv.Atoi(query.Get("size")) // none is refused where one is needed
	return Entry{
		Room:    room,
		Name:    query.Get("name"),
		Mode:    Mode(query.Get("mode")),
		Listing: query.Get("listing"),
		Size:    size,
		Proof:   query.Get("proof"),
	}
}

// AddTo adds all but the room to a URL's query.
func (e Entry) AddTo(query url.Values) {
	values := map[string]string{"name": e.Name, "mode": string(e.Mode), "listing": e.Listing, "proof": e.Proof}
	if e.Listing != "" {
		values["size"] = strconv.Itoa(e.Size)
	}
	for key, value := range values {
		if value != "" {
			query.Set(key, value)
		}
	}
}

// subject is what a proof signs. A relay that has seen one can use it for no other room.
func (e Entry) subject() []byte {
	if e.Room == "" {
		return []byte("ogkernel listing " + e.Listing)
	}
	return []byte("ogkernel room " + e.Room)
}

// Sign makes the entry's proof: the key's public half and its signature, in URL-safe base64.
func (e *Entry) Sign(key ed25519.PrivateKey) {
	public := key[ed25519.SeedSize:]
	e.Proof = base64.RawURLEncoding.EncodeToString(slices.Concat(public, ed25519.Sign(key, e.subject())))
}

// Player returns who signed the entry, and reports false for a proof that is wrong.
func (e Entry) Player() (PlayerID, bool) {
	if e.Proof == "" {
		return "", true
	}
	proof, err := base64.RawURLEncoding.DecodeString(e.Proof)
	if err != nil || len(proof) != ed25519.PublicKeySize+ed25519.SignatureSize {
		return "", false
	}
	public, signature := proof[:ed25519.PublicKeySize], proof[ed25519.PublicKeySize:]
	digest := sha256.Sum256(public)
	return PlayerID(hex.EncodeToString(digest[:16])), ed25519.Verify(public, e.subject(), signature)
}
