//go:build editors

package editors_test

import "testing"

func TestHelix(t *testing.T) {
	u := newUser(t)
	u.link("helix/languages.toml", ".config/helix/languages.toml")
	u.write("site/robots.staging.txt", shop+"Disalow: /drafts/\n")
	term := u.openTerminal(installed(t, "ROBOTS_LSP_HELIX"), "robots.staging.txt:8")
	term.see("misspelled-directive")

	term.press("3Ggl", "Space", "k")
	term.see("$ means the end of the URL")

	term.press("5G", "Space", "a")
	term.see("Test a URL against this file…")
	term.press("Enter")
	term.see("# test: /")
	term.press("5GA", "cart/42", "Escape")
	term.see("`Disallow: /cart/` on line 2")
	term.see(" NOR ") // A key straight after Escape would be read as Alt and that key.

	term.press("2Gxd", "Space", "a")
	term.see("What do my edits change?")
	term.press("Up", "Enter")
	term.see("`/cart/` is now allowed")
}
