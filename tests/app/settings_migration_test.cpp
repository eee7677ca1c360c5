#include "app/editor/model/settings_migration.hpp"

#include "app/editor/model/settings.hpp"
#include "app/editor/ui/layout.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::dock::Layout;
using app::dock::Node;
using app::editor::Settings;

Layout todays_standard() {
  return Layout(
      Node::row(0.2, Node::group({"outline", "things", "layers"}), Node::group({"viewport", "metrics"})));
}

TEST(SavedLayouts, OneThatTheUserNeverChangedBecomesTodaysStandard) {
  const Value browser = io::parse_json(io::read_file(source_path("tests/web/release2-storage.json")));
  const Value file = io::parse_json(browser.at("files").text_at("/home/user/.config/sandpit/settings.json"));
  const Value level = app::editor::workspaces_from_layouts(file).at("level");
  EXPECT_TRUE(Layout::from_value(level, todays_standard()).to_value().at("root") ==
              todays_standard().to_value().at("root"));
}

TEST(SavedLayouts, TheUsersOwnKeepsItsPlacesUnderTheNewNames) {
  Layout old(Node::column(0.7, Node::group({"viewport", "scenes"}),
                          Node::group({"tree", "stage", "layers", "metrics"})));
  old.make_floating("metrics", {{10, 20}, {300, 400}});
  old.close("layers");
  const TemporaryFolder folder;
  const Value file =
      Value::Object{{"format", "sandpit.settings"}, {"version", 1}, {"layout", old.to_value()}};
  Warnings warnings;
  const Settings migrated = Settings::load(folder.write("old.json", io::json_text(file)), warnings);
  const Settings saved_again = Settings::load(folder.write("new.json", migrated.text()), warnings);
  EXPECT_TRUE(warnings.empty());

  Layout expected(
      Node::column(0.7, Node::group({"viewport"}), Node::group({"outline", "things", "layers", "metrics"})));
  expected.make_floating("metrics", {{10, 20}, {300, 400}});
  expected.close("layers");
  EXPECT_EQ(
      io::json_line(Layout::from_value(saved_again.workspaces.at("level"), todays_standard()).to_value()),
      io::json_line(expected.to_value()));
}

}  // namespace
}  // namespace sandpit::test
