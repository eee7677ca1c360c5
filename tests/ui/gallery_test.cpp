#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, OnlyAFirstStartShowsTheGalleryAndEachCardOpensItsScene) {
  keeps_gallery = true;
  start();
  Names unseen = catalog().scene_names();
  const Value places = state("places");
  for (const auto& [name, edges] : places.as_object()) {
    if (!name.starts_with("card:") || name == "card:Your files") continue;
    if (!shows(name)) {
      click("menu:File");
      click("item:Gallery…");
    }
    click(name);
    EXPECT_EQ(state("dialog").as_text(), "") << name;
    std::erase(unseen, state("scene").as_text());
  }
  EXPECT_EQ(unseen, Names());
  EXPECT_EQ(editor().err().find("error"), std::string::npos) << editor().err();
  quit();
  start();
  EXPECT_EQ(state("dialog").as_text(), "");
}

}  // namespace
}  // namespace sandpit::test
