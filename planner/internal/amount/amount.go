// Package amount does exact arithmetic on quantities of resources.
package amount

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spanplan/spanplan/planner/internal/phrase"
)

// Amount is a whole number of ticks, held in a float64. Whole numbers keep
// 0.3 / 0.1 exact; the float gives "unknown" and "unbounded" for free, and
// loses precision gently above 512 TB instead of overflowing. Sizes count MB.
type Amount float64

// One is the ticks in 1: the least number that six decimals and a KB both divide.
const One Amount = 16e6

// MaxTasks is the largest task count, and what unbounded room holds.
const MaxTasks = 1_000_000_000

// The sizes that have a name.
const (
	KB = One / 1024
	MB = One
	GB = MB * 1024
	TB = GB * 1024
)

// Unknown is an amount that the input does not give.
func Unknown() Amount { return Amount(math.NaN()) }

// Unbounded is more than any request.
func Unbounded() Amount { return Amount(math.Inf(1)) }

// Of is the amount n.
func Of(n int) Amount { return Amount(n) * One }

// Scaled is value × unit. A positive value never rounds to nothing.
func Scaled(value float64, unit Amount) Amount {
	ticks := math.Round(value * float64(unit))
	if ticks == 0 && value > 0 {
		return 1
	}
	return Amount(ticks + 0) // + 0 turns the -0.0 that LSF prints into 0
}

// Known reports whether a is not Unknown.
func (a Amount) Known() bool { return !math.IsNaN(float64(a)) }

// Or is a, or else fallback when a is unknown.
func (a Amount) Or(fallback Amount) Amount {
	if a.Known() {
		return a
	}
	return fallback
}

// Times is how many times each goes into a, at most MaxTasks.
func (a Amount) Times(each Amount) int {
	times := a / each
	switch {
	case times >= MaxTasks || !times.Known():
		return MaxTasks
	case times < 0:
		return 0
	}
	return int(times)
}

// Whole is a as a count, rounded down.
func (a Amount) Whole() int { return a.Times(One) }

// Float is a as a plain number.
func (a Amount) Float() float64 { return float64(a / One) }

// Unit reads a size suffix such as G, GB or GiB, in any letter case.
func Unit(suffix string) (Amount, bool) {
	if suffix == "" {
		return 0, false
	}
	suffix = strings.ToUpper(suffix)
	ending := suffix[1:]
	if ending != "" && ending != "B" && ending != "IB" {
		return 0, false
	}
	// Each letter stands for 2^10 times the one before.
	step := strings.IndexByte("KMGTPEZ", suffix[0])
	unit := math.Ldexp(float64(KB), 10*step)
	return Amount(unit), step >= 0
}

// String is a as a number for people: 1,280 or 0.3.
func (a Amount) String() string { return decimal(a.Float(), 6) }

// Size is a in the largest unit that gives it exactly with two decimals, so that
// two amounts that differ never read the same. Gigabytes go up to 10 TB, so that
// 16 × 80 GB reads 1,280 GB.
func (a Amount) Size() string {
	switch {
	case a.readsAsTerabytes():
		return decimal(float64(a/TB), 2) + " TB"
	case a >= GB && a.multipleOf(GB/100):
		return decimal(float64(a/GB), 2) + " GB"
	case a > 0 && a < MB:
		return decimal(float64(a/KB), 2) + " KB"
	}
	return decimal(a.Float(), 2) + " MB"
}

func (a Amount) readsAsTerabytes() bool {
	switch {
	case a >= 1024*TB:
		return true
	case a >= 10*TB:
		return a.multipleOf(TB / 100)
	}
	return a >= TB && a.multipleOf(TB)
}

// Literal is a size as a request would write it, rounded down to a whole unit.
// 1.5 GB is 1536MB, but 20.5 GB is 20GB: from 16 GB on, rounding loses little.
func (a Amount) Literal() string {
	switch {
	case a >= 16*GB || (a >= GB && a.multipleOf(GB)):
		return a.roundedDown(GB) + "GB"
	case a < MB:
		return a.roundedDown(KB) + "KB"
	}
	return a.roundedDown(MB) + "MB"
}

func (a Amount) roundedDown(unit Amount) string {
	count := math.Floor(float64(a / unit))
	return strconv.FormatFloat(count, 'f', 0, 64)
}

func (a Amount) multipleOf(unit Amount) bool { return math.Mod(float64(a), float64(unit)) == 0 }

// decimal writes a value with commas, and at most that many decimal places.
func decimal(value float64, places int) string {
	text := strconv.FormatFloat(value, 'f', places, 64)
	whole, fraction, _ := strings.Cut(text, ".")
	fraction = strings.TrimRight(fraction, "0")
	if fraction == "" {
		return phrase.Thousands(whole)
	}
	return phrase.Thousands(whole) + "." + fraction
}

// Sizes gives sizes that are compared in one unit: the largest in which they still read as they differ.
func Sizes(sizes ...Amount) []string {
	largest := slices.Max(sizes)
	for _, unit := range []struct {
		size Amount
		name string
	}{{TB, " TB"}, {GB, " GB"}} {
		var texts []string
		for _, size := range sizes {
			texts = append(texts, decimal(float64(size/unit.size), 1)+unit.name)
		}
		isSmall := func(size Amount) bool { return size > 0 && size < unit.size }
		if largest >= unit.size && !slices.ContainsFunc(sizes, isSmall) && countOf(texts) == countOf(sizes) {
			return texts
		}
	}
	var texts []string
	for _, size := range sizes {
		texts = append(texts, decimal(size.Float(), 2)+" MB")
	}
	return texts
}

// countOf counts the different values.
func countOf[T cmp.Ordered](values []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}
