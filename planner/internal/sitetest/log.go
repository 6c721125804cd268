package sitetest

import "strings"

// Log is a terminal in which the command lines were run, with a last empty prompt. Quotes work as in a shell.
// With no command lines it shows the whole site.
func (s *Generated) Log(commands ...string) string {
	if len(commands) == 0 {
		commands = s.wholeSite()
	}
	var parts []string
	for _, line := range commands {
		stdout, stderr, _ := s.Run(splitWords(line)...)
		parts = append(parts, "$ "+line+"\n", stdout, stderr)
	}
	parts = append(parts, "$\n")
	return strings.Join(parts, "")
}

func (s *Generated) wholeSite() []string {
	bhosts := "bhosts -X"
	if s.NoJSON {
		bhosts = "bhosts"
	}
	return []string{
		"date", "lsid", bhosts + " -w", "lshosts -w", "lsload -l", bhosts + " -l", "bhosts -s", "bhosts -gpu",
		"bmgroup -w", "bmgroup -cu", "bqueues -r", "bugroup -w", "busers all", "blimits -c", "blimits -w",
		"bparams -a", "brsvs -w", "bapp -l", "bjobs -u all -w", "bjobs -u all -p -l",
	}
}

// splitWords knows both kinds of quotes, but no backslash.
func splitWords(line string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"' || r == '\'':
			quote = r
			inWord = true
		case r != ' ' && r != '\t':
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	return words
}
