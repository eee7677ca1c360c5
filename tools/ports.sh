# shellcheck shell=bash
# What the builds that need sources share: those for the browser, Windows, the C API and Godot, and every build of Box2D. Source this file.

# Toolchains and the dependencies' sources are kept here, between builds and checkouts.
ports_folder=${SANDPIT_PORTS:-${XDG_CACHE_HOME:-$HOME/.cache}/sandpit-ports}

# shellcheck disable=SC2034  # Each script uses the lists that it needs.
{
  # Debian 12's source packages, at the versions that the Linux build links; cgif and ENet are Debian 13's.
  # Of GLib, only win-iconv is built.
  box2d_source=box2d=2.4.1-3
  runtime_sources=(libspng=0.7.3-3 highway=1.0.3-3+deb12u1 libzstd=1.5.4+dfsg2-5 lua5.4=5.4.4-3+deb12u1 pugixml=1.13-0.2
    yaml-cpp=0.7.0+dfsg-8 zlib=1:1.2.13.dfsg-1)
  port_sources=("${runtime_sources[@]}" cgif=0.5.0-1 imgui=1.86+ds-1 simdjson=3.0.1-1 sqlite3=3.40.1-2+deb12u2)
  godot=${SANDPIT_GODOT:-$ports_folder/godot/bin/godot}
  godot_template=$ports_folder/godot/root/usr/bin/godot-template-release
  godot_loader=$ports_folder/godot/root/usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2
  godot_libraries=${godot_loader%/*}:${godot_loader%/*}/pulseaudio:/usr/lib/x86_64-linux-gnu
  windows_sources=(enet=1.3.18+ds-1 glfw3=3.3.8-1 glib2.0=2.74.6-2+deb12u9 googletest=1.12.1-0.2)
}

# private_apt FOLDER KIND SUITE...: sets apt_options, with which apt reads the suites from the system's own mirror, and with its
# keyring. It needs no root, and leaves the system's own lists alone. KIND is deb or deb-src.
private_apt() {
  local apt=$1 kind=$2 mirror suite
  shift 2
  mkdir -p "$apt"/{lists/partial,cache/archives/partial,empty}
  # shellcheck disable=SC2016  # apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' 'Component: main' | sed -n 1p)
  mirror=${mirror:-https://deb.debian.org/debian} # On Ubuntu or a later Debian, which need debian-archive-keyring.
  for suite in "$@"; do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$apt/sources.list"
  apt_options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/empty"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${apt_options[@]}" update >&2
}

# fetch_sources NAME=VERSION...: unpacks each as sources/NAME.
fetch_sources() {
  local package missing=() apt=$ports_folder/apt apt_options
  for package in "$@"; do
    grep -qsxF "$package" "$ports_folder/sources/${package%%=*}.version" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Fetching sources: ${missing[*]}" >&2
  mkdir -p "$ports_folder/sources"
  private_apt "$apt" deb-src bookworm trixie
  for package in "${missing[@]}"; do
    rm -rf "$apt/download" "$ports_folder/sources/${package%%=*}"
    mkdir "$apt/download"
    (cd "$apt/download" && apt-get "${apt_options[@]}" source --download-only --only-source "$package" >/dev/null)
    # apt has checked it against the signed index.
    dpkg-source --no-check -x "$apt"/download/*.dsc "$ports_folder/sources/${package%%=*}" >/dev/null
    echo "$package" >"$ports_folder/sources/${package%%=*}.version"
  done
}

# Debian 12 has no Godot 4, so it is unpacked from sid with the libraries that it needs, and started through sid's own loader.
fetch_godot() {
  local folder=$ports_folder/godot apt_options package
  [ ! -x "$folder/bin/godot" ] || return 0
  echo "Fetching Godot 4" >&2
  private_apt "$folder/apt" deb sid
  : >"$folder/apt/status"
  apt-get "${apt_options[@]}" -o "Dir::State::Status=$folder/apt/status" -y --download-only --no-install-recommends \
    install godot godot-template-release >&2
  for package in "$folder"/apt/cache/archives/*.deb; do
    # The system's own Mesa draws.
    case ${package##*/} in libllvm* | mesa-* | libgl1-mesa* | libglx-mesa* | libz3*) ;; *) dpkg-deb -x "$package" "$folder/root" ;; esac
  done
  rm -r "$folder/apt"
  mkdir -p "$folder/bin"
  # The system's libraries come last, for its OpenGL.
  printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$godot_loader" "$godot_libraries" "$folder/root/usr/bin/godot" >"$folder/bin/godot"
  chmod +x "$folder/bin/godot"
}

