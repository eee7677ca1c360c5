#include "sandpit/core/record/detail/json_lines_reader.hpp"

#include "sandpit/core/base/params.hpp"

namespace sandpit::record {
namespace {

char separator_of(Store& store) {
  std::string start;
  store.read(0, Feed::piece_bytes, start);
  const std::size_t first_return = start.find('\r');
  return start.find('\n') == std::string::npos && first_return < start.size() - 1 ? '\r' : '\n';
}

/// Old Windows tools end a file with Ctrl+Z.
bool says_nothing(std::string_view line) { return line.empty() || line.starts_with("//") || line == "\x1A"; }

bool lies_within(Cell cell, Cell size) { return cell.x < size.x && cell.y < size.y; }

Value status_as_written(const Actor& actor) {
  if (!actor.status.empty()) return actor.status;
  Value::Object letters;
  for (const auto& [node, one] : actor.status_by_name) letters.emplace_back(node, cat(one));
  return letters;
}

/// Sorts them by id, and gives a made one to each whose id is taken. Returns one such id, as the game wrote
/// it.
std::string separate_twins(std::vector<Actor>& actors) {
  std::string twin;
  const auto is_out_of_order = [](const Actor& a, const Actor& b) { return a.id >= b.id; };
  if (std::ranges::adjacent_find(actors, is_out_of_order) == actors.end()) return twin;
  std::ranges::stable_sort(actors, {}, &Actor::id);
  int spare_id = Actor::first_made_id + Actor::first_made_id / 2;
  for (std::size_t i = 1, first = 0; i < actors.size(); ++i) {
    if (actors[i].id != actors[first].id) {
      first = i;
      continue;
    }
    if (actors[i].id_text() == actors[first].id_text()) twin = actors[i].id_text();
    actors[i].own_id = actors[i].id_text();
    actors[i].id = spare_id++;
  }
  std::ranges::sort(actors, {}, &Actor::id);
  return twin;
}

}  // namespace

JsonLinesReader::JsonLinesReader(std::unique_ptr<Store> bytes, const sim::SceneInfo& base)
    : FrameReader(std::move(bytes), base), separator_(separator_of(*store)) {
  read_header();
}

void JsonLinesReader::read_header() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  for (;; ++line_number_) {
    Lines::Line line = ahead_.next();
    while (line.text.starts_with(byte_order_mark)) line.text.remove_prefix(byte_order_mark.size());
    if (line.is_too_long)
      throw InputError(cat("line ", line_number_, " is past the limit of ", Lines::longest >> 20, " MiB"));
    if (says_nothing(line.text) && line.is_ended) continue;
    if (says_nothing(line.text)) throw InputError("the file is empty");
    at_place(cat("line ", line_number_, ", the header"), [&] {
      header_fields_ = parser_.read_header(line.text, units, changes_);
      source = changes_.source;
      apply_changes();
      add_failed_changes(changes_, 0, header_fields_);
    });
    warn_at_line(parser_.take_warnings());
    if (line.is_ended) {
      ++line_number_;
    } else {
      ahead_.accept_tail();
    }
    return;
  }
}

void JsonLinesReader::warn_at_line(const Warnings& found) {
  for (const std::string& warning : found) warnings.push_back(cat("line ", line_number_, ": ", warning));
}

void JsonLinesReader::apply_changes() {
  const sim::Tick tick = contents.frames();
  if (!changes_.map.empty()) maps_.replace(tick, changes_.map);
  const Cell size = maps_.size();
  std::vector<CellChange> cells;
  for (const auto& [cell, terrain] : changes_.cells) {
    if (lies_within(cell, size))
      cells.push_back({{cell.x, units.y_is_up ? size.y - 1 - cell.y : cell.y}, terrain});
  }
  if (!cells.empty()) maps_.paint(tick, cells);
  if (cells.size() < changes_.cells.size() && !has_named_stray_cell_) {
    has_named_stray_cell_ = true;
    warn_at_line({cat("map: a cell lies beyond the map, which is ", size.x, " x ", size.y,
                      "; such cells are left out")});
  }

  for (const auto& [name, given] : changes_.trees) {
    std::optional<RecordedTree> tree;
    Warnings remarks;
    try {
      tree = RecordedTree::from_value(given, remarks);
    } catch (const InputError& error) {
      note_fault(
          cat("line ", line_number_, ": the tree ", quote(name), ": ", error.what(), "; it is left out"));
      continue;
    }
    if (contents.tree_at(name, tick) == nullptr) warn_at_line(remarks);
    contents.declare_tree(name, std::move(*tree));
  }
}

