#include "app/editor/model/code_text.hpp"

#include "app/editor/model/completion.hpp"
#include "app/editor/model/lua_syntax.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::editor::CodeText;
using app::editor::Syntax;
using Move = CodeText::Move;

CodeText code_of(std::string_view text) {
  CodeText code;
  code.reset(text);
  return code;
}

void type_keys(CodeText& code, std::string_view keys) {
  for (const char key : keys) {
    if (key == '\n') {
      code.break_line();
    } else {
      code.type(std::string(1, key));
    }
  }
}

/// The cursor is at the end.
Names suggested_for(std::string_view source) {
  const std::vector<sim::ScriptWord> words = catalog().scene("playground").info.scripting.words();
  return names_of(app::editor::suggestions_at(source, source.size(), words));
}

TEST(CodeText, IndentsBlocksAsTheyAreTyped) {
  CodeText code;
  type_keys(code, "function f(a)\nif a then\nendless = {\n1,\n}\nelse\nreturn 'do'\nend\nend\n");
  EXPECT_EQ(
      code.text(),
      "function f(a)\n  if a then\n    endless = {\n      1,\n    }\n  else\n    return 'do'\n  end\nend\n");
}

TEST(CodeText, IndentsAndCommentsWholeLines) {
  CodeText code = code_of("a = 1\nb = 2\nc = 3");
  code.select(2, 8);
  code.indent();
  code.toggle_comment();
  EXPECT_EQ(code.text(), "  -- a = 1\n  -- b = 2\nc = 3");
  code.toggle_comment();
  code.unindent();
  EXPECT_EQ(code.text(), "a = 1\nb = 2\nc = 3");
}

TEST(CodeText, FindsRoundTheEndAndReplacesAsOneStep) {
  CodeText code = code_of("Foe = foe\nfoe.x = 1");
  EXPECT_EQ(code.places_of("foe").size(), 3U);
  EXPECT_EQ(code.places_of("Foe").size(), 1U);
  code.move(Move::end, false);
  ASSERT_TRUE(code.find("foe"));
  EXPECT_EQ(code.selection_start(), 0U);
  ASSERT_TRUE(code.find("foe", true));
  EXPECT_EQ(code.line_of(code.cursor()), 1);
  EXPECT_FALSE(code.find("friend"));
  EXPECT_EQ(code.replace_all("foe", "my_foe"), 3);
  EXPECT_EQ(code.text(), "my_foe = my_foe\nmy_foe.x = 1");
  code.undo();
  EXPECT_EQ(code.text(), "Foe = foe\nfoe.x = 1");
}

TEST(CodeText, AnyEditingKeepsItsLinesAndLettersWholeAndCanBeUndone) {
  const std::string original = "if é then\n\tx = '名前'\nend\n";
  const Names pieces{"a", "é", " ", "end", "do\n", "(", "}", "--", "\n\n"};
  for_seeds(300, [&](Random& random) {
    CodeText code = code_of(original);
    constexpr int edits = 60;
    for (int i = 0; i < edits; ++i) {
      const auto move = static_cast<Move>(random.below(8));
      switch (random.below(10)) {
        case 0: code.insert(random.pick(pieces)); break;
        case 1: code.type(random.chance(0.5) ? "d" : "ß"); break;
        case 2: code.break_line(); break;
        case 3: code.erase(move); break;
        case 4: random.chance(0.5) ? code.indent() : code.unindent(); break;
        case 5: code.toggle_comment(); break;
        case 6: code.replace_match("e", "é"); break;
        case 7: code.move_lines(random.between(-2, 2), random.chance(0.5)); break;
        default: code.move(move, random.chance(0.5));
      }
      const std::vector<std::string_view> lines = split(code.text(), '\n');
      ASSERT_EQ(code.line_count(), std::ssize(lines));
      for (int line = 0; line < code.line_count(); ++line) ASSERT_EQ(code.line(line), lines[line]);
      for (const std::size_t place : {code.selection_start(), code.selection_end()}) {
        ASSERT_LE(place, code.text().size());
        ASSERT_NE(code.text()[place] & 0xC0, 0x80) << "in the middle of a letter";
      }
      ASSERT_EQ(app::editor::syntax_of(code.text()).size(), code.text().size());
    }
    const std::string edited = code.text();
    for (int i = 0; i < 2 * edits; ++i) code.undo();
    ASSERT_EQ(code.text(), original);
    for (int i = 0; i < 2 * edits; ++i) code.redo();
    ASSERT_EQ(code.text(), edited);
  });
}

TEST(LuaSyntax, ColoursAHalfWrittenScript) {
  const std::string source = "local n = f(1.5) --[[ if\n ]] return \"end";
  const std::vector<Syntax> syntax = app::editor::syntax_of(source);
  const std::vector<std::pair<const char*, Syntax>> expected{
      {"local", Syntax::keyword}, {"n =", Syntax::plain},      {"f(", Syntax::call}, {".5", Syntax::number},
      {"if", Syntax::comment},    {"return", Syntax::keyword}, {"end", Syntax::text}};
  for (const auto& [part, kind] : expected) EXPECT_EQ(syntax[source.find(part)], kind) << part;
}

TEST(Completion, OffersWhatTheReceiverHasAndTheScriptsOwnNames) {
  EXPECT_EQ(suggested_for("sandpit.on_ti"), Names{"on_tick"});
  EXPECT_EQ(suggested_for("local patience = 3\nx = pat"), Names{"patience"});
  EXPECT_EQ(std::ranges::count(suggested_for("guard:"), "face"), 1);
  EXPECT_EQ(std::ranges::count(suggested_for("guard."), "face"), 0);
  EXPECT_EQ(suggested_for("-- sandpit.on_ti"), Names());
  EXPECT_EQ(suggested_for("x = 'sandpit.on_ti"), Names());
}

TEST(Completion, EveryDeclaredWordIsOfferedWithItsHelp) {
  const std::vector<sim::ScriptWord> words = catalog().scene("playground").info.scripting.words();
  int offered = 0;
  for (const sim::ScriptWord& word : words) {
    if (word.owner.empty() || word.name == "*") continue;
    const std::string source = cat(word.owner, word.is_method() ? ":" : ".", word.name);
    const auto suggestions = app::editor::suggestions_at(source, source.size(), words);
    ASSERT_FALSE(suggestions.empty()) << source;
    EXPECT_EQ(suggestions[0].help, word.help) << source;
    const std::string call = source + "(1, ";
    EXPECT_EQ(app::editor::help_on_call(call, call.size(), words).value_or(app::editor::Suggestion{}).name,
              word.name);
    ++offered;
  }
  EXPECT_GT(offered, 40);
}

}  // namespace
}  // namespace sandpit::test
