#include <filesystem>
#include <map>
#include <regex>
#include <set>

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
  const bool is_the_systems = starts_with_any(header, {"unistd.h", "fcntl.h", "sys/", "spawn.h", "dlfcn.h",
                                                       "pthread.h", "csignal", "signal.h", "windows.h"});
  // The writer goes into games, where it has to stand alone.
  if (is_the_systems)
    return starts_with_any(file, {"core/platform/", "app/audio/windows/", "core/record/sandpit_record.h"});
  if (file.starts_with("app/editor/model/") && starts_with_any(header, {"imgui", "GLFW/", "glad/"}))
    return false;
  if (file.starts_with("app/")) return !header.starts_with("scenes/") || file == "app/program.cpp";
  if (starts_with_any(header,
                      {"app/", "imgui", "backends/", "GLFW/", "glad/", "GL/", "AL/", "enet/", "netinet/"}))
    return false;
  if (file.starts_with("python/")) return !header.starts_with("scenes/") || header == "scenes/scenes.hpp";
  if (file.starts_with("bindings/"))
    return !starts_with_any(header, {"python/", "scenes/"}) ||
           starts_with_any(header, {"scenes/playground/", "scenes/builtin.hpp"});
  if (starts_with_any(header, {"python/", "bindings/"})) return false;
  if (header.starts_with("core/embed/")) return file.starts_with("core/embed/");
  if (file.starts_with("scenes/")) {
    const auto parts = split(header, '/');
    return parts[0] != "scenes" || parts.size() == 2 || file == "scenes/scenes.cpp" ||
           split(file, '/')[1] == parts[1];
  }
  if (header.starts_with("scenes/")) return false;
  if (header.starts_with("core/lab/")) return file.starts_with("core/lab/");
  if (header.starts_with("core/record/")) return file.starts_with("core/record/");
  // The algorithms go into games, and know nothing of worlds or files.
  const Names beyond_algorithms{"core/io/",   "core/draw/",   "core/learn/",  "core/sim/",
                                "core/edit/", "core/files/",  "core/script/", "core/runtime/",
                                "core/lab/",  "core/record/", "core/embed/"};
  return starts_with_any(file, beyond_algorithms) || !starts_with_any(header, beyond_algorithms);
}

using Includes = std::vector<std::pair<std::string, std::string>>;

void read_includes(const std::string& file, Includes& includes) {
  const std::string text = io::read_file(source_path(file));
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with("#include ")) continue;
    std::string header(line.substr(10, line.find_first_of("\">", 10) - 10));
    if (header.starts_with("sandpit/")) header.erase(0, header.find('/') + 1);
    includes.emplace_back(file, header);
  }
}

Includes all_includes() {
  Includes includes;
  for (const char* top : {"core", "scenes", "app", "python/native", "bindings/c"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(top))) {
      if (entry.is_regular_file())
        read_includes(entry.path().generic_string().substr(source_path("").size()), includes);
    }
  }
  return includes;
}

bool is_ours(const std::string& header) { return starts_with_any(header, {"core/", "scenes/", "app/"}); }

/// A detail folder, or one for some systems only, is a part of the one that holds it.
std::string folder_of(const std::string& file) {
  std::size_t end = file.rfind('/');
  for (const char* inner : {"/detail/", "/browser/", "/desktop/", "/posix/", "/unix/", "/windows/"})
    end = std::min(end, file.find(inner));
  return file.substr(0, end);
}

Names folders_in_cycles(const Includes& includes) {
  std::map<std::string, std::set<std::string>> reaches;
  for (const auto& [file, header] : includes) {
    if (is_ours(header) && folder_of(file) != folder_of(header))
      reaches[folder_of(file)].insert(folder_of(header));
  }
  for (const auto& [through, beyond] : reaches) {
    for (auto& [folder, reached] : reaches) {
      if (folder != through && reached.contains(through)) reached.insert(beyond.begin(), beyond.end());
    }
  }
  Names cyclic;
  for (const auto& [folder, reached] : reaches) {
    if (reached.contains(folder)) cyclic.push_back(folder);
  }
  return cyclic;
}