void JsonLinesReader::index(const Mark& mark) {
  constexpr std::uint64_t bytes_between_marks = std::uint64_t{1} << 15;
  Warnings problems = parser_.take_warnings();
  try {
    apply_changes();
  } catch (const InputError& error) {
    throw InputError(cat("line ", line_number_, ": ", error.what()));
  }
  if (marks_.empty() || mark.offset - marks_.back().offset >= bytes_between_marks) marks_.push_back(mark);
  usual_time_ = (std::isnan(scratch_.time) ? usual_time_ : scratch_.time) + sim::tick_seconds;
  // Sorting takes time, and a game that repeats ids will hardly do so just once.
  if (!has_named_twins_ && contents.wants_sample()) {
    const std::string twin = separate_twins(scratch_.actors);
    has_named_twins_ = !twin.empty();
    if (has_named_twins_) problems.push_back(cat("two agents have the id ", quote(twin)));
  }
  contents.add(scratch_, problems);
  warn_at_line(problems);
}

void JsonLinesReader::parse(const Lines::Line& line, Frame& frame, Changes& changes) {
  try {
    if (line.is_too_long) throw InputError(cat("it is past the limit of ", Lines::longest >> 20, " MiB"));
    parser_.read_frame(line.text, frame, changes);
  } catch (const InputError& error) {
    changes = {};
    frame.clear();
    frame.unreadable = Unreadable{std::string(line.text), error.what()};
  }
}

bool JsonLinesReader::read_on() {
  const Mark mark{contents.frames(), ahead_.offset(), usual_time_};
  const Lines::Line line = ahead_.next();
  cut_line_.clear();
  if (!says_nothing(line.text)) {
    parse(line, scratch_, changes_);
    if (scratch_.unreadable && !line.is_ended) {  // The game may be in the middle of it.
      cut_line_ = line.text;
      return false;
    }
    if (scratch_.unreadable)
      note_fault(
          cat("line ", line_number_, ": frame ", mark.tick, " is unreadable: ", scratch_.unreadable->cause));
    index(mark);
    if (!line.is_ended) ahead_.accept_tail();
  }
  if (line.is_ended) ++line_number_;
  return line.is_ended || contents.frames() > mark.tick;
}

std::string JsonLinesReader::unreadable_end() const {
  return store->is_cut() ? cut_line_ + "..." : cut_line_;
}

std::string JsonLinesReader::remark() const {
  if (!cut_line_.empty())
    return cat("line ", line_number_, ", the last, is cut short or damaged, and is left out");
  return store->is_cut() ? cat("the compressed data is cut short after line ", line_number_ - 1) : "";
}

void JsonLinesReader::add_failed_changes(const Changes& changes, sim::Tick tick, OtherFields& other) const {
  const Map map = changes.cells.empty() ? Map() : maps_.at(tick);
  for (const auto& [cell, terrain] : changes.cells) {
    if (!lies_within(cell, {map.width(), map.height()}))
      other.emplace_back("map", Value::Array{cell.x, cell.y, cat(symbol_of(terrain))});
  }
  for (const auto& [name, given] : changes.trees) {
    const RecordedTree* tree = contents.tree_at(name, tick);
    if (tree == nullptr || tree->digest() != RecordedTree::digest_of(given))
      other.emplace_back("trees", Value::Object{{name, given}});
  }
}

void JsonLinesReader::complete(Frame& frame, sim::Tick tick) const {
  frame.map = maps_.at(tick);
  frame.header = {{"cell_size", units.cell_size},
                  {"origin", value_of(units.origin)},
                  {"y", units.y_is_up ? "up" : "down"}};
  if (tick == 0) frame.header.insert(frame.header.end(), header_fields_.begin(), header_fields_.end());
  separate_twins(frame.actors);
  for (Actor& actor : frame.actors) {
    const RecordedTree* tree = contents.tree_at(actor.tree, tick);
    std::string problem;  // The index has named it.
    std::string letters = tree != nullptr ? tree->letters_of(actor, problem) : actor.status;
    if (!problem.empty() || (tree == nullptr && !actor.status_by_name.empty()))
      actor.other.emplace_back("status", status_as_written(actor));
    actor.status = std::move(letters);
  }
}

Frame JsonLinesReader::frame(sim::Tick tick) {
  const Mark& mark = *std::prev(std::ranges::upper_bound(marks_, tick, {}, &Mark::tick));
  Mark at = std::exchange(next_, std::nullopt).value_or(Mark{-1});
  if (at.tick < mark.tick || at.tick > tick) {
    at = mark;
    behind_.go_to(at.offset);
  }
  Frame found;
  Changes changes;  // The index has applied them.
  while (at.tick <= tick) {
    const Lines::Line line = behind_.next();
    if (!says_nothing(line.text)) {
      parse(line, found, changes);
      if (std::isnan(found.time)) found.time = at.usual_time;
      if (line.is_ended || !found.unreadable) at = {at.tick + 1, 0, found.time + sim::tick_seconds};
    }
    if (!line.is_ended && at.tick <= tick)
      throw InputError("the file has been written anew since it was opened");
    if (!line.is_ended) behind_.accept_tail();
  }
  next_ = at;
  add_failed_changes(changes, tick, found.other);
  complete(found, tick);
  return found;
}

}  // namespace sandpit::record
