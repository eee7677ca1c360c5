#include "app/editor/model/control_names.hpp"

#include <filesystem>
#include <regex>

#include "sandpit/core/io/file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::editor::naming_controls;

TEST(ControlNames, NoMessageOfTheLibraryReachesTheEditorWithAnOptionInIt) {
  const std::regex continued_text(R"("\s*\n\s*")");
  const std::regex text_with_option(R"re("([^"\n]*[ (]--[a-z][^"\n]*)")re");
  int messages = 0;
  for (const char* folder : {"core", "scenes"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      if (file.path().extension() != ".cpp") continue;
      std::string source = io::read_file(file.path());
      if (source.find(" --") == std::string::npos) continue;
      source = std::regex_replace(source, continued_text, "");
      for (std::sregex_iterator found(source.begin(), source.end(), text_with_option), end; found != end;
           ++found) {
        EXPECT_EQ(naming_controls((*found)[1]).find("--"), std::string::npos) << file.path() << (*found)[1];
        ++messages;
      }
    }
  }
  EXPECT_GT(messages, 10);
}

TEST(ControlNames, TheUsersOwnTextStays) {
  EXPECT_EQ(naming_controls("Opened maps/town--level.tmx"), "Opened maps/town--level.tmx");
  EXPECT_EQ(naming_controls(R"(the layer "a \" --level" is empty; try --wall-layer)"),
            R"(the layer "a \" --level" is empty; try Wall layer (File > Open with options))");
}

}  // namespace
}  // namespace sandpit::test
