#include "app/editor/model/code_text.hpp"

#include <algorithm>

#include "app/editor/model/lua_syntax.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {
namespace {

constexpr int tab_columns = 4;
constexpr std::string_view usual_indent = "  ";
constexpr std::string_view comment_mark = "--";

bool continues_a_letter(char byte) {
  constexpr unsigned top_two_bits = 0xC0;
  constexpr unsigned continuation = 0x80;
  return (static_cast<unsigned char>(byte) & top_two_bits) == continuation;
}

std::size_t indent_length(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

}  // namespace

void CodeText::reset(std::string_view text) {
  const int old_line = line_of(cursor_);
  const int old_column = column_of(cursor_);
  splice(0, text_.size(), text);
  undo_.clear();
  redo_.clear();
  move_to(place_at(old_line, old_column));
}

std::string_view CodeText::line(int line) const {
  const std::size_t end = line + 1 < line_count() ? line_starts_[line + 1] - 1 : text_.size();
  std::string_view whole = std::string_view(text_).substr(line_starts_[line], end - line_starts_[line]);
  if (whole.ends_with('\r')) whole.remove_suffix(1);
  return whole;
}

int CodeText::line_of(std::size_t place) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, place) - line_starts_.begin()) - 1;
}

int CodeText::column_after(int column, char first_byte) {
  if (first_byte == '\t') return (column / tab_columns + 1) * tab_columns;
  return continues_a_letter(first_byte) ? column : column + 1;
}

int CodeText::column_of(std::size_t place) const {
  int column = 0;
  for (std::size_t at = line_starts_[line_of(place)]; at < place; ++at)
    column = column_after(column, text_[at]);
  return column;
}

std::size_t CodeText::place_at(int line_number, int column) const {
  line_number = std::clamp(line_number, 0, line_count() - 1);
  const std::size_t end = line_starts_[line_number] + line(line_number).size();
  std::size_t place = line_starts_[line_number];
  for (int reached = 0; place < end && reached < column; place = next_letter(place))
    reached = column_after(reached, text_[place]);
  return place;
}

std::string_view CodeText::selected() const {
  return std::string_view(text_).substr(selection_start(), selection_end() - selection_start());
}

std::size_t CodeText::next_letter(std::size_t place) const {
  if (text_.compare(place, 2, "\r\n") == 0) return place + 2;
  if (place < text_.size()) ++place;
  while (place < text_.size() && continues_a_letter(text_[place])) ++place;
  return place;
}

std::size_t CodeText::previous_letter(std::size_t place) const {
  if (place >= 2 && text_.compare(place - 2, 2, "\r\n") == 0) return place - 2;
  if (place > 0) --place;
  while (place > 0 && continues_a_letter(text_[place])) --place;
  return place;
}

std::size_t CodeText::place_after(Move move) const {
  const int own_line = line_of(cursor_);
  std::size_t place = cursor_;
  switch (move) {
    case Move::left: return previous_letter(place);
    case Move::right: return next_letter(place);
    case Move::word_left:
      while (place > 0 && text_[place - 1] == ' ') --place;
      return place > 0 && is_name_letter(text_[place - 1]) ? name_start(text_, place)
                                                           : previous_letter(place);
    case Move::word_right:
      while (place < text_.size() && text_[place] == ' ') ++place;
      return place < text_.size() && is_name_letter(text_[place]) ? name_end(text_, place)
                                                                  : next_letter(place);
    case Move::line_start: {
      const std::size_t first_word = line_starts_[own_line] + indent_of(own_line).size();
      return place == first_word ? line_starts_[own_line] : first_word;
    }
    case Move::line_end: return line_starts_[own_line] + line(own_line).size();
    case Move::start: return 0;
    case Move::end: break;
  }
  return text_.size();
}

void CodeText::move_to(std::size_t place, bool extends) {
  cursor_ = std::min(place, text_.size());
  if (!extends) anchor_ = cursor_;
  wanted_column_.reset();
  is_typing_a_word_ = false;
}

