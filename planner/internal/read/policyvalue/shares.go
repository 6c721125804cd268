package policyvalue

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/policy"
	"github.com/spanplan/spanplan/planner/internal/source"
)

// oneShare is a name with its number of shares, as in [chem@, 20].
var oneShare = regexp.MustCompile(`\[\s*([^\s,\[\]]+)\s*[,\s]\s*(\d+)\s*\]`)

// Accounts reads the pairs of USER_SHARES, in a file or as a command prints them.
func Accounts(text string) (accounts []policy.ShareAccount) {
	for _, share := range oneShare.FindAllStringSubmatch(text, -1) {
		account := AccountNamed(share[1])
		account.Shares, _ = NonNegative(share[2])
		accounts = append(accounts, account)
	}
	return accounts
}

// AccountNamed takes a name with the marks that a group's may have, as in chem/ or chem@.
func AccountNamed(written string) policy.ShareAccount {
	name, eachMember := strings.CutSuffix(strings.TrimSuffix(written, "/"), "@")
	return policy.ShareAccount{Name: strings.TrimSuffix(name, "/"), EachMember: eachMember}
}

// NonNegative reads a share, a factor or a use. It gives 0 for any other text, such as the -1 of what is not set.
func NonNegative(text string) (number float64, ok bool) {
	const most = 1e15
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(number >= 0 && number < most) {
		return 0, false
	}
	return number, true
}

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
	r.Sharing.Accounts = Accounts(value.Value)
	var ok bool
	if r.Shareholders, ok = Shareholders(value.Value); !ok {
		r.Skip("USER_SHARES")
	}
}
