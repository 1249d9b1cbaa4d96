package state

import (
	"encoding/binary"
	"maps"
	"reflect"
	"unsafe"
	"weak"

	"github.com/zeebo/xxh3"
)

// digest names a shared thing by its contents.
type digest = xxh3.Uint128

// Digests remembers the shared things that it has seen, without keeping them alive, so
// that each is gone through once. The zero value is ready. It is not safe for concurrent use.
type Digests struct {
	known   map[address]remembered
	sweepAt int // the size at which to forget the things that have gone
	buffer  []byte
	version int // zero for the newest
}

// address has a type as well, since a struct and its first field lie at one place.
type address struct {
	at  uintptr
	typ reflect.Type
}

type remembered struct {
	thing  weak.Pointer[byte]
	digest digest
}

func (d *Digests) planFor(shared reflect.Type) *plan {
	return planFor(shared, route{purpose: hashing, version: d.version, shared: true})
}

// Hash sums up what a pointer points to. Equal values have the same hash in any process on any processor.
func (d *Digests) Hash(pointer any) uint64 {
	v := reflect.ValueOf(pointer)
	return d.sum(planFor(v.Type().Elem(), route{purpose: hashing}), v.UnsafePointer()).Lo
}

// sum encodes a value on top of whatever is being encoded already, and takes it off again.
func (d *Digests) sum(p *plan, at unsafe.Pointer) digest {
	start := len(d.buffer)
	e := encoder{out: d.buffer, shared: d.appendShared, blob: appendBlobDigest}
	e.encode(p, at)
	d.buffer = e.out[:start]
	return xxh3.Hash128(e.out[start:])
}

func (d *Digests) appendShared(e *encoder, p *plan, at unsafe.Pointer) {
	d.buffer = e.out
	sum := d.of(p.typ, at)
	e.out = d.buffer
	e.count(inline)
	e.digest(sum)
}

func appendBlobDigest(e *encoder, data []byte) { e.digest(xxh3.Hash128(data)) }

func (e *encoder) digest(sum digest) {
	e.out = binary.LittleEndian.AppendUint64(e.out, sum.Lo)
	e.out = binary.LittleEndian.AppendUint64(e.out, sum.Hi)
}

// of returns the digest of a shared thing.
func (d *Digests) of(t reflect.Type, at unsafe.Pointer) digest {
	key := address{uintptr(at), t}
	if known := d.known[key]; known.thing.Value() == (*byte)(at) {
		return known.digest
	}
	sum := d.sum(d.planFor(t), at)
	if d.known == nil {
		d.known = map[address]remembered{}
	}
	if len(d.known) >= d.sweepAt {
		maps.DeleteFunc(d.known, func(_ address, known remembered) bool { return known.thing.Value() == nil })
		d.sweepAt = 2*len(d.known) + 1024
	}
	d.known[key] = remembered{weak.Make((*byte)(at)), sum}
	return sum
}