void CodeText::move(Move move, bool extends) {
  const bool drops_selection = !extends && cursor_ != anchor_;
  if (drops_selection && move == Move::left) return move_to(selection_start());
  if (drops_selection && move == Move::right) return move_to(selection_end());
  move_to(place_after(move), extends);
}

void CodeText::move_lines(int lines, bool extends) {
  const int column = wanted_column_.value_or(column_of(cursor_));
  move_to(place_at(line_of(cursor_) + lines, column), extends);
  wanted_column_ = column;
}

void CodeText::select(std::size_t from, std::size_t to) {
  move_to(from);
  move_to(to, true);
}

void CodeText::select_word_at(std::size_t place) { select(name_start(text_, place), name_end(text_, place)); }

void CodeText::splice(std::size_t at, std::size_t length, std::string_view text) {
  text_.replace(at, length, text);
  line_starts_ = {0};
  for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
    line_starts_.push_back(end + 1);
  ++revision_;
}

void CodeText::replace(std::size_t from, std::size_t to, std::string_view text) {
  if (from == to && text.empty()) return;
  undo_.push_back({from, text_.substr(from, to - from), std::string(text), cursor_});
  redo_.clear();
  splice(from, to - from, undo_.back().inserted);
  move_to(from + undo_.back().inserted.size());
}

void CodeText::insert(std::string_view text) { replace(selection_start(), selection_end(), text); }

std::string_view CodeText::indent_of(int number) const {
  return line(number).substr(0, indent_length(line(number)));
}

/// That of the first line that is indented, so that a script keeps to its own habit.
std::string CodeText::indent_unit() const {
  for (int number = 0; number < line_count(); ++number) {
    const std::string_view indent = indent_of(number);
    if (indent.empty() || indent.size() == line(number).size()) continue;
    return indent[0] == '\t' ? "\t" : std::string(indent.size() == tab_columns ? indent : usual_indent);
  }
  return std::string(usual_indent);
}

std::optional<std::string> CodeText::indent_of_opener(int number) const {
  const std::optional<std::size_t> opener =
      open_block_at(std::string_view(text_).substr(0, line_starts_[number]));
  return opener ? std::optional(std::string(indent_of(line_of(*opener)))) : std::nullopt;
}

void CodeText::type(std::string_view letter) {
  const int number = line_of(cursor_);
  const std::size_t start = line_starts_[number];
  const std::string before(trim(std::string_view(text_).substr(start, cursor_ - start)));
  const std::string after = cat(before, letter);
  const bool is_at_line_end = cursor_ == anchor_ && cursor_ == start + line(number).size();
  // "end" may turn out to be the beginning of "ending", which belongs inside the block again.
  const bool was_closer =
      closes_a_block(before) && is_name_letter(letter[0]) && is_name_letter(text_[cursor_ - 1]);
  const bool is_closer = closes_a_block(after);
  if (is_at_line_end && (is_closer || was_closer)) {
    if (const std::optional<std::string> indent = indent_of_opener(number))
      return replace(start, cursor_, cat(*indent, is_closer ? "" : indent_unit(), after));
  }
  const bool joins = is_typing_a_word_ && is_name_letter(letter[0]);
  insert(letter);
  if (joins) {
    undo_.pop_back();
    undo_.back().inserted += letter;
  }
  is_typing_a_word_ = is_name_letter(letter[0]);
}

void CodeText::break_line() {
  const std::size_t from = selection_start();
  const int number = line_of(from);
  const std::string_view before =
      std::string_view(text_).substr(line_starts_[number], from - line_starts_[number]);
  const std::string_view line_end = text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  const std::string_view indent = before.substr(0, indent_length(before));
  insert(cat(line_end, indent, open_block_at(before) ? indent_unit() : ""));
}

void CodeText::erase(Move move) {
  if (cursor_ != anchor_) return insert("");
  const int number = line_of(cursor_);
  const std::size_t into_line = cursor_ - line_starts_[number];
  const std::size_t unit = indent_unit().size();
  const bool is_in_indent = into_line >= unit && into_line <= indent_of(number).size();
  const std::size_t other = move == Move::left && is_in_indent ? cursor_ - unit : place_after(move);
  replace(std::min(cursor_, other), std::max(cursor_, other), "");
}

