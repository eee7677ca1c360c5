#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::test {

Process::Process(const Names& command, const Names& environment) {
  // GLFW prefers Wayland, and finds the user's desktop by these, or else by a socket in the runtime folder.
  // And a test run from a script may have inherited an ignored SIGINT.
  Names words{"env", "--default-signal=INT", "-uWAYLAND_DISPLAY", "-uWAYLAND_SOCKET", "-uXDG_SESSION_TYPE"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.push_back("XDG_RUNTIME_DIR=" + folder_ / "");
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, (folder_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (folder_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() { kill(SIGKILL); }

void Process::reap(int flags) {
  int status = 0;
  if (code_ < 0 && waitpid(id_, &status, flags) == id_)
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::is_running() {
  reap(WNOHANG);
  return code_ < 0;
}

int Process::wait() {
  reap(0);
  return code_;
}

void Process::kill(int signal) {
  if (is_running()) ::kill(id_, signal);
  wait();
}

std::string Process::out() const { return io::read_file(folder_ / "out"); }
std::string Process::err() const { return io::read_file(folder_ / "err"); }

Value Outcome::json() const {
  EXPECT_LE(code, 1) << err;
  return io::parse_json(out);
}

Names sandpit_command(Names arguments) {
  arguments.insert(arguments.begin(), SANDPIT_PROGRAM);
  return arguments;
}

Outcome sandpit(const Names& arguments) {
  Process process(sandpit_command(arguments), {"-uDISPLAY"});
  const int code = process.wait();
  return {code, process.out(), process.err()};
}

bool eventually(const std::function<bool()>& condition) {
  for (const Stopwatch watch; watch.seconds() < 60; usleep(5000)) {
    if (condition()) return true;
  }
  return false;
}

}  // namespace sandpit::test
