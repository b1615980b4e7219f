call ale#Set('robots_robots_lsp_executable', 'robots-lsp')

" ALE starts no server without a root, so a lone file gets its own folder.
function! ale_linters#robots#robots_lsp#GetProjectRoot(buffer) abort
    let l:git = ale#path#FindNearestDirectory(a:buffer, '.git')

    return empty(l:git) ? expand('#' . a:buffer . ':p:h') : fnamemodify(l:git, ':h:h')
endfunction

call ale#linter#Define('robots', {
\   'name': 'robots_lsp',
\   'lsp': 'stdio',
\   'executable': {buffer -> ale#Var(buffer, 'robots_robots_lsp_executable')},
\   'command': '%e',
\   'project_root': function('ale_linters#robots#robots_lsp#GetProjectRoot'),
\})
