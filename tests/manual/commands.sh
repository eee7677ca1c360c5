# shellcheck shell=bash
# The commands that the manual's shell blocks may use. test_examples.py sources this file ahead of each block, and gives
# it $root, $failures and $probe. The block runs with no PATH, so a command that has no rule here fails the test.
# shellcheck disable=SC2154
set -eo pipefail
real_path=$PATH
# shellcheck disable=SC2123
PATH=/nowhere

real() { PATH=$real_path command "$@"; }

# Also in a file, because `set -e` overlooks a failure on the left of && or in the background.
fail() {
  echo "$*" >>"$failures"
  return 1
}
command_not_found_handle() { fail "tests/manual/commands.sh has no rule for the command $1"; }

# A line whose comment says "exits with N" is run through this.
exits_with() { expected_status=$1 "${@:2}"; }

checked() {
  local status=0
  real "$@" || status=$?
  [ "$status" = "${expected_status:-0}" ] || fail "exit status $status from: $*"
}

# Run as written.
for tool in cat cc cp head mkdir sed; do eval "$tool() { checked $tool \"\$@\"; }"; done

sandpit() {
  if [[ " $* " =~ \ --(host|join)[\ =] ]]; then
    fail "a test of the manual must not use the network, so show this in the text: sandpit $*"
  elif [ "${1:-}" = sweep ]; then
    short_sweep "$@"
  elif [[ ${1:-} == render && $* == *--results* && -f $2.short.json ]]; then
    checked "$root/build/sandpit" render "$2.short.json" "${@:3}"
  elif [[ ${1:-} == --@(help|version) ]] || real grep -qxF "## \`sandpit ${1:-}\`" "$root/docs/reference/commands.md"; then
    checked "$root/build/sandpit" "$@"
  else
    open_editor "$@"
  fi
}
build/sandpit() { sandpit "$@"; }

# A whole sweep takes minutes. This one has the same settings, with fewer seeds and ticks. A chart takes only the rows
# of its own experiment, so the shortened one is saved for it.
short_sweep() {
  local kept=() save=(--save "$2.short.json")
  [[ $* != *--save* ]] || save=()
  while [ $# -gt 0 ]; do
    if [[ $1 == --@(seeds|ticks) && $2 =~ ^[0-9]+$ ]]; then shift; else kept+=("$1"); fi
    shift
  done
  checked "$root/build/sandpit" "${kept[@]}" "${save[@]}" --seeds 2 --ticks 30
}

# The editor would wait for its user, so it is closed once it has opened its file. It must have nothing to ask about that.
open_editor() {
  local editor
  real rm -f "$probe"
  "$root/build/sandpit" "$@" --probe "$probe" &
  editor=$!
  until real grep -qs '"idle": \?true' "$probe"; do
    kill -0 "$editor" 2>/dev/null || fail "the editor has ended: sandpit $*" || return
    real sleep 0.05
  done
  [ $# -eq 0 ] || real grep -q '"dialog": \?""' "$probe" || fail "the editor shows a dialog: sandpit $*" || true
  kill -KILL "$editor"
  wait "$editor" 2>/dev/null || true
}

# The test has a display already.
xvfb-run() { [ "$1" = -a ] && "${@:2}"; }

# There is no cluster, so each task of a job runs here, one after another.
sbatch() {
  local array=1-1 task
  while [ "$1" != --wrap ]; do
    [[ $1 != --array=* ]] || array=${1#*=}
    shift
  done
  for ((task = ${array%-*}; task <= ${array#*-}; ++task)); do
    (export SLURM_ARRAY_TASK_ID=$task && eval "$2") >&2
  done
  echo 1
}

# These build for minutes. The script must be there, and what it would hand to its own build goes to this build.
is_script() { [ -x "$root/$1" ] || fail "there is no script $1"; }
runs_sandpit() { is_script "$1" && { [ $# -eq 1 ] || sandpit "${@:2}"; }; }
./run.sh() { is_script run.sh && sandpit "$@"; }
./test.sh() { is_script test.sh; }
tools/web.sh() { runs_sandpit tools/web.sh "$@"; }
tools/windows.sh() { runs_sandpit tools/windows.sh "$@"; }
tools/godot.sh() { is_script tools/godot.sh; }
tools/runtime.sh() {
  is_script tools/runtime.sh
  real mkdir build-runtime
  real ln -s "$root/bindings/c/include" build-runtime/include
  real ln -s "$root/build/libsandpit.so" build-runtime/libsandpit.a # The linker goes by a file's content.
  export LD_LIBRARY_PATH=$root/build
}

# These build or install. tools/check-package.sh and tools/check-python.sh do the same in folders of their own.
cmake() { [[ $1 == @(-B|--build|--install) ]] || fail "no rule for: cmake $*"; }
cpack() { [[ $1 == --config && -f $root/$2 ]] || fail "no rule for: cpack $*"; }
sudo() { [ "$1 $2" = "apt install" ] || fail "no rule for: sudo $*"; }
pip() { [ "$*" = "install ." ] || fail "no rule for: pip $*"; }
source() { [ "$*" = tools/packages.sh ] || fail "no rule for: source $*"; }
install_missing() { real grep -q '^install_missing()' "$root/tools/packages.sh"; }

# A server never ends, so only its options are parsed. tests/web serves the site with the same module.
python3() {
  [ "$1 $2" = "-m http.server" ] || fail "no rule for: python3 $*"
  checked python3 "$@" --help >/dev/null
}
