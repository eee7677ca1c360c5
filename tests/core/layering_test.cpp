#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

bool starts_with_any(std::string_view text, const Names& prefixes) {
  return std::ranges::any_of(prefixes,
                             [text](const std::string& prefix) { return text.starts_with(prefix); });
}

/// Both are paths from the top of the project, or as written between < >.
bool may_include(const std::string& file, const std::string& header) {
  if (file.starts_with("app/")) return !header.starts_with("scenes/") || file == "app/program.cpp";
  if (starts_with_any(header, {"app/", "imgui", "backends/", "GLFW/", "glad/", "GL/", "AL/", "enet/",
                               "sys/socket", "netinet/"}))
    return false;
  if (file.starts_with("scenes/")) {
    const auto parts = split(header, '/');
    return parts[0] != "scenes" || parts.size() == 2 || file == "scenes/scenes.cpp" ||
           split(file, '/')[1] == parts[1];
  }
  if (header.starts_with("scenes/")) return false;
  if (header.starts_with("core/lab/")) return file.starts_with("core/lab/");
  return starts_with_any(file, {"core/sim/", "core/lab/"}) ||
         !(header.starts_with("core/sim/") ||
           (header.starts_with("core/io/") && !file.starts_with("core/io/")));
}

TEST(Layering, TheRuleRejectsWrongIncludes) {
  EXPECT_FALSE(may_include("core/path/a.cpp", "core/sim/world.hpp"));
  EXPECT_FALSE(may_include("scenes/astar/a.cpp", "imgui.h"));
  EXPECT_FALSE(may_include("scenes/astar/a.cpp", "scenes/swarm/swarm.hpp"));
}

TEST(Layering, IncludesPointOneWay) {
  int includes = 0;
  for (const char* top : {"core", "scenes", "app"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(top))) {
      if (!entry.is_regular_file()) continue;
      const std::string file = entry.path().string().substr(source_path("").size());
      const std::string text = io::read_file(entry.path());
      for (const std::string_view line : split(text, '\n')) {
        if (!line.starts_with("#include ")) continue;
        ++includes;
        std::string header(line.substr(10, line.find_first_of("\">", 10) - 10));
        if (header.starts_with("sandpit/")) header.erase(0, header.find('/') + 1);
        EXPECT_TRUE(may_include(file, header)) << file << " includes " << header;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace sandpit::test
