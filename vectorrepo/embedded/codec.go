package embedded

import (
	"database/sql"
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// An encoded point is its fields in a fixed order, and then their CRC-32:
// SQLite checks its trees, but not what their rows hold. Integers are varints,
// the rest is little-endian, and a list or a string starts with its length.
// Numbers and AlsoObserved come last and only if needed, so a point of format 1 reads as it is.

var little = binary.LittleEndian

func encode(p *vectorrepo.Point) []byte {
	var decays int64
	if p.Strength.Decays {
		decays = 1
	}
	b := make([]byte, 0, sizeOf(p)+len(p.Namespace))
	for _, n := range []int64{p.Serial, p.TextID, p.Revision, p.Observed, decays, int64(p.Strength.Corroborations), int64(math.Float64bits(p.Strength.Key))} {
		b = binary.AppendVarint(b, n)
	}
	b = appendString(appendString(b, p.Namespace), p.Space)
	b = appendList(b, p.Labels, appendString)
	b = appendList(b, p.Keywords.Terms, little.AppendUint32)
	b = appendFloats(b, p.Keywords.Weights)
	b = appendList(b, p.Dense, appendFloats)
	if len(p.Numbers) > 0 || p.AlsoObserved != 0 {
		b = binary.AppendVarint(appendList(b, p.Numbers, binary.AppendVarint), p.AlsoObserved)
	}
	return little.AppendUint32(b, crc32.ChecksumIEEE(b))
}

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = binary.AppendVarint(b, int64(len(items)))
	for _, item := range items {
		b = appendItem(b, item)
	}
	return b
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendVarint(b, int64(len(s))), s...)
}

func appendFloats(b []byte, values []float32) []byte {
	return appendList(b, values, func(b []byte, v float32) []byte { return little.AppendUint32(b, math.Float32bits(v)) })
}

// scanPoint reads a row whose only column is an encoded point.
func scanPoint(rows *sql.Rows, p *vectorrepo.Point) error {
	var encoded sql.RawBytes
	if err := rows.Scan(&encoded); err != nil {
		return err
	}
	return decode(encoded, p)
}

func decode(b []byte, p *vectorrepo.Point) error {
	end := len(b) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(b[:end]) != little.Uint32(b[end:]) {
		return sqlitedb.ErrDamaged
	}
	d := decoder{rest: b[:end]}
	p.Serial, p.TextID, p.Revision, p.Observed = d.int(), d.int(), d.int(), d.int()
	p.Strength.Decays, p.Strength.Corroborations, p.Strength.Key = d.int() != 0, int(d.int()), math.Float64frombits(uint64(d.int()))
	p.Namespace, p.Space = d.string(), d.string()
	p.Labels = decodeList(&d, d.string)
	p.Keywords.Terms = decodeWords(&d, func(term uint32) uint32 { return term })
	p.Keywords.Weights = d.floats()
	p.Dense = decodeList(&d, d.floats)
	p.Numbers, p.AlsoObserved = nil, 0
	if len(d.rest) > 0 {
		p.Numbers, p.AlsoObserved = decodeList(&d, d.int), d.int()
	}
	if d.failed || len(d.rest) > 0 {
		return sqlitedb.ErrDamaged
	}
	return nil
}

// decoder returns zeros for what it can't read.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.rest)
	if size <= 0 {
		d.failed = true
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

// length reads the length of a list whose items take at least itemSize bytes each.
func (d *decoder) length(itemSize int) int {
	n := d.int()
	if n < 0 || n > int64(len(d.rest)/itemSize) {
		d.failed = true
		return 0
	}
	return int(n)
}

func (d *decoder) bytes(itemSize int) (b []byte) {
	n := itemSize * d.length(itemSize)
	b, d.rest = d.rest[:n], d.rest[n:]
	return b
}

func (d *decoder) string() string    { return string(d.bytes(1)) }
func (d *decoder) floats() []float32 { return decodeWords(d, math.Float32frombits) }

func decodeWords[T any](d *decoder, convert func(uint32) T) []T {
	b := d.bytes(4)
	items := make([]T, len(b)/4)
	for i := range items {
		items[i] = convert(little.Uint32(b[4*i:]))
	}
	return items
}

func decodeList[T any](d *decoder, item func() T) []T {
	items := make([]T, d.length(1))
	for i := range items {
		items[i] = item()
	}
	return items
}
