#include "sandpit/core/record/detail/tree_log_reader.hpp"

namespace sandpit::record {
namespace {

constexpr double microseconds_a_second = 1e6;

std::int64_t little_endian(const char* bytes, std::size_t count) {
  std::int64_t number = 0;
  while (count > 0) number = number << 8 | static_cast<unsigned char>(bytes[--count]);
  return number;
}

char letter_for(bt::Status status, bool has_just_changed) {
  switch (status) {
    case bt::Status::running: return letter::running;
    case bt::Status::success: return has_just_changed ? letter::success : letter::old_success;
    case bt::Status::failure: return has_just_changed ? letter::failure : letter::old_failure;
    case bt::Status::skipped: return letter::skipped;
    default: return letter::idle;
  }
}

}  // namespace

TreeLogReader::TreeLogReader(std::unique_ptr<Store> bytes, const sim::SceneInfo& base,
                             std::shared_ptr<const Extras> extras)
    : FrameReader(std::move(bytes), base), extras_(std::move(extras)) {
  constexpr std::size_t longest_xml = std::size_t{64} << 20;
  constexpr std::size_t xml_offset = btlog::mark.size() + 1 + btlog::length_bytes;
  std::string head;
  if (store->read(0, xml_offset, head) < xml_offset || !head.starts_with(btlog::mark))
    throw InputError(cat("it does not start with ", btlog::mark, " and a length, as a .btlog does"));
  if (head[btlog::mark.size()] != btlog::version)
    throw InputError(cat("it is a .btlog of version ", little_endian(&head[btlog::mark.size()], 1),
                         ", and this sandpit reads version 1"));
  const std::size_t length = little_endian(&head[btlog::mark.size() + 1], btlog::length_bytes);
  if (length > longest_xml) throw InputError(cat("its XML is past the limit of ", longest_xml >> 20, " MiB"));
  std::string xml;
  if (store->read(xml_offset, length, xml) < length)
    throw InputError(cat("the file ends within its XML, after ", xml.size(), " of ", length, " bytes"));
  first_record_ = xml_offset + length + btlog::start_bytes;
  tree_ = at_place("its XML", [&] { return LogTree::from_xml(std::move(xml)); });
  for (const LogTree::Node& node : tree_.nodes) {
    if (!places_by_uid_.emplace(node.uid, places_by_uid_.size()).second)
      throw InputError(cat("its XML: two nodes have the _uid ", node.uid));
  }
  contents.declare_tree(tree_.name,
                        RecordedTree(tree_.source, RecordedTree::digest_of(tree_.source.to_value())));
  ahead_.nodes.resize(tree_.nodes.size());
  behind_ = ahead_;
  marks_.push_back(ahead_);
  // So the marks take under a tenth of the file's size, and a seek replays for milliseconds at most.
  ticks_between_marks_ = std::max<sim::Tick>(4096, 128 * std::ssize(tree_.nodes));
  contents.add(frame_of(ahead_), warnings);
}

const char* TreeLogReader::record_at(std::int64_t record) {
  constexpr std::size_t window_records = 4096;
  if (record < window_start_ || (record - window_start_ + 1) * btlog::record_bytes > window_.size()) {
    window_.clear();
    window_start_ = record;
    if (store->read(offset_of(record), window_records * btlog::record_bytes, window_) < btlog::record_bytes)
      return nullptr;
  }
  return &window_[(record - window_start_) * btlog::record_bytes];
}

void TreeLogReader::apply(const char* record, State& state) const {
  ++state.tick;
  const auto uid = static_cast<int>(little_endian(record + btlog::time_bytes, btlog::uid_bytes));
  const std::int64_t code = little_endian(record + btlog::time_bytes + btlog::uid_bytes, 1);
  const auto place = places_by_uid_.find(uid);
  const bool has_node = place != places_by_uid_.end();
  if (!has_node || code >= std::ssize(bt::status_names)) {
    const std::string cause =
        has_node ? cat(code, " is no status") : cat("the tree has no node with the uid ", uid);
    state.unreadable = Unreadable{to_base64(std::string_view(record, btlog::record_bytes)), cause};
    state.changed = -1;
    return;
  }
  state.unreadable.reset();
  state.time = little_endian(record, btlog::time_bytes);
  state.changed = place->second;

  NodeAccount& node = state.nodes[state.changed];
  const auto status = static_cast<bt::Status>(code);
  const bool was_running = std::exchange(node.status, status) == bt::Status::running;
  constexpr std::int64_t longest = std::int64_t{1} << 62;
  if (was_running)
    node.time_running =
        std::min(node.time_running + std::max<std::int64_t>(state.time - node.since, 0), longest);
  node.since = state.time;
  if (!was_running && status != bt::Status::idle && status != bt::Status::skipped) ++node.tally.runs;
  if (status == bt::Status::success) ++node.tally.successes;
  if (status == bt::Status::failure) ++node.tally.failures;
  if (status == bt::Status::idle && was_running) ++node.tally.halts;
}

bool TreeLogReader::read_on() {
  const char* record = record_at(ahead_.tick);
  cut_record_ = record == nullptr ? std::string_view(window_) : "";
  if (record == nullptr) return false;
  apply(record, ahead_);
  if (ahead_.unreadable) note_fault(cat("transition ", ahead_.tick, ": ", ahead_.unreadable->cause));
  if (ahead_.tick % ticks_between_marks_ == 0) marks_.push_back(ahead_);
  if (!contents.wants_sample()) {
    contents.add_unseen();
    return true;
  }
  Frame sample = frame_of(ahead_);
  sample.log.clear();  // Each frame has a line, so they would mark nothing on the timeline.
  contents.add(sample, warnings);
  return true;
}

std::string TreeLogReader::remark() const {
  return !cut_record_.empty() || store->is_cut()
             ? cat("transition ", ahead_.tick + 1, ", the last, is cut short, and is left out")
             : "";
}

std::string TreeLogReader::unreadable_end() const {
  return cat(to_base64(cut_record_), store->is_cut() ? "..." : "");
}

const TreeLogReader::State& TreeLogReader::state_at(sim::Tick tick) {
  const State& mark = marks_[tick / ticks_between_marks_];
  if (behind_.tick < mark.tick || behind_.tick > tick) behind_ = mark;
  while (behind_.tick < tick) {
    const char* record = record_at(behind_.tick);
    if (record == nullptr) throw InputError("the file has been written anew since it was opened");
    apply(record, behind_);
  }
  return behind_;
}

std::string_view TreeLogReader::extra_of(const State& state) const {
  if (!extras_ || !extras_->contains(state.tick - 1)) return {};
  return extras_->at(state.tick - 1);
}

Transition TreeLogReader::latest_of(const State& state) const {
  const LogTree::Node& node = tree_.nodes[state.changed];
  return {static_cast<double>(state.time) / microseconds_a_second, node.uid, node.name,
          state.nodes[state.changed].status, with_broken_utf8_replaced(extra_of(state))};
}

std::optional<Transition> TreeLogReader::transition(sim::Tick tick) {
  const State& state = state_at(tick);
  return state.unreadable ? std::nullopt : std::optional(latest_of(state));
}

Frame TreeLogReader::frame_of(const State& state) const {
  Frame frame{.time = static_cast<double>(state.time) / microseconds_a_second};
  Actor& actor = frame.actors.emplace_back(Actor{.id = 0, .name = tree_.name, .tree = tree_.name});
  actor.state = bt::status_names[static_cast<int>(state.nodes[0].status)];
  double running_leaves = 0;
  for (int place = 0; place < std::ssize(state.nodes); ++place) {
    const NodeAccount& node = state.nodes[place];
    const bool is_running = node.status == bt::Status::running;
    actor.status += letter_for(node.status, place == state.changed);
    const std::int64_t time =
        node.time_running + (is_running ? std::max<std::int64_t>(state.time - node.since, 0) : 0);
    frame.tallies.emplace_back(node.tally).seconds_running =
        static_cast<double>(time) / microseconds_a_second;
    if (!is_running || !tree_.nodes[place].is_leaf) continue;
    if (running_leaves++ == 0) actor.state = tree_.nodes[place].name;
  }
  frame.metrics = {{"successes", state.nodes[0].tally.successes},
                   {"failures", state.nodes[0].tally.failures},
                   {"running", running_leaves}};
  frame.unreadable = state.unreadable;
  if (state.changed < 0) return frame;
  const Transition latest = latest_of(state);
  if (latest.extra != extra_of(state))
    frame.other.emplace_back(stray_bytes_field, to_base64(extra_of(state)));
  frame.log.push_back(cat(latest.name, " (", latest.uid,
                          "): ", bt::status_names[static_cast<int>(latest.status)],
                          latest.extra.empty() ? "" : ". ", latest.extra));
  return frame;
}

}  // namespace sandpit::record
