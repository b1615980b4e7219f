;;; robots-mode.el --- Edit robots.txt with robots-lsp  -*- lexical-binding: t -*-

;; Package-Requires: ((emacs "29.1"))

;;; Commentary:

;; A major mode for robots.txt that starts robots-lsp through Eglot.  Without a
;; mode of its own the file is in `text-mode', which Eglot cannot tell from prose.

;;; Code:

(defvar eglot-server-programs)

(defvar robots-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?\n ">" table)
    (modify-syntax-entry ?\" "." table)
    table)
  "Syntax table for `robots-mode', which has comments but no strings.")

(defconst robots-mode--keywords
  '(("^[ \t]*\\([[:alpha:]-]+\\)[ \t]*:" 1 'font-lock-keyword-face)
    ("[*$]" 0 'font-lock-builtin-face))
  "Highlighting of directives and wildcards.")

(define-derived-mode robots-mode prog-mode "Robots"
  "Major mode for robots.txt."
  (setq-local comment-start "# ")
  (setq-local font-lock-defaults '(robots-mode--keywords)))

(add-to-list 'auto-mode-alist
             (cons (rx "/" (any "Rr") "obots" (? (any "._-") (+ (not "/"))) ".txt"
                       (? "." (or "liquid" "erb" "j2" "jinja" "njk" "twig" "tmpl" "template"))
                       eos)
                   #'robots-mode))

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(robots-mode "robots-lsp")))

(add-hook 'robots-mode-hook #'eglot-ensure)

(provide 'robots-mode)

;;; robots-mode.el ends here
