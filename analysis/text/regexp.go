package text

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles an expression on first use. That keeps start-up quick, as
// most runs need few of them.
func LazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
