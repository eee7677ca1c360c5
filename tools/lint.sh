#!/usr/bin/env bash
# Checks the format of all code, then runs clang-tidy and shellcheck on it. Needs a configured build/.
# A file that passed is skipped until it, a header that it includes, its flags or the checks change.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
passed=${XDG_CACHE_HOME:-$HOME/.cache}/sandpit-lint

# With its comments, for the NOLINTs, unless macros that build #include lines trip over them, as Boost's do.
preprocess() { clang++-19 "$@" -E -P -CC 2>/dev/null || clang++-19 "$@" -E -P; }

tidy_one() {
  local flags key
  flags=$(grep -F -- "-c $PWD/$1\"" build/compile_commands.json | grep -oE ' -(isystem |I|D[A-Z_]+ |std=)[^ ]*' | grep -v '"' | tr -d '\n')
  # shellcheck disable=SC2086  # The flags are separate words.
  key=$({ clang-tidy-19 --version; cat .clang-tidy tests/.clang-tidy; preprocess "$1" $flags; } | sed "s|$PWD||g" | sha256sum)
  [ ! -e "$passed/${key%% *}" ] || return 0
  # libstdc++ 12 calls a function of its own that it has deprecated, inside std::stable_sort.
  # A template's body is checked in the files that use it. Parsing all of the standard library's in each doubles the time.
  clang-tidy-19 -p build --quiet --extra-arg=-Wno-deprecated-declarations \
    --extra-arg=-fdelayed-template-parsing --extra-arg=-Wno-delayed-template-parsing-in-cxx20 "$1" 2> >(grep -v 'warnings\? generated' >&2)
  touch "$passed/${key%% *}"
}

if [ $# -eq 1 ]; then
  tidy_one "$1"
  exit
fi
list() { git ls-files -z --cached --others --exclude-standard -- "$@"; }
mkdir -p "$passed"
list '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
list '*.sh' .ci/run | xargs -0 shellcheck
list '*.cpp' | xargs -0 -n 1 -P "$(nproc)" tools/lint.sh
