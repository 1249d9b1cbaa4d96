package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Elements come in blocks. A block holds each byte of the element as a plane of its own, in groups.
const (
	maxBlockLength = 256
	groupLength    = 16
)

func blockLength(stride int) int { return min(8192/stride&^(groupLength-1), maxBlockLength) }

// How a plane is stored, in version 1.
const (
	planeNarrow = iota
	planeWide
	planeZero
	planeLiteral
)

// How each four bytes differ from those of the element before. Version 0 has only the first.
const (
	channelBytes = iota
	channelShorts
	channelXOR // with a rotation in the high four bits
)

func decodeAttributes(decoded, body []byte, stride int, version1 bool) error {
	tail, padded := stride, 32
	if version1 {
		tail, padded = stride+stride/4, 24
	}
	padded = max(padded, tail)
	if len(body) < padded {
		return errCutShort
	}
	previous := body[len(body)-tail:][:stride]
	channels := zeros[:stride/4]
	if version1 {
		channels = body[len(body)-stride/4:]
	}
	for _, mode := range channels {
		if mode > channelShorts && mode&15 != channelXOR {
			return fmt.Errorf("the channel mode %#x is unknown", mode)
		}
	}
	r := reader{rest: body[:len(body)-padded]}
	for len(decoded) > 0 && !r.short {
		block := decoded[:min(len(decoded), blockLength(stride)*stride)]
		readDeltas(&r, block, stride, version1)
		for at := 0; at < len(block); at += stride {
			element := block[at:][:stride]
			for channel, mode := range channels {
				undoDelta(element[4*channel:], previous[4*channel:], mode)
			}
			previous = element
		}
		decoded = decoded[len(block):]
	}
	return r.finish()
}

// readDeltas fills a block of zeros with the differences between its elements.
func readDeltas(r *reader, block []byte, stride int, version1 bool) {
	var controls []byte
	if version1 {
		controls = r.take(stride / 4)
	}
	count := len(block) / stride
	var room [maxBlockLength]byte
	for position := range stride {
		var plane []byte
		switch {
		case !version1:
			plane = readPlane(r, &room, count, [4]int{0, 2, 4, 8})
		case twoBits(controls, position) == planeNarrow:
			plane = readPlane(r, &room, count, [4]int{0, 1, 2, 4})
		case twoBits(controls, position) == planeWide:
			plane = readPlane(r, &room, count, [4]int{1, 2, 4, 8})
		case twoBits(controls, position) == planeLiteral:
			plane = r.take(count)
		}
		for i, delta := range plane {
			block[i*stride+position] = delta
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

// readPlane reads groups that each choose one of four widths, in bits.
func readPlane(r *reader, room *[maxBlockLength]byte, count int, widths [4]int) []byte {
	groups := (count + groupLength - 1) / groupLength
	choices := r.take((groups + 3) / 4)
	for group := range groups {
		readGroup(r, room[group*groupLength:][:groupLength], widths[twoBits(choices, group)])
	}
	return room[:count]
}

func readGroup(r *reader, group []byte, width int) {
	packed := r.take(groupLength * width / 8)
	if width == 0 || width == 8 {
		clear(group)
		copy(group, packed)
		return
	}
	sentinel := byte(1<<width - 1) // it stands for a whole byte that follows the group
	for i := range group {
		shift := 8 - width - i*width%8
		if width == 1 { // only these start from the low bit
			shift = i % 8
		}
		group[i] = packed[i*width/8] >> shift & sentinel
		if group[i] == sentinel {
			group[i] = r.byte()
		}
	}
}

// undoDelta turns the first four bytes of an element from differences into values.
func undoDelta(element, previous []byte, mode byte) {
	order := binary.LittleEndian
	switch mode {
	case channelBytes:
		for i := range 4 {
			element[i] = previous[i] + unzigzag(element[i])
		}
	case channelShorts:
		for i := 0; i < 4; i += 2 {
			order.PutUint16(element[i:], order.Uint16(previous[i:])+unzigzag(order.Uint16(element[i:])))
		}
	default:
		order.PutUint32(element, order.Uint32(previous)^bits.RotateLeft32(order.Uint32(element), -int(mode>>4)))
	}
}
