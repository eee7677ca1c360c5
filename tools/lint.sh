#!/usr/bin/env bash
# Checks the format of all code, then runs clang-tidy and shellcheck on it.
# A file that passed is skipped until it, a header that it includes, its flags or the checks change.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "$0")")")"
passed=${XDG_CACHE_HOME:-$HOME/.cache}/sandpit-lint

# With its comments, for the NOLINTs, unless macros that build #include lines trip over them, as Boost's do.
preprocess() { clang++-19 "$@" -E -P -CC 2>/dev/null || clang++-19 "$@" -E -P; }

# Prints the key, settings and name of a file, unless it has passed.
print_if_due() {
  local command flags key
  command=$(grep -F -m 1 -- "-c $PWD/$1\"" build-lint/compile_commands.json)
  flags=$(grep -oE ' -(isystem |I|D[A-Z_]+ |std=)[^ ]*' <<<"$command" | grep -v '"' | tr -d '\n')
  # shellcheck disable=SC2086  # The flags are separate words.
  key=$({ clang-tidy-19 --version; cat .clang-tidy tests/.clang-tidy; preprocess "$1" $flags; } | sed "s|$PWD||g" | sha256sum)
  [ -e "$passed/${key%% *}" ] || printf '%s\t%s\t%s\n' "${key%% *}" "${1%%/*} $(cksum <<<"${command%% -o *}")" "$1"
}

# tidy KEY:FILE...: as one translation unit, because nearly all the time goes into the headers that they share.
tidy() {
  local entry report others=()
  for entry in "${@:2}"; do others+=("--extra-arg=-include$PWD/${entry#*:}"); done
  [ $# -eq 1 ] || others+=(--checks=-bugprone-suspicious-include)  # Which those would set off.
  # libstdc++ 12 calls a function of its own that it has deprecated, inside std::stable_sort. And a template's body is
  # parsed only in the files that use it.
  if report=$(clang-tidy-19 -p build-lint --quiet --header-filter='/(core|scenes|app|python|bindings|tests)/.*\.[ch]pp$' "${others[@]}" \
    --extra-arg=-Wno-{deprecated-declarations,delayed-template-parsing-in-cxx20} --extra-arg=-fdelayed-template-parsing "${1#*:}" 2>&1); then
    for entry in "$@"; do touch "$passed/${entry%%:*}"; done
  elif [ $# -gt 1 ] && grep -q '\[clang-diagnostic-' <<<"$report"; then
    local half=$(($# / 2)) status=0
    tidy "${@:1:half}" || status=1
    tidy "${@:half+1}" || status=1
    return "$status"
  else
    echo "$report"
    return 1
  fi
}

if [ $# -gt 0 ]; then
  "$@"
  exit
fi
list() { git ls-files -z --cached --others --exclude-standard -- "$@"; }
mkdir -p "$passed"
# Never built: it only says how each file would be compiled alone.
cmake -S . -B build-lint -G Ninja -DSANDPIT_UNITY=OFF -DSANDPIT_TESTS=ON -DSANDPIT_BENCHMARKS=ON -DSANDPIT_PYTHON=ON \
  -DPython_EXECUTABLE="$(tools/python.sh -c 'import sys; print(sys.executable)')" >/dev/null
list '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
clang-tidy-19 -p build-lint --quiet --header-filter='sandpit(_record)?\.h' examples/recording/museum.c examples/c/*.c
list '*.sh' .ci/run | xargs -0 shellcheck
# Code for other systems needs their headers; their own builds treat warnings as errors. tools/check-godot.sh has Godot's.
list '*.cpp' ':!*/browser/*' ':!*/windows/*' ':!bindings/godot/*' | xargs -0 -n 1 -P "$(nproc)" tools/lint.sh print_if_due | sort -k 5 | awk -f tools/lint-groups.awk |
  xargs -r -L 1 -P "$(nproc)" tools/lint.sh tidy
