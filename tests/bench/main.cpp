#include <cstdio>
#include <stdexcept>

#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

bool quick = false;

struct Suite {
  std::string name;
  void (*run)();
};

void run(Names wanted) {
  // Trees first: on a heap that the others have fragmented, their peer is unfairly slow.
  const std::vector<Suite> suites{{"trees", trees},
                                  {"paths", paths},
                                  {"timeline", timeline},
                                  {"terrain", layers},
                                  {"tag", tag},
                                  {"hide-and-seek", hide_and_seek},
                                  {"crowds", crowds},
                                  {"avoidance", avoidance},
                                  {"traffic", traffic},
                                  {"playground", playground},
                                  {"lua-leaves", lua_leaves},
                                  {"grading", grading},
                                  {"game", game},
                                  {"monster-play", monster_play},
                                  {"sweeps", sweeps},
                                  {"crowd-patterns", crowd_patterns},
                                  {"labels", labels},
                                  {"navmesh", navmesh},
                                  {"mapf", mapf_plans},
                                  {"recordings", recordings},
                                  {"c-api", c_api},
                                  {"machines", machines},
                                  {"considerations", considerations},
                                  {"queries", queries},
                                  {"planners", planners},
                                  {"panels", panels}};
  quick = std::erase(wanted, "--quick") > 0;
  for (const std::string& name : wanted.empty() ? names_of(suites) : wanted)
    find_named("benchmark", name, suites)->run();
}

}  // namespace

bool is_quick() { return quick; }

void print_table(const std::string& title, const std::vector<Names>& rows) {
  std::vector<std::size_t> widths(rows[0].size(), 3);
  for (const Names& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = "\n" + title + "\n\n";
  for (const Names& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += "| " + row[i] + std::string(widths[i] + 1 - row[i].size(), ' ');
    text += "|\n";
    if (&row != rows.data()) continue;
    for (const std::size_t width : widths) text += "|" + std::string(width + 2, '-');
    text += "|\n";
  }
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void check(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("wrong result: " + what);
}

}  // namespace sandpit::bench

int main(int argc, char** argv) {
  try {
    sandpit::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
