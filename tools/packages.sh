# shellcheck shell=bash
# The Debian 12 packages that each job needs, and the helpers that the scripts share. Source this file.

# shellcheck disable=SC2034  # Each script uses the lists that it needs.
{
  core_packages=(g++ cmake ninja-build ccache pkgconf nlohmann-json3-dev libspdlog-dev libcli11-dev libxxhash-dev libutfcpp-dev
    dpkg-dev libspng-dev libtbb-dev libhwy-dev libenet-dev libpugixml-dev libyaml-cpp-dev zlib1g-dev libzstd-dev libstb-dev liblua5.4-dev
    libsimdjson-dev libsqlite3-dev libboost-dev)
  manual_packages=(python3-markdown-it python3-pygments)
  editor_packages=(libimgui-dev libcgif-dev libglfw3-dev python3-glad libgl1-mesa-dri libglx-mesa0 libgl1
    libopenal-dev fonts-inter fonts-font-awesome fonts-dejavu-core "${manual_packages[@]}")
  test_packages=(libgtest-dev lua5.4 xvfb xdotool python3-jsonschema parallel mono-mcs mono-runtime)
  bench_packages=(libboost-graph-dev libtcod-dev libnanoflann-dev librecast-dev xvfb xauth)
  lint_packages=(clang-format-19 clang-tidy-19 clang-19 libclang-rt-19-dev shellcheck git)
  release_packages=(dpkg-dev file desktop-file-utils xauth)
  runtime_packages=(g++ cmake ninja-build ccache dpkg-dev nlohmann-json3-dev libxxhash-dev libutfcpp-dev libstb-dev libboost-dev)
  port_packages=(dpkg-dev make tcl libfast-float-dev fonts-inter fonts-font-awesome fonts-dejavu-core)
  browser_packages=(chromium chromium-driver firefox-esr python3-selenium python3-pytest xvfb xauth)
  windows_packages=(g++-mingw-w64-x86-64-posix python3-glad wine wine64 zip)
}

# Installs those of its arguments that are missing, saying which.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. You need the equivalents of: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2; return 2; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure SOURCE BUILD [NAME=VALUE...]: runs CMake, unless the folder already has those settings.
configure() {
  local source=$1 folder=$2 setting generator=(-G Ninja) current=true
  shift 2
  [ -f "$folder/build.ninja" ] || [ -f "$folder/Makefile" ] || current=false
  [ ! -f "$folder/CMakeCache.txt" ] || generator=()
  for setting in "$@"; do
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" || current=false
  done
  $current || cmake -S "$source" -B "$folder" "${generator[@]}" "${@/#/-D}" >&2
}

# configure_sanitized SOURCE: the build with clang, ASan, UBSan and the fuzz targets. The lint compiles the window's code with clang.
configure_sanitized() {
  CC=clang-19 CXX=clang++-19 configure "$1" "$1/build-sanitized" CMAKE_BUILD_TYPE=None CMAKE_CXX_FLAGS="-O1 -gline-tables-only" \
    SANDPIT_EDITOR=OFF SANDPIT_TESTS=ON SANDPIT_FUZZ=ON SANDPIT_SANITIZE=address,undefined
}

# Keeps a program on the X display that it is given. GLFW would otherwise prefer the user's Wayland desktop.
hide_wayland() {
  unset WAYLAND_DISPLAY WAYLAND_SOCKET
  export XDG_SESSION_TYPE=x11
}

# build FOLDER [TARGET]: quiet when there is nothing to do.
build() {
  cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}" | sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
}
