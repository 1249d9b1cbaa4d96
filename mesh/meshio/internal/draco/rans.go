package draco

// Draco's entropy coding is by asymmetric numeral systems (Duda 2013), whose bytes are read backwards.

type ans struct {
	bytes []byte
	state uint32
}

// ans reads a block, whose last two bits say how many more bytes hold the first state.
func (s *stream) ans(base uint32) ans {
	block := s.bytes(s.count())
	if len(block) == 0 || len(block) <= int(block[len(block)-1]>>6) {
		s.damaged("a coded block is too short")
		return ans{state: base}
	}
	size := 1 + int(block[len(block)-1]>>6)
	rest := len(block) - size
	return ans{block[:rest], base + littleEndian(block[rest:])&(1<<(8*size-2)-1)}
}

func (a *ans) refill(base uint32) {
	for a.state < base && len(a.bytes) > 0 {
		last := len(a.bytes) - 1
		a.bytes, a.state = a.bytes[:last], a.state<<8|uint32(a.bytes[last])
	}
}

// flags is a run of coded bits.
type flags struct {
	ans
	ones uint32 // how many in 256 are
}

const flagBase = 4096

func (s *stream) flags() flags {
	ones := 256 - s.unsigned(1)
	return flags{s.ans(flagBase), ones}
}

func (f *flags) next() bool {
	f.refill(flagBase)
	whole, slot := f.state>>8*f.ones, f.state&255
	if slot < f.ones {
		f.state = whole + slot
		return true
	}
	f.state -= whole + f.ones
	return false
}

// symbols fills a list with coded numbers, which come in groups of some width.
func (d *decoder) symbols(into []int32, width int) {
	const tagged, raw = 0, 1
	const leastPrecision, mostPrecision = 12, 20
	if len(into) == 0 {
		return
	}
	switch scheme := d.byte(); scheme {
	case raw:
		d.decodeSymbols(into, min(max(3*d.byte()/2, leastPrecision), mostPrecision))
	case tagged:
		// Only each group's length in bits is coded. The lengths wait at the end of the list, which the numbers reach last.
		lengths := into[len(into)-len(into)/width:]
		d.decodeSymbols(lengths, leastPrecision)
		bits := bitReader{bytes: d.rest}
		for group, length := range lengths {
			if length > 32 {
				d.damaged("a number has %d bits", length)
				return
			}
			for i := range width {
				into[group*width+i] = int32(bits.read(uint32(length)))
			}
		}
		d.bytes(bits.used())
	default:
		d.unknown("coding of symbols", scheme)
	}
}

// share is the run of slots that stand for a symbol.
type share struct {
	symbol       int32
	first, slots uint32
}

func (d *decoder) decodeSymbols(into []int32, precision int) {
	shares := d.shares(1 << precision)
	base, mask := uint32(4)<<precision, uint32(1)<<precision-1
	coded := d.ans(base)
	if d.fault != nil {
		return
	}
	for i := range into {
		slot := coded.state & mask
		found := &shares[d.slots[slot]]
		coded.state = coded.state>>precision*found.slots + slot - found.first
		coded.refill(base)
		into[i] = found.symbol
	}
	if coded.state != base { // where the encoder began, so this is as good as a checksum
		d.damaged("a coded block does not end where it should")
	}
}

// shares reads how likely each symbol is, and fills the table of slots with places in that list.
func (d *decoder) shares(slots int) (shares []share) {
	const zeroRun = 3
	symbols := d.count()
	if !d.reserve(slots, 4) {
		return nil
	}
	d.slots = d.slots[:0]
	for symbol := 0; symbol < symbols && d.fault == nil; symbol++ {
		head := d.byte()
		if head&3 == zeroRun {
			symbol += min(head>>2, symbols-1-symbol)
			continue
		}
		count := head>>2 | int(d.unsigned(head&3))<<6
		if count > slots-len(d.slots) {
			d.damaged("the chances of its symbols come to more than one")
			return nil
		}
		shares = append(shares, share{int32(symbol), uint32(len(d.slots)), uint32(count)})
		for range count {
			d.slots = append(d.slots, uint32(len(shares)-1))
		}
	}
	if len(d.slots) < slots {
		d.damaged("the chances of its symbols come to less than one")
	}
	return shares
}
