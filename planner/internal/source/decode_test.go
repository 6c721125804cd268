package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecode(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":                    "nœ€",
		"UTF-8 with a mark":        "\uFEFFnœ€",
		"UTF-16":                   "\xff\xfen\x00\x53\x01\xac\x20",
		"UTF-16, big-endian":       "\xfe\xff\x00n\x01\x53\x20\xac",
		"Windows-1252":             "n\x9c\x80",
		"Windows-1252, mislabeled": "\uFEFFn\x9c\x80",
	} {
		assert.Equal(t, "nœ€", Decode(raw), name)
	}
}

func TestDecodeDoesNotCopyUTF8(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(1, func() { Decode("\uFEFFnœud,4") }))
}

func TestUTF16WithoutAMarkIsRefusedByName(t *testing.T) {
	for _, raw := range []string{"h\x00o\x00s\x00t\x00\xe9\x00", "\x00h\x00o\x00s\x00t"} {
		var report Report
		assert.Empty(t, Accept(Hosts, raw, MaxTable, &report))
		require.Len(t, report.Errors(), 1)
		assert.Equal(t, "The hosts text looks like UTF-16 without a byte order mark. Save it as UTF-8.", report.Errors()[0].Message)
	}
}