TEST(Layering, TheRuleRejectsWrongIncludes) {
  EXPECT_FALSE(may_include("core/path/a.cpp", "core/sim/world.hpp"));
  EXPECT_FALSE(may_include("scenes/astar/a.cpp", "imgui.h"));
  EXPECT_FALSE(may_include("scenes/astar/a.cpp", "scenes/swarm/swarm.hpp"));
  EXPECT_FALSE(may_include("core/runtime/a.cpp", "scenes/playground/playground.hpp"));
  EXPECT_FALSE(may_include("app/cli/a.cpp", "unistd.h"));
}

TEST(Layering, IncludesPointOneWay) {
  EXPECT_GT(all_includes().size(), 100U);
  for (const auto& [file, header] : all_includes())
    EXPECT_TRUE(may_include(file, header)) << file << " includes " << header;
}

TEST(Layering, ACycleIsSeenHoweverLong) {
  const Includes ring{{"core/a/x.hpp", "core/b/x.hpp"},
                      {"core/b/y.cpp", "core/c/x.hpp"},
                      {"core/c/detail/x.cpp", "core/a/z.hpp"}};
  EXPECT_EQ(folders_in_cycles(ring), (Names{"core/a", "core/b", "core/c"}));
  EXPECT_EQ(folders_in_cycles({ring[0], ring[1]}), Names());
  EXPECT_EQ(folders_in_cycles({{"app/editor/a.cpp", "app/editor/panels/a.hpp"},
                               {"app/editor/panels/a.hpp", "app/editor/b.hpp"}})
                .size(),
            2U);
}

TEST(Layering, NoFoldersFormACycle) {
  Includes includes = all_includes();
  // The list of the scenes is the one file that stands above them.
  std::erase_if(includes, [](const auto& include) { return include.first == "scenes/scenes.cpp"; });
  EXPECT_EQ(folders_in_cycles(includes), Names());
}

/// The declarations of functions in a header that no comment stands above. It relies on clang-format's
/// layout, and leaves out what is private, overrides, and the hooks that every struct has.
Names undocumented_functions(const std::string& text) {
  static const std::regex function(R"(^ {0,2}([A-Za-z_][^=(]*\w\(|[^/ ][^/]*\boperator\b))");
  static const std::regex exempt(
      R"(^ *(return|if|for|using|requires|static_assert|inline const |static constexpr|std::function)|)"
      R"(= (default|delete)|&&\) noexcept;|override|void (fields|declare)\(|enum_names|_\(|///<)");
  const std::vector<std::string_view> lines = split(text, '\n');
  Names found;
  bool is_private = false;
  bool is_in_type = false;
  bool has_comment = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line(lines[i]);
    const std::string_view words = trim(lines[i]);
    if (starts_with_any(line, {"class ", "struct "})) is_in_type = line.ends_with('{');
    if (line == "};") is_in_type = false;
    if (line.starts_with("class ") || words == "private:" || words == "protected:" ||
        line == "namespace detail {")
      is_private = line.ends_with('{') || line.ends_with(':');
    if (words == "public:" || line == "};" || line == "}  // namespace detail") is_private = false;
    const bool is_declaration = (is_in_type || !line.starts_with(' ')) && std::regex_search(line, function);
    const bool overrides = line.ends_with(',') && lines[i + 1].ends_with("override {");
    if (is_declaration && !is_private && !has_comment && !overrides && !std::regex_search(line, exempt))
      found.push_back(line);
    if (!words.starts_with("template") && !words.starts_with("requires"))
      has_comment = words.starts_with("///") || words.ends_with("*/");
  }
  return found;
}

TEST(Layering, AFunctionWithNoCommentIsSeen) {
  EXPECT_EQ(
      undocumented_functions("/// One.\nint one();\nint two();\nclass A {\n private:\n  int three();\n};"),
      Names{"int two();"});
}

TEST(Layering, ThePublicHeadersAreFewAndDocumented) {
  const std::string listed = io::read_file(source_path("packaging/public-headers.txt"));
  const std::vector<std::string_view> public_headers = split_blanks(listed);
  EXPECT_LE(public_headers.size(), 30U);
  for (const std::string_view header : public_headers)
    EXPECT_EQ(undocumented_functions(io::read_file(source_path(std::string(header)))), Names()) << header;
}

}  // namespace
}  // namespace sandpit::test
