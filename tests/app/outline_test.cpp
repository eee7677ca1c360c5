#include "app/editor/model/tree_navigation.hpp"
#include "tests/app/model_fixture.hpp"

namespace sandpit::test {
namespace {

class Outline : public ModelTest {
 protected:
  void SetUp() override {
    ModelTest::SetUp();
    open(home.write("tree.json",
                    R"({"format": "sandpit.tree", "version": 1, "root": {"type": "Sequence", "children": [
      {"type": "Mock", "name": "a"},
      {"type": "Fallback", "name": "b", "children": [{"type": "Mock", "name": "c"}, {"type": "Mock", "name": "d"}]},
      {"type": "Mock", "name": "e"}]}})"));
  }
  TreeEditing& editing() { return work().trees; }
  /// Each row's name after a dot for each level, with a star if it is selected.
  std::string rows() {
    Names all;
    for (const TreeRow& row : editing().rows()->rows)
      all.push_back(cat(std::string(row.depth(), '.'), row.node->name,
                        std::ranges::count(editing().selection, row.address) > 0 ? "*" : ""));
    return join(all, " ");
  }
  void shift(Shift way) {
    act([&] { shift_selection(editing(), way); });
  }
};

TEST_F(Outline, KeysWalkTheRowsAndASearchUnfolds) {
  reveal(editing(), {0});
  select_row(editing(), 2, false);
  select_row(editing(), 1, true);
  EXPECT_EQ(rows(), " .a .b ..c* ..d* .e");
  select_parent(editing());
  toggle_fold(editing(), {1});
  EXPECT_EQ(rows(), " .a .b* .e");
  select_row(editing(), 100, false);
  EXPECT_EQ(rows(), " .a .b .e*");
  EXPECT_TRUE(find_next(editing(), "d"));
  EXPECT_EQ(rows(), " .a .b ..c ..d* .e");
  EXPECT_FALSE(find_next(editing(), "nowhere"));
}

TEST_F(Outline, KeysMoveANodeEveryWayAndUndoTakesItBack) {
  reveal(editing(), {2});
  shift(Shift::into_previous);
  EXPECT_EQ(rows(), " .a .b ..c ..d ..e*");
  shift(Shift::up);
  EXPECT_EQ(rows(), " .a .b ..c ..e* ..d");
  shift(Shift::into_previous);
  EXPECT_EQ(rows(), " .a .b ..c ..e* ..d") << "a leaf takes no children";
  shift(Shift::out_of_parent);
  shift(Shift::down);
  EXPECT_EQ(rows(), " .a .b ..c ..d .e*");
  act([&] { work().session.post(&Engine::undo); });
  EXPECT_EQ(editing().root().children.at(1).children.at(1).name, "e");
}

TEST(TreeRows, ParametersHaveNamesAndASwitchsChildrenTheirCases) {
  EXPECT_EQ(details_of({"Chase", "", {{"within", 6}}}), "within 6");
  EXPECT_EQ(details_of({"Say", "", {{"text", "Lost them, sir."}}}), R"(text "Lost them, sir.")");
  EXPECT_EQ(details_of({"GoTo", "", {{"to", "{goal}"}}}), "to {goal}");
  const bt::Node choice{"Switch2",
                        "",
                        {{"variable", "{role}"}, {"case_1", "flank"}, {"case_2", 2}},
                        {{"Idle"}, {"Idle"}, {"Idle"}}};
  Names roles;
  for (const TreeRow& row : TreeRows::of(std::make_shared<bt::Source>(bt::Source{choice}), "", nullptr).rows)
    roles.push_back(row.role);
  EXPECT_EQ(roles, (Names{"", "= flank", "= 2", "otherwise"}));
}

}  // namespace
}  // namespace sandpit::test
