//go:build editors

package editors_test

import "testing"

func TestEmacs(t *testing.T) {
	newUser(t).run(installed(t, "ROBOTS_LSP_EMACS"), "--quick", "--batch", "--directory", inRepository(t, "emacs"),
		"--load", "robots-mode-test", "--funcall", "ert-run-tests-batch-and-exit")
}
