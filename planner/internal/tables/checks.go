package tables

import (
	"hash/maphash"
	"math/bits"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/cluster"
	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// checkNames finds hosts that stand twice. Names that a command cut short may
// collide: those are different hosts, and get a number to tell them apart.
func (t *table) checkNames() (collided map[string]bool) {
	s, cutAt := t.sheet, -1
	counts := map[string]int{}
	for _, host := range repeats(t.Names) {
		name := t.Names[host]
		if cutAt < 0 {
			cutAt = s.cutAt()
		}
		at := t.place(host)
		if len(name) != cutAt {
			if s.report.Invalid(at, "repeated-host", "The host %s stands twice in this table.", phrase.Quote(name)); s.report.Flooded() {
				break
			}
			continue
		}
		if counts[name]++; collided == nil {
			collided = map[string]bool{}
			s.report.Warn(at, "cut-names", "%s cut several host names to %s, so these rows cannot be matched with other tables. Run it with -w.", s.origin, phrase.Quote(name))
		}
		t.Names[host] = name + "#" + strconv.Itoa(counts[name]+1)
		collided[name], collided[t.Names[host]] = true, true
	}
	return collided
}

// repeats lists the hosts whose name stood before, in any letter case. An open
// table is several times as fast as a map, and this runs on every paste. A slot
// holds a host's number in its low bits, under part of the name's hash.
func repeats(names []string) (repeated []int) {
	width := bits.Len(uint(len(names)))
	slots := make([]uint32, 2<<width)
	seed, mask := maphash.MakeSeed(), uint64(len(slots)-1)
	for host, name := range names {
		hash := maphash.String(seed, strings.ToLower(name))
		at, tag := hash&mask, uint32(hash>>32)<<width
		for ; slots[at] != 0; at = (at + 1) & mask {
			if number := slots[at] ^ tag; number>>width == 0 && strings.EqualFold(names[number-1], name) {
				break
			}
		}
		if slots[at] != 0 && name != "" {
			repeated = append(repeated, host)
		}
		slots[at] = tag | uint32(host+1)
	}
	return repeated
}

// checkAmounts warns where a person's table has more free than installed, the
// sign of swapped columns or of a missing unit.
func (t *table) checkAmounts() {
	for _, c := range t.sheet.columns {
		if c.role != free {
			continue
		}
		r := t.Resources[c.name]
		for host, total := range r.Total {
			if r.FreeAt(host) > total {
				t.sheet.report.Warn(t.place(host), "free-above-installed", "In the column %s, %s has more free than is installed. The free amount is used. Are two columns swapped%s?",
					phrase.Quote(c.text), phrase.Quote(t.Names[host]), phrase.If(r.Size || cluster.IsSize(c.name), ", or is a unit missing", ""))
				break
			}
		}
	}
}
