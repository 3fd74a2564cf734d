// Each script hands the words up to the cursor to `specflo __complete`, which prints one "word<TAB>description" a
// line. So a saved script stays right after an update. With no answer, the shell completes file names.

const bash = `_specflo() {
  local word rest
  COMPREPLY=()
  while IFS=$'\\t' read -r word rest; do
    COMPREPLY+=("$word")
  done < <(command specflo __complete bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _specflo specflo`;

const zsh = `#compdef specflo
_specflo() {
  local line
  local -a found
  command specflo __complete zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null | while IFS= read -r line; do
    found+=("\${line/$'\\t'/:}")
  done
  if (( $#found )); then
    compset -P '--*='
    _describe specflo found
  else
    _files
  fi
}
if [[ $funcstack[1] == _specflo ]]; then _specflo "$@"; else compdef _specflo specflo; fi`;

const fish = `function __specflo_complete
    set -l current (commandline -ct)
    set -l found (command specflo __complete fish -- (commandline -opc)[2..-1] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c specflo -f -a '(__specflo_complete)'`;

export const SCRIPTS = { bash, zsh, fish } as const;

export type Shell = keyof typeof SCRIPTS;
export const SHELLS = Object.keys(SCRIPTS) as Shell[];
