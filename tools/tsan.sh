#!/usr/bin/env bash
# Runs the tests of the editor's model, of the sweeps, of shared path tables, of recordings and of the C API under ThreadSanitizer.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

CC=clang-19 CXX=clang++-19 configure "$root" "$root/build-tsan" CMAKE_BUILD_TYPE=None CMAKE_CXX_FLAGS="-O1 -gline-tables-only" \
  SANDPIT_EDITOR=OFF SANDPIT_TESTS=ON SANDPIT_SANITIZE=thread
build "$root/build-tsan" sandpit_app_tests
build "$root/build-tsan" sandpit_lab_tests
build "$root/build-tsan" sandpit_navigation_tests
build "$root/build-tsan" sandpit_record_tests
build "$root/build-tsan" sandpit_c_api_tests
export TSAN_OPTIONS=halt_on_error=1
"$root/build-tsan/sandpit_app_tests" --gtest_brief=1 \
  --gtest_filter='Session.*:Engine.*:Mailbox.*:SweepJob.*:ModelTest.*:TimeTravel.*:Scoreboard.*:Outputs.*'
"$root/build-tsan/sandpit_lab_tests" --gtest_brief=1
"$root/build-tsan/sandpit_navigation_tests" --gtest_brief=1 --gtest_filter='Threads.*'
"$root/build-tsan/sandpit_record_tests" --gtest_brief=1 --gtest_filter='*Thread*'
"$root/build-tsan/sandpit_c_api_tests" --gtest_brief=1 --gtest_filter='*Thread*'
