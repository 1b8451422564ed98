# shellcheck shell=bash
# Completion for bash. Commands and options are read from the program's own help; anything else is a file name.
_foldreel() {
    local words
    if [[ $COMP_CWORD -eq 1 ]]; then
        words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $3 == --quality ]]; then
        words="draft normal best"
    elif [[ $3 == --gl ]]; then
        words="osmesa egl"
    elif [[ $3 == new ]]; then
        words="book cloth flag morph origami"
    elif [[ $2 == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _foldreel foldreel
