package catalog

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCrawlerRowsAreSound(t *testing.T) {
	for _, c := range Crawlers() {
		assert.Same(t, c, FindCrawler(strings.ToUpper(c.Name)), "%s stands twice", c.Name)
		assert.Contains(t, Categories(), c.Category, c.Name)
		assert.NotEmpty(t, c.Category.Purpose(), c.Name)
		assert.Subset(t, []Claim{"", Yes, Partly, No}, []Claim{c.Obeys, c.CrawlDelay}, c.Name)
		assert.NotContains(t, c.Fallbacks, (*Crawler)(nil), "a fallback of %s is unknown", c.Name)
		assert.Equal(t, c.Successor != "", FindCrawler(c.Successor) != nil, "the successor of %s is unknown", c.Name)
	}
}

func TestDirectiveRowsAreSound(t *testing.T) {
	for _, d := range Directives() {
		assert.Same(t, d, FindDirective(strings.ToUpper(d.Name)))
		assert.Contains(t, []Status{Standard, Extension, Dead, PageOnly}, d.Status, d.Name)
		assert.Equal(t, d.Works(), d.HonouredBy != "", d.Name)
	}
	assert.Equal(t, "ACAP-", FindDirective("acap-crawler").Name)
	assert.Nil(t, FindDirective("X-Team"))
}
