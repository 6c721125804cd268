package sitetest

import (
	"fmt"
	"strconv"
	"strings"
)

// page collects a command's output.
type page struct{ strings.Builder }

func (p *page) print(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

func (p *page) printf(format string, values ...any) { _, _ = fmt.Fprintf(p, format, values...) }

const thresholds = `           r15s   r1m  r15m   ut      pg    io   ls    it    tmp    swp    mem
 loadSched   -     -     -     -       -     -    -     -     -      -      -  
 loadStop    -     -     -     -       -     -    -     -     -      -      -  
`

// size rounds down, so that a host never seems to have room that it lacks.
func size(megabytes int) string {
	const terabyte = 1024 * gigabyte
	switch {
	case megabytes >= terabyte:
		return fmt.Sprintf("%.1fT", float64(10*megabytes/terabyte)/10)
	case megabytes >= 10_000:
		return fmt.Sprintf("%.1fG", float64(10*megabytes/gigabyte)/10)
	}
	return fmt.Sprintf("%dM", megabytes)
}

func limitOrDash(limit int) string {
	if limit == 0 {
		return "-"
	}
	return strconv.Itoa(limit)
}

// clip cuts a cell to its column, as the forms without -w do.
func clip(text string, width int) string { return text[:min(len(text), width)] }
