package catalog

import (
	"fmt"
	"strings"
)

// Dialect is a way of reading a robots.txt.
type Dialect uint8

const (
	// RFC9309 is the standard, for every crawler that Google does not operate.
	RFC9309 Dialect = iota
	// Google is Google's open-source parser, quirks included.
	Google
)

// Dialects lists both, each at the index of its value.
var Dialects = [...]Dialect{RFC9309, Google}

// What Google reads of a file and of one line, in bytes.
const (
	GoogleFileLimit = 512_000
	GoogleLineLimit = 16_663
)

// ParseDialect is the inverse of String.
func ParseDialect(name string) (Dialect, error) {
	for _, d := range Dialects {
		if strings.EqualFold(name, d.String()) {
			return d, nil
		}
	}
	return 0, fmt.Errorf("unknown dialect %q: use %s or %s", name, Google, RFC9309)
}

func (d Dialect) String() string {
	return [...]string{RFC9309: "rfc9309", Google: "google"}[d]
}
