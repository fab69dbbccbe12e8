package soundfile

// crc is a checksum that takes each byte from its top bit down, as Ogg and FLAC do and hash/crc32 does not.
type crc struct {
	bits  int
	table [256]uint32
}

func newCRC(bits int, polynomial uint32) *crc {
	c := &crc{bits: bits}
	for i := range c.table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ (sum>>31)*(polynomial<<(32-bits))
		}
		c.table[i] = sum
	}
	return c
}

// add takes one more byte into a sum that is kept in the top bits.
func (c *crc) add(sum uint32, b byte) uint32 { return sum<<8 ^ c.table[byte(sum>>24)^b] }

func (c *crc) of(data []byte) uint32 {
	var sum uint32
	for _, b := range data {
		sum = c.add(sum, b)
	}
	return sum >> (32 - c.bits)
}
