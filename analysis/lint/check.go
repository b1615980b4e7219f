// Package lint holds the checks, each with its doc and its fix.
package lint

import "strings"

// Check finds one kind of mistake.
type Check struct {
	Name     string
	Severity Severity // The default. A finding may have a lower one.
	Doc      Doc
	Fades    bool // Editors show what it finds faded.

	// line looks at one line with content. Its result is kept until that line
	// changes, and the first check to find something on a line is the only one.
	line func(lineInput) *lineFinding
	// literal keeps line from running on a value that holds a template tag.
	literal bool
	// file looks at the whole file, after all line checks.
	file func(*pass)
	// aboutFile says that findings are not about the line that they stand on.
	aboutFile bool
	index     int // In checks.
}

// Doc is a check's page. Texts are Markdown without markup other than code spans.
type Doc struct {
	Summary      string // One sentence on what the check finds.
	Effect       string // What happens if the mistake stays.
	Wrong, Right string // Whole files. A test makes sure that the check fires on Wrong alone.
	Ignore       string // When ignoring the finding is right.
}

// Checks lists every check. Line checks run in this order, so a cause comes
// before its consequences.
func Checks() []*Check {
	return checks
}

var checks, lineChecks []*Check

// The list is filled late because unusedIgnore looks up names in it.
func init() {
	checks = []*Check{
		notRobotsTxt, notUTF8, tooLarge, fileName,
		invisibleCharacter, pageDirective, joinedDirectives,
		missingColon, invalidLine, misspelledDirective, misreadDirective, unknownDirective,
		ruleOutsideGroup, runOnGroup, lostRules, splitGroup,
		invalidAgent, misspelledAgent, retiredAgent, disobedientAgent,
		invalidPath, patternSyntax, fragmentInPath,
		overriddenRule, outrankedAllow, redundantRule, notDecided,
		blocksSite, blocksAssets, sensitivePath,
		ignoredDirective, invalidValue, invalidSitemap, blockedSitemap, blockedPage,
		failedTest, testVerdict, unusedIgnore,
	}
	for i, check := range checks {
		if check.index = i; check.line != nil {
			lineChecks = append(lineChecks, check)
		}
	}
}

// FindCheck returns the check of that name in any letter case, or nil.
func FindCheck(name string) *Check {
	for _, check := range checks {
		if strings.EqualFold(check.Name, name) {
			return check
		}
	}
	return nil
}
