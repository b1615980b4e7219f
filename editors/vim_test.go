//go:build editors

package editors_test

import "testing"

// vimrc is what docs/editors.md asks for.
const vimrc = `packadd! ale
set runtimepath+=~/robots-lsp/editors/vim
filetype plugin on
let g:ale_lsp_show_message_severity = 'information'
`

func TestVim(t *testing.T) {
	u := newUser(t)
	u.link("vim", "robots-lsp/editors/vim")
	u.write(".vimrc", vimrc)
	u.write("site/robots.staging.txt", shop+"Disalow: /drafts/\n")
	term := u.openTerminal(installed(t, "ROBOTS_LSP_VIM"), "-n", "robots.staging.txt")
	term.see("`Disalow`")

	term.press("3Gf$", ":ALEHover", "Enter")
	term.see("$ means the end of the URL")

	term.press(":pclose", "Enter", "5G", ":ALECodeAction", "Enter")
	term.see("1) Test a URL against this file…")
	term.press("1", "Enter")
	term.see("# test: /")
	term.press("5GA", "cart/42", "Escape", "0")
	term.see("`Disallow: /cart/` on line 2")

	term.press("2Gdd", "1G", ":ALECodeAction", "Enter")
	term.see("2) What do my edits change?")
	term.press("2", "Enter")
	term.see("`/cart/` is now allowed")
}
