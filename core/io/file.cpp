#include "sandpit/core/io/file.hpp"

#include <algorithm>
#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/input_guard.hpp"
#include "sandpit/core/platform/output_file.hpp"

namespace sandpit::io {

void throw_file_error(const std::string& path, const char* action, int error) {
  platform::throw_file_error(path, action, error);
}

std::string read_file(const std::string& path) {
  platform::InputGuard::note_input(path);
  return platform::read_file(path, max_file_bytes);
}

void write_file(const std::string& path, std::string_view bytes) {
  platform::OutputFile file(path);
  file.write(bytes);
  file.finish();
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool is_regular_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::string_view file_name_of(std::string_view path) {
  constexpr bool has_backslashes = std::filesystem::path::preferred_separator == '\\';
  return path.substr(path.find_last_of(has_backslashes ? "/\\" : "/") + 1);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

bool LineReader::next_whole(std::string_view& line) {
  if (rest_.empty()) return false;
  const auto end = static_cast<std::size_t>(
      std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin());
  line = rest_.substr(0, end);
  rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1)));
  ++number_;
  return true;
}

bool LineReader::next(std::string_view& line) {
  while (next_whole(line)) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!line.empty()) return true;
  }
  return false;
}

std::string place_in(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return cat("line ", std::ranges::count(before, line_end) + 1, ", column ",
             before.size() - (before.rfind(line_end) + 1) + 1);
}

std::string csv_field(std::string_view text) {
  const bool formula = !text.empty() && std::string_view("=+-@").find(text[0]) != std::string_view::npos &&
                       !parse_number(text);
  if (!formula && text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string field = formula ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string read_text_file(const std::string& path) {
  std::string bytes = read_file(path);
  const std::string text = at_place(path, [&bytes] { return decode_text(std::move(bytes)); });
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool follows_return = i > 0 && text[i - 1] == '\r';
    if (text[i] != '\n' || !follows_return) plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::string csv_fields(const std::vector<std::string>& texts) {
  std::string fields;
  for (const std::string& text : texts) fields += cat(csv_field(text), ",");
  return fields;
}

}  // namespace sandpit::io