# Prints the path of gdextension_interface.h, which Godot itself writes. SANDPIT_GODOT names another Godot than Debian's.
godot_header() {
  local folder=$ports_folder/godot/include
  [ -n "${SANDPIT_GODOT:-}" ] || fetch_godot
  mkdir -p "$folder"
  [ -e "$folder/gdextension_interface.h" ] || (cd "$folder" && "$godot" --headless --dump-gdextension-interface >/dev/null)
  echo "$folder/gdextension_interface.h"
}

# new_godot_project FOLDER SOURCE...: a project of those folders' files and the add-on that is built in $root, imported.
new_godot_project() {
  local folder=$1 source
  rm -rf "$folder"
  mkdir -p "$folder/.godot"
  for source in "${@:2}"; do cp -r "$source/." "$folder"; done
  cp -r "${root:?}/build-runtime/godot/addons" "$folder"
  # Without this, a first import with no window aborts as it ends.
  echo res://addons/sandpit/sandpit.gdextension >"$folder/.godot/extension_list.cfg"
  "$godot" --headless --path "$folder" --import >"$folder/.godot/import.log" 2>&1
}

# install_from_conda_forge NAME=VERSION...: each gets a folder of its name.
install_from_conda_forge() {
  local package
  for package in "$@"; do
    [ ! -e "$ports_folder/${package%=*}/conda-meta/history" ] || continue
    command -v micromamba >/dev/null || { echo "This needs micromamba, to get ${package%=*} from conda-forge." >&2; return 2; }
    micromamba create -y -q -p "$ports_folder/${package%=*}" -c conda-forge "$package" >&2
  done
}

# Debian 12's is too old for C++20's library. The Binaryen that comes with conda-forge's fails optimised links.
install_emscripten() { install_from_conda_forge emscripten=4.0.9 binaryen=121; }

# Call it in a subshell: its PATH has a linker that is not the system's.
use_emscripten() {
  export PATH=$ports_folder/emscripten/bin:$PATH EM_BINARYEN_ROOT=$ports_folder/binaryen
  export EMSCRIPTEN_ROOT=$ports_folder/emscripten/lib/emscripten-4.0.9
}

# A Windows of its own, which asks for no download, and adds nothing to the user's menus.
use_wine() {
  export WINEPREFIX=$ports_folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=' LC_ALL=C.UTF-8
  [ -e "$WINEPREFIX/system.reg" ] || DISPLAY='' wine wineboot --init >/dev/null 2>&1
}

print_licences() {
  local file
  for file in "$(dirname "${BASH_SOURCE[0]}")/../LICENSE" "$@" /usr/share/common-licenses/Apache-2.0; do
    cat "$file"
    printf '\n%s\n\n' ----------
  done
}

# Of all that is built into the program.
write_licences() {
  print_licences "$ports_folder"/sources/*/debian/copyright \
    /usr/share/doc/{fonts-{inter,font-awesome,dejavu-core},lib{cli11,fast-float,fmt,spdlog,stb,utfcpp,xxhash}-dev,nlohmann-json3-dev}/copyright
}

# Of all that is built into the C API.
write_runtime_licences() {
  local source files=()
  for source in "${runtime_sources[@]}"; do files+=("$ports_folder/sources/${source%%=*}/debian/copyright"); done
  print_licences "${files[@]}" /usr/share/doc/{lib{utfcpp,xxhash}-dev,nlohmann-json3-dev}/copyright
}
