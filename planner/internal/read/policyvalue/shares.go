package policyvalue

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/source"
)

// oneShare is a name with its number of shares, as in [chem@, 20].
var oneShare = regexp.MustCompile(`\[\s*([^\s,\[\]]+)\s*[,\s]\s*\d+\s*\]`)

// Shareholders reads USER_SHARES[[ana, 10] [chem@, 20]] of lsb.queues, or the pairs alone, as bqueues prints them.
// names is nil if everyone has a share. ok is false for any other text, such as a list that was cut short.
func Shareholders(text string) (names []string, ok bool) {
	for _, share := range oneShare.FindAllStringSubmatch(text, -1) {
		name := share[1]
		if group, eachMember := strings.CutSuffix(name, "@"); eachMember {
			name = strings.TrimSuffix(group, "/") + "/"
		}
		names = append(names, name)
	}
	if slices.Contains(names, "default") || slices.Contains(names, "others") {
		return nil, true
	}
	around := strings.Join(strings.Fields(oneShare.ReplaceAllString(text, "")), "")
	if names == nil || (around != "" && !strings.EqualFold(around, "USER_SHARES[]")) {
		return nil, false
	}
	return names, true
}

// SharesText is a value of USER_SHARES with those shareholders, or "" for none. The numbers bear on no rule here.
func SharesText(shareholders []string) string {
	var shares []string
	for _, name := range shareholders {
		shares = append(shares, "["+name+", 1]")
	}
	return strings.Join(shares, " ")
}

func (r Record) setShares(value source.Text) {
	var ok bool
	if r.Shareholders, ok = Shareholders(value.Value); !ok {
		r.Skip("USER_SHARES")
	}
}
