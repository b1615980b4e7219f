if exists('b:did_ftplugin')
    finish
endif
let b:did_ftplugin = 1

" The hyphen makes Googlebot-Image one word.
setlocal commentstring=#\ %s comments=:# iskeyword+=-

let b:undo_ftplugin = 'setlocal commentstring< comments< iskeyword<'
