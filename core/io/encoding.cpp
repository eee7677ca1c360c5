#include "sandpit/core/io/encoding.hpp"

#include <iconv.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::io {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Returns the encoding that an XML declaration names, or nothing. It puts blanks in place of that attribute,
/// which is about to become untrue; so a text that is decoded again stays as it is, and no column moves.
std::string take_declared_encoding(std::string& bytes) {
  if (!trim(bytes).starts_with("<?xml")) return "";
  const std::string_view declaration = std::string_view(bytes).substr(0, bytes.find('>'));
  const std::size_t start = declaration.find("encoding");
  const std::size_t open = declaration.find_first_of("\"'", start);
  if (open == std::string_view::npos) return "";
  const std::size_t close = declaration.find(declaration[open], open + 1);
  if (close == std::string_view::npos) return "";
  std::string name(declaration.substr(open + 1, close - open - 1));
  // A declaration that can be read byte by byte is not in UTF-16, though .NET writes that it is.
  if (lower_case(name).starts_with("utf")) return "";
  std::ranges::replace_if(
      &bytes[start], &bytes[close + 1], [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
  return name;
}

/// `text` is what came before the fault.
[[noreturn]] void refuse_encoding(std::string_view text, std::string_view encoding) {
  if (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  throw InputError(
      cat(place_in(text, text.size()), ": the text is not valid ", encoding, "; save it as UTF-8"));
}

}  // namespace

std::string wide_encoding_of(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (start.size() < 2) return "";
  // Every format here starts with an ASCII character, whose zero byte is as good as a mark.
  if (start.starts_with("\xFE\xFF") || (start[0] == 0 && start[1] != 0)) return "UTF-16BE";
  if (start.starts_with("\xFF\xFE") || (start[0] != 0 && start[1] == 0)) return "UTF-16LE";
  return "";
}

struct Decoder::Converter {
  iconv_t handle;
};

Decoder::Decoder(const std::string& encoding) {
  // The library takes what follows a slash for options, one of which would drop bad bytes in silence.
  if (encoding.find('/') == std::string::npos)
    converter_ = std::make_unique<Converter>(Converter{iconv_open("UTF-8", encoding.c_str())});
  if (!converter_ || reinterpret_cast<std::intptr_t>(converter_->handle) == -1)
    throw InputError(cat("line 1: unknown encoding ", quote(encoding), "; save it as UTF-8"));
}

Decoder::~Decoder() { iconv_close(converter_->handle); }

bool Decoder::decode(std::string& bytes, std::string& text) {
  constexpr auto failed = static_cast<std::size_t>(-1);
  std::array<char, 4096> piece{};
  char* from = bytes.data();
  std::size_t left = bytes.size();
  int error = E2BIG;
  while (error == E2BIG) {
    char* to = piece.data();
    std::size_t room = piece.size();
    const std::size_t result = iconv(converter_->handle, &from, &left, &to, &room);
    error = result == failed ? errno : 0;
    text.append(piece.data(), to);
  }
  bytes.erase(0, bytes.size() - left);
  return error != EILSEQ;
}

std::string decode_text(std::string bytes) {
  std::string encoding = wide_encoding_of(bytes);
  if (encoding.empty()) encoding = take_declared_encoding(bytes);
  std::string text;
  if (encoding.empty()) {
    text = std::move(bytes);
  } else {
    Decoder(encoding).decode(bytes, text);
    if (!bytes.empty()) refuse_encoding(text, encoding);
  }
  if (const std::size_t fault = utf8::find_invalid(text); fault != std::string::npos)
    refuse_encoding(std::string_view(text).substr(0, fault), "UTF-8");
  while (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  take_declared_encoding(text);                    // A mark outranks it.
  while (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of old Windows tools.
  return text;
}

}  // namespace sandpit::io
