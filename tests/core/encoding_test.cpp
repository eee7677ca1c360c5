#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace std::string_literals;

/// What comes out of an XML file that declares that encoding, and has those bytes on its second line.
std::string decoded_from(const char* encoding, const std::string& bytes) {
  const std::string text = io::decode_text(cat("<?xml version='1.0' encoding='", encoding, "'?>\n", bytes));
  EXPECT_EQ(io::decode_text(text), text);
  return text.substr(text.find('\n') + 1);
}

std::string decoding_error(const std::string& bytes) {
  return error_of([&] { io::decode_text(bytes); });
}

TEST(Encoding, FollowsTheXmlDeclaration) {
  EXPECT_EQ(decoded_from("windows-1252", "\x80 \x96 \x92 \xE9"), "€ – ’ é");
  EXPECT_EQ(decoded_from("ISO-8859-1", "\xE9\xA4"), "é¤");
  EXPECT_EQ(decoded_from("ISO-8859-1", "\xC3\xA9"), "Ã©");
  EXPECT_EQ(decoded_from("iso-8859-15", "\xA4"), "€");
  EXPECT_EQ(decoded_from("windows-1251", "\xE4\xE0"), "да");
  EXPECT_EQ(decoded_from("Shift_JIS", "\x92\x6E\x90\x7D"), "地図");
  EXPECT_EQ(decoded_from("UTF-8", "é"), "é");
  EXPECT_EQ(decoded_from("utf-16", "é"), "é");
  EXPECT_EQ(decoded_from("windows-1252", std::string(9000, '\x80')).size(), 27000U);
}

TEST(Encoding, FollowsTheByteOrderMarkBeforeAllElse) {
  EXPECT_EQ(io::decode_text("\xFF\xFE\xAC\x20\x3D\xD8\x00\xDE"s), "€😀");
  EXPECT_EQ(io::decode_text("\xFE\xFF\x20\xAC"s), "€");
  EXPECT_EQ(io::decode_text("\xFF\xFE\0\0\xAC\x20\0\0"s), "€");
  EXPECT_EQ(io::decode_text("\0\0\xFE\xFF\0\0\x20\xAC"s), "€");
  const std::string text = io::decode_text("\xEF\xBB\xBF<?xml version='1.0' encoding='windows-1252'?>€");
  EXPECT_TRUE(io::decode_text(text).ends_with("?>€"));
}

TEST(Encoding, OtherBytesAreAnErrorThatNamesTheLine) {
  EXPECT_TRUE(has_text(decoding_error("a\nb\ncaf\xE9"), "line 3, column 4: the text is not valid UTF-8"));
  EXPECT_TRUE(has_text(decoding_error("a\rb\rcaf\xE9"), "line 3, column 4"));
  EXPECT_TRUE(has_text(decoding_error("a\n\xF4\x90\x80\x80"), "line 2, column 1"));
  EXPECT_TRUE(has_text(decoding_error("a\0\x01\xD8"s), "line 1, column 2: the text is not valid UTF-16LE"));
  EXPECT_TRUE(has_text(decoding_error("\xFF\xFE\n\0a"s), "line 2, column 1"));
  EXPECT_TRUE(has_text(decoding_error("<?xml encoding='US-ASCII'?>\n\xE9"), "line 2, column 1"));
  for (const char* name : {"klingon", "ASCII//IGNORE"})
    EXPECT_TRUE(has_text(decoding_error(cat("<?xml encoding='", name, "'?>")), "line 1: unknown encoding"));
}

TEST(Encoding, ATreeThatIsSavedInPlaceKeepsItsLetters) {
  const TemporaryFolder folder;
  const std::string bytes = io::read_file(source_path("tests/cases/trees/cp1252.xml"));
  const io::ReadOptions options{.path = folder.write("tree.xml", bytes)};
  Warnings warnings;
  const bt::Source before = io::parse_tree(bytes, warnings, options);
  bt::Source now = before;
  now.root.name = "renamed";
  const std::string saved = io::btcpp_texts_in_place(now, before, options, warnings).at(0).text;
  const bt::Node again = io::parse_tree(saved, warnings).root;
  EXPECT_EQ(again.name, "renamed");
  EXPECT_EQ(again.param("text")->as_text(), "5 € – don’t");
}

}  // namespace
}  // namespace sandpit::test
