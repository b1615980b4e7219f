package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLinesKnowsAllThreeLineEnds(t *testing.T) {
	assert.Equal(t, []string{""}, Lines(""))
	assert.Equal(t, []string{"a\r\n", "b\n", ""}, Lines("a\r\nb\n"))
	assert.Equal(t, []string{"a\r", "\r\n", "\n", "b"}, Lines("a\r\r\n\nb"))
}

func TestColumnsCountUTF16(t *testing.T) {
	const line = "é😀x"
	assert.Equal(t, 3, UTF16Column(line, strings.Index(line, "x")))
	assert.Equal(t, strings.Index(line, "x"), ByteColumn(line, 3))
	assert.Equal(t, strings.Index(line, "😀"), ByteColumn(line, 2), "inside the surrogate pair")
	assert.Equal(t, len(line), ByteColumn(line, 99))
}

func TestQuoteShowsWhatATerminalWouldObeyOrHide(t *testing.T) {
	assert.Equal(t, "`é\\x1b[2J\\u200b\\xff`", Quote("é\x1b[2J\u200b\xff"))
	assert.Equal(t, "`"+strings.Repeat("é", 80)+"…`", Quote(strings.Repeat("é", 81)))
}

func TestList(t *testing.T) {
	assert.Equal(t, "a", List([]string{"a"}, 2))
	assert.Equal(t, "a and b", List([]string{"a", "b"}, 2))
	assert.Equal(t, "a, b and 2 more", List([]string{"a", "b", "c", "d"}, 2))
}
