package syntax

import (
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
)

// Name is a crawler's name as a dialect reads it on a User-agent line.
type Name struct {
	Text    string
	Key     string           // Text in lower case, as names are compared.
	Crawler *catalog.Crawler // Nil when the catalog lacks it.
}

// Name returns the name on a line. It is empty unless the dialect takes the
// line for a User-agent line.
func (l *Line) Name(d catalog.Dialect) Name {
	if l.fields[d] != UserAgent {
		return Name{}
	}
	return l.names[d]
}

func (l *Line) readNames() {
	whole := newName(l.Value())
	l.names = &[...]Name{whole, whole}
	if cut := googleName(l.Read(catalog.Google)); cut != whole.Text {
		l.names[catalog.Google] = newName(cut)
	}
}

func newName(text string) Name {
	key := strings.ToLower(text)
	return Name{text, key, catalog.FindCrawler(key)}
}

// googleName stops at the first character that RFC 9309 does not allow in a name.
func googleName(value string) string {
	if strings.HasPrefix(value, "*") && (len(value) == 1 || isBlank(value[1])) {
		return "*"
	}
	end := 0
	for end < len(value) && ('a' <= value[end]|0x20 && value[end]|0x20 <= 'z' || value[end] == '-' || value[end] == '_') {
		end++
	}
	return value[:end]
}
