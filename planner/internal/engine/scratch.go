package engine

// Scratch lends the lists of fits that a decision needs. Each is as long as the table, and a forecast makes a million
// decisions that are read once.
type Scratch struct {
	lists [][]int32
	lent  int
}

// Reset takes back every list, so that no earlier decision may be read again.
func (s *Scratch) Reset() { s.lent = 0 }

// take gives a list of zeros, which is a new one if s is nil. All that one Scratch lends have the same length.
func (s *Scratch) take(length int) []int32 {
	if s == nil {
		return make([]int32, length)
	}
	if s.lent == len(s.lists) {
		s.lists = append(s.lists, make([]int32, length))
	}
	list := s.lists[s.lent]
	s.lent++
	clear(list)
	return list
}
