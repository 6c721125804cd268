package match

import (
	"iter"
	"math/bits"
)

// hostSet has a bit for each host, as a site may have hundreds of lists of many hosts.
type hostSet []uint64

func newHostSet(hosts int) hostSet { return make(hostSet, (hosts+63)/64) }

func (s hostSet) has(host int) bool { return s[host/64]&bitOf(host) != 0 }
func (s hostSet) add(host int)      { s[host/64] |= bitOf(host) }
func (s hostSet) remove(host int)   { s[host/64] &^= bitOf(host) }

func bitOf(host int) uint64 { return 1 << (uint(host) % 64) }

func (s hostSet) meets(other hostSet) bool {
	for i, word := range s {
		if word&other[i] != 0 {
			return true
		}
	}
	return false
}

// all gives the hosts in the table's order.
func (s hostSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
