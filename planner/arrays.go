package planner

// Elements counts the listed elements of an array by their status, such as PEND. It is empty for any other id.
func (s *Snapshot) Elements(arrayID string) map[string]int {
	counts := map[string]int{}
	for _, element := range s.listed.Elements(arrayID) {
		counts[string(element.Status)]++
	}
	return counts
}
