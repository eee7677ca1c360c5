#include "sandpit/core/io/csv.hpp"

#include <algorithm>

#include "sandpit/core/base/error.hpp"

namespace sandpit::io {

CsvReader::CsvReader(std::string_view text) : rest_(text) {
  const std::size_t first = text.find_first_of(",;");
  separator_ = first != std::string_view::npos ? text[first] : '\t';
  if (text.starts_with("sep=")) rest_.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
}

std::string CsvReader::take_field() {
  while (!rest_.empty() && rest_[0] == ' ') rest_.remove_prefix(1);
  std::string field;
  for (bool is_first = true; rest_.starts_with('"'); is_first = false) {
    if (!is_first) field += '"';  // Two quotes in a row stand for one.
    const std::size_t close = std::min(rest_.find('"', 1), rest_.size());
    field += rest_.substr(1, close - 1);
    rest_.remove_prefix(std::min(close + 1, rest_.size()));
  }
  lines_passed_ += static_cast<int>(std::ranges::count(field, '\n'));
  const auto size = static_cast<std::size_t>(
      std::ranges::find_if(rest_, [this](char c) { return c == separator_ || c == '\n' || c == '\r'; }) -
      rest_.begin());
  field += trim(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return field;
}

bool CsvReader::next(Names& fields, bool wants_empty) {
  constexpr std::size_t most_fields = 100'000;
  while (!rest_.empty()) {
    line_ = ++lines_passed_;
    fields.assign(1, take_field());
    while (rest_.starts_with(separator_)) {
      rest_.remove_prefix(1);
      if (fields.size() == most_fields)
        throw InputError(cat("line ", line_, ": it has more than ", most_fields, " fields"));
      fields.push_back(take_field());
    }
    is_cut_ = rest_.empty();
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : is_cut_ ? 0 : 1);
    if ((wants_empty && fields.size() > 1) || !std::ranges::all_of(fields, &std::string::empty)) return true;
  }
  return false;
}

}  // namespace sandpit::io
