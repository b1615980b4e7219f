package syntax

import (
	"fmt"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// The keywords of a test.
const (
	Allowed = "allowed"
	Blocked = "blocked"
	For     = "for"
)

// Test asks for a verdict: "URL [allowed|blocked] [for CRAWLER, ...]". Absent
// words are empty.
type Test struct {
	URL      Word
	Expected Word // Allowed or Blocked, in lower case.
	For      Word
	Crawlers []Word
	Stray    Word   // The first word that makes the test malformed.
	Remark   string // A second comment, with the blank before it.
}

// Test returns the line's test comment. A comment is one only if its value
// starts like a path or an http(s) URL.
func (l *Line) Test() (Test, bool) {
	s, ok := l.annotation(testLabel)
	if !ok {
		return Test{}, false
	}
	test := s.test()
	return test, strings.HasPrefix(test.URL.Text, "/") || HasWebScheme(test.URL.Text)
}

// ParseTest reads a test that stands outside a comment, as in the settings.
func ParseTest(s string) Test {
	return (&wordScanner{line: s}).test()
}

// HasWebScheme reports whether s starts with http:// or https://, in any letter case.
func HasWebScheme(s string) bool {
	return hasPrefixFold(s, "http://") || hasPrefixFold(s, "https://")
}

// End returns the column behind the last word of a well-formed test.
func (t Test) End() int {
	if len(t.Crawlers) > 0 {
		return t.Crawlers[len(t.Crawlers)-1].Span.End
	}
	return max(t.URL.Span.End, t.Expected.Span.End)
}

// Err says why the test is malformed, if it is.
func (t Test) Err() error {
	switch {
	case t.Stray.Text == "":
		return nil
	case t.Stray == t.For:
		return fmt.Errorf("name a crawler after `%s`", For)
	}
	return fmt.Errorf("unexpected %s: a test is a URL, then `%s` or `%s`, then `%s` and crawlers",
		text.Quote(t.Stray.Text), Allowed, Blocked, For)
}

func (s *wordScanner) test() Test {
	test := Test{URL: s.next(" \t")}
	test.Remark = s.dropRemark()
	word := s.next(" \t")
	if verdict := strings.ToLower(word.Text); verdict == Allowed || verdict == Blocked {
		test.Expected = Word{verdict, word.Span}
		word = s.next(" \t")
	}
	if strings.EqualFold(word.Text, For) {
		test.For, test.Crawlers = word, s.list(",")
		if len(test.Crawlers) > 0 {
			word = misplacedVerdict(test.Crawlers[len(test.Crawlers)-1])
		}
	}
	if word.Text != "" {
		test.Stray = word
	}
	return test
}

// misplacedVerdict finds the verdict in "for Googlebot blocked", which would
// otherwise pass for a crawler's name and expect nothing.
func misplacedVerdict(crawler Word) Word {
	last := crawler.Text[strings.LastIndexAny(crawler.Text, " \t")+1:]
	if strings.EqualFold(last, Allowed) || strings.EqualFold(last, Blocked) {
		return Word{last, text.Span{Start: crawler.Span.End - len(last), End: crawler.Span.End}}
	}
	return Word{}
}
