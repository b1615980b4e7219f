package syntax

import (
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// The words that address a comment to us.
const (
	testLabel   = "test"
	ignoreLabel = "robots-lsp"
)

// Word is a part of a comment.
type Word struct {
	Text string
	Span text.Span
}

// Ignore is a comment such as "# robots-lsp: ignore blocks-site, lost-rules".
type Ignore struct {
	Verb      Word // Empty unless it is "ignore" or "ignore-file".
	WholeFile bool
	Checks    []Word // Empty when the comment is malformed.
	Remark    string // A second comment, with the blank before it.
}

// Ignore returns the line's ignore comment.
func (l *Line) Ignore() (Ignore, bool) {
	s, ok := l.annotation(ignoreLabel)
	if !ok {
		return Ignore{}, false
	}
	remark := s.dropRemark()
	verb := s.next(" \t")
	switch lower := strings.ToLower(verb.Text); lower {
	case "ignore", "ignore-file":
		return Ignore{verb, lower == "ignore-file", s.list(", \t"), remark}, true
	}
	return Ignore{}, true
}

// IsAnnotated reports cheaply whether Test or Ignore can find anything.
func (l *Line) IsAnnotated() bool {
	return l.annotated
}

func (l *Line) annotation(label string) (wordScanner, bool) {
	if !l.annotated {
		return wordScanner{}, false
	}
	rest, ok := cutLabel(l.Comment(), label)
	return wordScanner{l.Text(), len(l.Text()) - len(rest)}, ok
}

func isAnnotation(comment string) bool {
	_, test := cutLabel(comment, testLabel)
	_, ignore := cutLabel(comment, ignoreLabel)
	return test || ignore
}

// cutLabel returns what follows "# label:", in any spacing and letter case.
func cutLabel(comment, label string) (string, bool) {
	s := strings.TrimLeft(comment, "# \t")
	if !hasPrefixFold(s, label) {
		return "", false
	}
	return strings.CutPrefix(strings.TrimLeft(s[len(label):], " \t"), ":")
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

type wordScanner struct {
	line string
	at   int
}

// dropRemark ends the line where a second comment says what the first is for,
// and returns that remark.
func (s *wordScanner) dropRemark() string {
	whole := s.line
	for _, start := range []string{" #", "\t#", " -- "} {
		if i := strings.Index(s.line[s.at:], start); i >= 0 {
			s.line = s.line[:s.at+i]
		}
	}
	return whole[len(s.line):]
}

// next returns the next word between separators, which is empty at the end.
func (s *wordScanner) next(separators string) Word {
	start := len(s.line) - len(strings.TrimLeft(s.line[s.at:], separators+" \t"))
	s.at = len(s.line)
	if i := strings.IndexAny(s.line[start:], separators); i >= 0 {
		s.at = start + i
	}
	span := trim(s.line, start, s.at).wide()
	return Word{span.Of(s.line), span}
}

func (s *wordScanner) list(separators string) []Word {
	var words []Word
	for word := s.next(separators); word.Text != ""; word = s.next(separators) {
		words = append(words, word)
	}
	return words
}
