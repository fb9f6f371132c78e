package embedded

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"

	"github.com/stemma-memory/stemma/vectorrepo"
)

// namespaceID is a hash, so that a tombstone does not keep its namespace's name.
type namespaceID [16]byte

func idOf(namespace string) namespaceID {
	sum := sha256.Sum256([]byte(namespace))
	return namespaceID(sum[:])
}

type place struct {
	namespace namespaceID
	serial    int64
}

const (
	keySize = len(namespaceID{}) + 8
	signBit = 1 << 63
)

// key sorts by namespace and then by serial.
func (p place) key() []byte {
	return binary.BigEndian.AppendUint64(p.namespace[:], uint64(p.serial)^signBit)
}

var errPlace = errors.New("embedded index: that is not one of its places")

func parsePlace(name vectorrepo.Place) (place, error) {
	key, err := hex.DecodeString(string(name))
	if err != nil || len(key) != keySize {
		return place{}, errPlace
	}
	return place{namespaceID(key), int64(binary.BigEndian.Uint64(key[keySize-8:]) ^ signBit)}, nil
}

// Place implements vectorrepo.Index.
func (x *Index) Place(namespace string, serial int64) vectorrepo.Place {
	return vectorrepo.Place(hex.EncodeToString(place{idOf(namespace), serial}.key()))
}
