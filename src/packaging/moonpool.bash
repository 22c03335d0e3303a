# Completion of moonpool for bash.

# Offers folders, and the files that end in one of the alternatives, as in "gif|mp4".
_moonpool_files() {
  local file
  compopt -o filenames 2>/dev/null
  while IFS= read -r file; do
    if [[ -d ${file/#\~/$HOME} || $file =~ \.($1)$ ]]; then COMPREPLY+=("$file"); fi
  done < <(compgen -f -- "$2")
}

_moonpool_scenes() {
  "$1" list 2>/dev/null | cut -f 1
}

_moonpool() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 words=
  COMPREPLY=()
  # Bash splits --name=value into three words.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ ${COMP_WORDS[COMP_CWORD]} == = || $3 == = ]] && [[ $previous != --* ]]; then return; fi
  case $previous in
  --screenshot) _moonpool_files png "$word" ;;
  --record) _moonpool_files 'gif|mp4|webm' "$word" ;;
  --csv) _moonpool_files csv "$word" ;;
  -o | --output) _moonpool_files lua "$word" ;;
  --from) mapfile -t COMPREPLY < <(compgen -W "$(_moonpool_scenes "$program")" -- "$word") ;;
  --ticks | --seed | --set | --scale | --record-from | --threads | --timeout | --memory) ;;
  *)
    if [[ $word == -* ]]; then
      words='--headless --ticks --seed --set --screenshot --scale --record --record-from --csv
        --threads --timeout --memory --profile --trust --from --output --help --version'
    elif [[ ${COMP_WORDS[1]} != new ]] || ((COMP_CWORD == 1)); then
      words=$(_moonpool_scenes "$program")
      if ((COMP_CWORD == 1)); then words+=' list new pack'; fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ $word != -* ]]; then _moonpool_files lua "$word"; fi
    ;;
  esac
}

complete -F _moonpool moonpool
