#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

std::string case_text(const char* name) {
  return io::read_file(source_path(cat("tests/cases/trees/", name)));
}

/// Through our JSON, as a tree in a saved scene has been.
bt::Source source_through_json(const std::string& xml) {
  Warnings ignored;
  return io::parse_tree(io::tree_text(io::parse_tree(xml, ignored)), ignored);
}

std::string exported(const bt::Source& source, int version = 0) {
  Warnings ignored;
  return io::btcpp_text(source, version, ignored);
}

std::string with_replaced(std::string text, const std::string& old, const std::string& fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
  return text;
}

/// A null value removes the parameter.
bt::Source with_param(bt::Source source, const std::string& label, const char* name, const Value& value) {
  bt::change_each_node(source, [&](bt::Node& node, const std::string& /*path*/) {
    if (node.label() != label) return;
    Value params = node.params;
    params.set(name, value);
    if (value.is_null()) params.erase(name);
    node.params = params.as_object();
  });
  return source;
}

TEST(BtcppLayout, AFileComesBackLetterForLetter) {
  for (const char* name : {"hand-written.xml", "hand-written-v3.xml", "double-quotes.xml", "slow-rate.xml",
                           "v3-check.xml", "switch-space.xml", "round-robin-v3.xml", "number-spellings.xml",
                           "no-format.xml", "model-default.xml"}) {
    const std::string text = case_text(name);
    for (const std::string& saved : {text, with_replaced(text, "\n", "\r\n"), with_replaced(text, "  ", "\t"),
                                     with_replaced(text, "\n", " \n\n"), with_replaced(text, "\n", "")})
      EXPECT_EQ(exported(source_through_json(saved)), saved) << name;
  }
}

TEST(BtcppLayout, AnEditChangesOnlyItsOwnAttribute) {
  struct Edit {
    const char* label;
    const char* param;
    Value value;
    const char* old;
    const char* fresh;
  };
  const std::string text = case_text("hand-written.xml");
  const bt::Source source = source_through_json(text);
  const TemporaryFolder folder;
  const io::ReadOptions in_place{.path = folder.write("tree.xml", text)};
  for (const Edit& edit :
       std::vector<Edit>{{"slowly", "hz", 2.5, R"(hz="1.0")", R"(hz="2.5")"},
                         {"slowly", "hz", {}, R"( hz="1.0")", ""},
                         {"charge", "volts", "12.5", "12.50", "12.5"},
                         {"charge", "amps", "<2", R"("true"></Action>)", R"("true" amps="&lt;2"></Action>)"},
                         {"SetBlackboard", "value", 1.5, "1.50", "1.5"},
                         {"RunOnce", "then_skip", true, R"(skip="0")", R"(skip="true")"},
                         {"Parallel", "failure_count", 2, R"(count="")", R"(count="2")"},
                         {"Script", "code", R"(a := "'")",
                          "mode := \"dock\";\n                          n := 3", R"(a := "&apos;")"}}) {
    const bt::Source edited = with_param(source, edit.label, edit.param, edit.value);
    const std::string expected = with_replaced(text, edit.old, edit.fresh);
    ASSERT_NE(expected, text);
    EXPECT_EQ(exported(edited), expected);
    Warnings ignored;
    EXPECT_EQ(io::btcpp_texts_in_place(edited, source, in_place, ignored).at(0).text, expected);
  }
}

TEST(BtcppLayout, StrayTextDoesNotKeepAnEditFromBeingSaved) {
  const std::string text =
      "<root>oops\r<BehaviorTree "
      "ID='M'>x<A\rb='1'/></BehaviorTree><TreeNodesModel>todo</TreeNodesModel></root>";
  const bt::Source source = source_through_json(text);
  bt::Source edited = with_param(source, "A", "b", "2");
  edited.models.push_back({"A"});
  const TemporaryFolder folder;
  Warnings ignored;
  const bt::Source saved = source_through_json(
      io::btcpp_texts_in_place(edited, source, {.path = folder.write("tree.xml", text)}, ignored).at(0).text);
  EXPECT_EQ(saved.root.params, edited.root.params);
  EXPECT_EQ(saved.models, edited.models);
}

TEST(BtcppLayout, ANewNodeIsIndentedLikeItsNeighbours) {
  const std::string text = case_text("hand-written-v3.xml");
  bt::Source source = source_through_json(text);
  source.root.children.push_back({.type = "Inverter", .children = {{.type = "AlwaysFailure"}}});
  EXPECT_EQ(
      exported(source),
      with_replaced(text, "\t\t</SequenceStar>",
                    "\t\t\t<Inverter>\n\t\t\t\t<AlwaysFailure/>\n\t\t\t</Inverter>\n\t\t</SequenceStar>"));
}

TEST(BtcppLayout, WhatTheFileLeftOutIsWrittenOnceItIsNeeded) {
  const bt::Source source = source_through_json(case_text("hand-written-v3.xml"));
  const std::string renamed = exported(with_param(source, "Parallel", "success_count", 2));
  EXPECT_TRUE(has_text(renamed, R"(<Parallel success_threshold="2">)"));
  EXPECT_FALSE(has_text(renamed, " threshold"));

  bt::Source with_spare = source;
  with_spare.subtrees.push_back({"Spare", {.type = "AlwaysSuccess"}});
  EXPECT_TRUE(exported(with_spare).starts_with(R"(<root main_tree_to_execute="Patrol">)"));

  const std::string newer = exported(source, 4);
  for (const char* part : {R"(BTCPP_format="4")", R"(<SequenceWithMemory name="go">)",
                           "</SequenceWithMemory>", R"(speed="{fast}")", R"(<Parallel success_count="1">)"})
    EXPECT_TRUE(has_text(newer, part));

  bt::Source unstated =
      source_through_json(R"(<root><BehaviorTree ID="M"><RunOnce><A/></RunOnce></BehaviorTree></root>)");
  unstated.root.type = "Inverter";
  EXPECT_TRUE(has_text(exported(unstated), R"(BTCPP_format="4")"));
}

TEST(BtcppLayout, TheDeclarationNamesTheEncodingThatIsWritten) {
  for (const char* encoding : {"UTF-16", "windows-1252", "ISO-8859-1"}) {
    const std::string tree = R"(<root><BehaviorTree ID="M"><A/></BehaviorTree></root>)";
    EXPECT_EQ(exported(source_through_json(cat("<?xml version='1.0' encoding='", encoding, "'?>\n", tree))),
              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + tree);
  }
}

TEST(BtcppLayout, ALayoutThatIsNotXmlIsAnError) {
  for (const Value::Object& layout : std::vector<Value::Object>{
           {{"start_tag", "<A/><B/>"}}, {{"start_tag", "<A x=>"}}, {{"before", "<B/>"}}}) {
    const bt::Source source{.root = {.type = "AlwaysSuccess", .xml = {{"layout", layout}}}};
    EXPECT_THROW(exported(source), InputError);
  }
}

TEST(BtcppLayout, OnlyAMisspeltConditionAmongAnEditorsNotesGetsAWarning) {
  Warnings warnings;
  io::parse_tree(
      R"(<root><BehaviorTree ID="M"><AlwaysSuccess _collapsed="true" _x="1" _pos="2" _skipif="a"/></BehaviorTree></root>)",
      warnings);
  EXPECT_EQ(warnings, Warnings{R"(these are kept, but not run: _skipif on "AlwaysSuccess")"});
}

}  // namespace
}  // namespace sandpit::test
