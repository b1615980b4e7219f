" Vim itself knows only the exact name, and has taken the others for text or templates by now.
autocmd BufNewFile,BufRead [Rr]obots.txt,robots[._-]*.txt,robots.txt.{liquid,erb,j2,jinja,njk,twig,tmpl,template}
\   setlocal filetype=robots
