" udev, polkit and Snort have *.rules files too, so a file must be empty or look like one of Assay's.
function! s:Detect() abort
  let lines = getline(1, 200)
  if lines == [''] || match(lines, '\C^\s*\%(dialect\s\+\h\|\%(unsound\s\+\)\=rule\s\+\h\)') >= 0
    set filetype=assay
  endif
endfunction

autocmd BufNewFile,BufRead *.rules call s:Detect()
