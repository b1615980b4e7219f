package text

import "unicode/utf16"

// UTF16Column converts a byte column of line to UTF-16 code units, which LSP counts.
func UTF16Column(line string, column int) int {
	units := 0
	for _, r := range line[:min(column, len(line))] {
		units += utf16.RuneLen(r)
	}
	return units
}

// ByteColumn is the inverse of UTF16Column. A column past the end means the
// end, and one inside a surrogate pair means the start of that character.
func ByteColumn(line string, units int) int {
	for i, r := range line {
		if units -= utf16.RuneLen(r); units < 0 {
			return i
		}
	}
	return len(line)
}
