package syntax

import (
	"sort"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// Mark says how much of a line a template engine writes.
type Mark uint8

const (
	// Literal lines have no tag.
	Literal Mark = iota
	// TagInComment lines have literal content.
	TagInComment
	// TagInValue lines have a literal key.
	TagInValue
	// TagLine is a line of tags, or one whose key may come from a tag.
	TagLine
	// FrontMatter is read by a site generator and never served.
	FrontMatter
)

// template lies over the lines rather than in them: whether a tag is closed
// depends on other lines, and crawlers read through tags anyway.
type template struct {
	marks    []Mark // Nil when the file is no template.
	tagLines []int
}

// IsTemplate reports whether the file has front matter or a tag.
func (t template) IsTemplate() bool {
	return t.marks != nil
}

// Mark returns the mark of line n.
func (t template) Mark(n int) Mark {
	if t.marks == nil {
		return Literal
	}
	return t.marks[n]
}

// HasTagLine reports whether a line from start up to end is a TagLine, or
// has a tag that decides whether other lines are served.
func (t template) HasTagLine(start, end int) bool {
	i := sort.SearchInts(t.tagLines, start)
	return i < len(t.tagLines) && t.tagLines[i] < end
}

// BodyStart returns the first line below the front matter.
func (t *Tree) BodyStart() int {
	return frontMatterLength(t.lines)
}

var delimiters = []struct{ open, close string }{
	{"{% comment", "endcomment"}, {"{%- comment", "endcomment"},
	{"{{", "}}"}, {"{%", "%}"}, {"{#", "#}"}, {"<%", "%>"}, {"<?php", "?>"}, {"<?=", "?>"}, {"<? ", "?>"}, {"${", "}"},
}

// variable finds envsubst's $NAME, but only where no path has a literal $.
var variable = text.LazyRegexp(`^\s*(?:[\w-]+\s*:\s*(?:https?://)?)?\$[A-Za-z_]\w`)

func findTemplate(lines []*Line) template {
	s := tagScanner{lines: lines}
	at := text.Position{Line: frontMatterLength(lines)}
	for n := range at.Line {
		s.mark(n, FrontMatter)
	}
	for at.Line < len(lines) {
		if lines[at.Line].mayBeTag {
			at = s.step(at)
		} else {
			at = text.Position{Line: at.Line + 1}
		}
	}
	for n, mark := range s.marks {
		if mark == TagLine || mark != Literal && mark != FrontMatter && branchesBeyond(lines[n].raw) {
			s.tagLines = append(s.tagLines, n)
		}
	}
	return s.template
}

var controlTag = text.LazyRegexp(`(?:\{[{%]|<%|<\?php)[-~\s}]*(?:(if|unless|for|foreach|range|with|case)|(end\w*)|els\w+|elif|when)\b`)

// branchesBeyond reports whether a line has a branch or loop that it does not both open and close.
func branchesBeyond(line string) bool {
	depth := 0
	for _, match := range controlTag().FindAllStringSubmatch(line, 100) {
		switch {
		case match[1] != "":
			depth++
		case depth == 0:
			return true
		case match[2] != "":
			depth--
		}
	}
	return depth > 0
}

func frontMatterLength(lines []*Line) int {
	fence := lines[0].Content()
	if fence == "---js" || fence == "---json" || fence == "---yaml" || fence == "---toml" {
		fence = "---"
	}
	if fence != "---" && fence != "+++" {
		return 0
	}
	for n := 1; n < len(lines) && !lines[n].Is("User-agent"); n++ {
		if lines[n].Content() == fence {
			return n + 1
		}
	}
	return 0
}

type tagScanner struct {
	template
	lines []*Line
}

// step marks the next tag that starts on at's line, and returns where to go on.
func (s *tagScanner) step(at text.Position) text.Position {
	raw := s.lines[at.Line].raw
	i := strings.IndexAny(raw[at.Column:], "{<$")
	if i < 0 {
		return text.Position{Line: at.Line + 1}
	}
	start := text.Position{Line: at.Line, Column: at.Column + i}
	rest := raw[start.Column:]
	for _, d := range delimiters {
		if !strings.HasPrefix(rest, d.open) {
			continue
		}
		inside := text.Position{Line: at.Line, Column: start.Column + len(d.open)}
		if end, closed := s.findEnd(inside, d.open, d.close); closed {
			s.markTag(start, end.Line)
			return end
		}
		return inside
	}
	if at.Column == 0 && len(rest) > 2 && rest[0] == '$' && rest[1] >= 'A' && variable().MatchString(raw) {
		s.markTag(start, at.Line)
	}
	return text.Position{Line: at.Line, Column: start.Column + 1}
}

// findEnd gives up at the next opener of the same kind. That keeps a stray one
// from swallowing the file, and many unclosed ones from taking quadratic time.
func (s *tagScanner) findEnd(at text.Position, opener, closer string) (text.Position, bool) {
	for ; at.Line < len(s.lines); at = (text.Position{Line: at.Line + 1}) {
		inside, _, reopened := strings.Cut(s.lines[at.Line].raw[at.Column:], opener)
		if i := strings.Index(inside, closer); i >= 0 {
			return text.Position{Line: at.Line, Column: at.Column + i + len(closer)}, true
		}
		if reopened {
			return at, false
		}
	}
	// PHP's last tag need not be closed.
	last := len(s.lines) - 1
	return text.Position{Line: last, Column: len(s.lines[last].raw)}, opener == "<?php"
}

func (s *tagScanner) markTag(start text.Position, lastLine int) {
	line := s.lines[start.Line]
	switch {
	case start.Column > int(line.comment):
		s.mark(start.Line, TagInComment)
	case line.colon >= 0 && start.Column > int(line.colon):
		s.mark(start.Line, TagInValue)
	default:
		s.mark(start.Line, TagLine)
	}
	for n := start.Line + 1; n <= lastLine; n++ {
		s.mark(n, TagLine)
	}
}

func (s *tagScanner) mark(n int, mark Mark) {
	if s.marks == nil {
		s.marks = make([]Mark, len(s.lines))
	}
	s.marks[n] = max(s.marks[n], mark)
}
