// Package completion offers what can be typed at a position of a robots.txt.
package completion

import (
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis"
	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/lint"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// List is the offers for one position, the likeliest first.
type List struct {
	Span  text.Span // What an accepted item replaces.
	Items []Item
}

// Item is one offer.
type Item struct {
	Kind    Kind
	Label   string
	Text    string // What is inserted. It is plain text, and may have several lines.
	Filter  string // What a client compares with the typed word, if not Label.
	Detail  string
	About   string
	Retired bool
}

// Kind says what an item is.
type Kind uint8

// The kinds of items.
const (
	Directive Kind = iota
	Crawler
	Path
	Keyword
	Policy
)

// At returns the offers for a position within the document. They are narrowed
// to what is typed, so a client must ask again as typing goes on.
func At(s *analysis.Snapshot, at text.Position) List {
	line := s.Tree().Line(at.Line)
	c := cursor{s, line, at.Line, at.Column}
	colon, hasColon := line.Colon()
	switch mark := s.Tree().Mark(at.Line); {
	case mark >= syntax.TagInValue:
		return List{}
	case line.Comment() != "" && at.Column > line.CommentSpan().Start:
		return c.inComment()
	case !hasColon || at.Column <= colon:
		return c.keys()
	}
	list := c.values()
	if list.Span.Start == colon+1 {
		for i := range list.Items {
			list.Items[i].Text = " " + list.Items[i].Text
		}
	}
	return list
}

type cursor struct {
	snapshot *analysis.Snapshot
	line     *syntax.Line
	number   int
	column   int
}

// word returns the span around the cursor that has none of the separators and
// starts no earlier than from, and the part of it before the cursor.
func (c cursor) word(from int, separators string) (text.Span, string) {
	s := c.line.Text()
	span := text.Span{Start: from + strings.LastIndexAny(s[from:c.column], separators) + 1, End: len(s)}
	if i := strings.IndexAny(s[c.column:], separators+"#"); i >= 0 {
		span.End = c.column + i
	}
	return span, s[span.Start:c.column]
}

// phrase is word for text that may have spaces inside, as some crawlers' names do.
func (c cursor) phrase(from int, separators string) (text.Span, string) {
	s := c.line.Text()
	span, typed := c.word(from, separators)
	typed = strings.TrimLeft(typed, " \t")
	span.Start = c.column - len(typed)
	span.End = max(c.column, len(strings.TrimRight(s[:span.End], " \t")))
	return span, typed
}

func (c cursor) values() List {
	colon, _ := c.line.Colon()
	switch field := c.line.Field(catalog.Google); {
	case field == syntax.UserAgent:
		span, typed := c.phrase(colon+1, "")
		return List{span, crawlers(typed, c.namedInGroup())}
	case field.IsRule():
		span, typed := c.phrase(colon+1, "")
		return List{span, c.paths(typed)}
	case c.line.Directive() != nil:
		span, typed := c.word(colon+1, ", \t")
		return List{span, keywords(c.unusedKeywords(span), typed)}
	}
	return List{}
}

// unusedKeywords leaves out "search=no" when the line has "search=yes".
func (c cursor) unusedKeywords(replaced text.Span) []string {
	s := c.line.Text()
	rest := s[:replaced.Start] + s[replaced.End:]
	return slices.DeleteFunc(slices.Clone(c.line.Directive().Keywords), func(keyword string) bool {
		return strings.Contains(rest, keyword[:strings.IndexByte(keyword, '=')+1])
	})
}

func keywords(words []string, typed string) []Item {
	var items []Item
	for _, word := range words {
		if contains(word, typed) {
			items = append(items, Item{Kind: Keyword, Label: word, Text: word})
		}
	}
	return items
}

func contains(s, typed string) bool {
	return typed == "" || strings.Contains(strings.ToLower(s), strings.ToLower(typed))
}

func (c cursor) inComment() List {
	if ignore, ok := c.line.Ignore(); ok {
		return c.checks(ignore)
	}
	test, ok := c.line.Test()
	switch {
	case !ok || c.column < test.URL.Span.Start || c.column > len(c.line.Text())-len(test.Remark):
		return List{}
	case c.column <= test.URL.Span.End:
		return List{test.URL.Span, c.paths(c.line.Text()[test.URL.Span.Start:c.column])}
	case test.For.Text != "" && c.column > test.For.Span.End:
		span, typed := c.phrase(test.For.Span.End, ",")
		named := map[string]bool{}
		for _, name := range test.Crawlers {
			named[strings.ToLower(name.Text)] = !name.Span.Touches(c.column)
		}
		return List{span, crawlers(typed, named)}
	}
	span, typed := c.word(test.URL.Span.End, " \t")
	if test.Expected.Text != "" && c.column > test.Expected.Span.End {
		return List{span, keywords([]string{syntax.For}, typed)}
	}
	return List{span, keywords([]string{syntax.Allowed, syntax.Blocked, syntax.For}, typed)}
}

// checks completes the names in an ignore comment.
func (c cursor) checks(ignore syntax.Ignore) List {
	if ignore.Verb.Text == "" || c.column <= ignore.Verb.Span.End || c.column > len(c.line.Text())-len(ignore.Remark) {
		return List{}
	}
	span, typed := c.word(ignore.Verb.Span.End, ", \t")
	list := List{Span: span}
	for _, check := range lint.Checks() {
		if contains(check.Name, typed) {
			list.Items = append(list.Items, Item{Kind: Keyword, Label: check.Name, Text: check.Name, About: check.Doc.Summary})
		}
	}
	return list
}