template <class Rewrite>
void CodeText::rewrite_lines(const Rewrite& rewrite) {
  const bool has_selection = cursor_ != anchor_;
  const int first = line_of(selection_start());
  const int last = line_of(has_selection ? selection_end() - 1 : cursor_);
  const std::size_t from = line_starts_[first];
  const std::size_t to = line_starts_[last] + line(last).size();
  const std::size_t from_line_end = has_selection ? 0 : to - cursor_;
  Names lines;
  for (const std::string_view one : split(std::string_view(text_).substr(from, to - from), '\n'))
    lines.push_back(trim(one).empty() && has_selection ? std::string(one) : rewrite(one));
  const std::string text = join(lines, "\n");
  if (text_.compare(from, to - from, text) == 0) return;
  replace(from, to, text);
  if (has_selection) return select(from, from + text.size());
  move_to(cursor_ - std::min(from_line_end, text.size()));
}

void CodeText::indent() {
  const std::string unit = indent_unit();
  if (cursor_ == anchor_) return insert(unit);
  rewrite_lines([&unit](std::string_view one) { return cat(unit, one); });
}

void CodeText::unindent() {
  const std::size_t unit = indent_unit().size();
  rewrite_lines(
      [unit](std::string_view one) { return std::string(one.substr(std::min(unit, indent_length(one)))); });
}

void CodeText::toggle_comment() {
  const bool comments = !trim(line(line_of(selection_start()))).starts_with(comment_mark);
  rewrite_lines([comments](std::string_view one) {
    const std::string_view indent = one.substr(0, indent_length(one));
    std::string_view rest = one.substr(indent.size());
    if (comments) return cat(indent, comment_mark, " ", rest);
    if (!rest.starts_with(comment_mark)) return std::string(one);
    rest.remove_prefix(comment_mark.size());
    return cat(indent, rest.substr(rest.starts_with(' ') ? 1 : 0));
  });
}

void CodeText::undo() {
  if (undo_.empty()) return;
  const Change& change = redo_.emplace_back(std::move(undo_.back()));
  undo_.pop_back();
  splice(change.at, change.inserted.size(), change.removed);
  move_to(change.cursor);
}

void CodeText::redo() {
  if (redo_.empty()) return;
  const Change& change = undo_.emplace_back(std::move(redo_.back()));
  redo_.pop_back();
  splice(change.at, change.removed.size(), change.inserted);
  move_to(change.at + change.inserted.size());
}

std::vector<std::size_t> CodeText::places_of(std::string_view wanted) const {
  std::vector<std::size_t> places;
  if (wanted.empty()) return places;
  const std::string searched = lower_case(wanted) == wanted ? lower_case(text_) : text_;
  for (std::size_t at = searched.find(wanted); at != std::string::npos;
       at = searched.find(wanted, at + wanted.size()))
    places.push_back(at);
  return places;
}

bool CodeText::find(std::string_view wanted, bool backward) {
  const std::vector<std::size_t> places = places_of(wanted);
  if (places.empty()) return false;
  const auto later = std::ranges::lower_bound(places, backward ? selection_start() : selection_end());
  const std::size_t next = later == places.end() ? places.front() : *later;
  const std::size_t previous = later == places.begin() ? places.back() : later[-1];
  const std::size_t found = backward ? previous : next;
  select(found, found + wanted.size());
  return true;
}

void CodeText::replace_match(std::string_view wanted, std::string_view replacement) {
  const bool is_at_match =
      selected().size() == wanted.size() && std::ranges::binary_search(places_of(wanted), selection_start());
  if (is_at_match) insert(replacement);
  find(wanted);
}

int CodeText::replace_all(std::string_view wanted, std::string_view replacement) {
  const std::vector<std::size_t> places = places_of(wanted);
  if (places.empty()) return 0;
  std::string rewritten;
  std::size_t done = places.front();
  for (const std::size_t place : places) {
    rewritten += cat(text_.substr(done, place - done), replacement);
    done = place + wanted.size();
  }
  replace(places.front(), done, rewritten);
  return static_cast<int>(places.size());
}

}  // namespace sandpit::app::editor
