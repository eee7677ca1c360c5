#include "sandpit/core/lab/difference.hpp"

#include <bit>
#include <map>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::lab {
namespace {

struct Leaf {
  std::string field;
  std::uint64_t hash = 0;
  std::string text;
  /// What has parts. A block points into the world; a map or a value may have been made just to be listed.
  std::variant<std::monostate, Archive::Block, Map, Value> whole;
  std::string bare_text;  ///< Of a field that is a text.
};

std::string items_text(std::size_t count) { return cat(count, count == 1 ? " item" : " items"); }

std::string count_note(std::size_t differing) {
  return differing > 1 ? cat(" (", differing, " differ)") : "";
}

/// Lists a state's fields by their paths. A pair of coordinates is one field.
class Lister final : public Archive {
 public:
  std::vector<Leaf> leaves;

 protected:
  bool keeps_counters() const override { return false; }
  void integer(Name name, std::int64_t& number, std::int64_t, std::int64_t) override {
    add(name, number, cat(number));
  }
  void choice(Name name, std::int64_t& number, const Names& names) override {
    add(name, number, names.at(number));
  }
  void leaf(Name name, bool& flag) override { add(name, flag ? 1 : 0, flag ? "true" : "false"); }
  void leaf(Name name, std::uint64_t& bits) override { add(name, bits, hex_text(bits)); }
  void leaf(Name name, double& number) override {
    add(name, std::bit_cast<std::uint64_t>(number), cat(number));
  }
  void leaf(Name name, std::string& text) override {
    add(name, hash_bytes(text.data(), text.size()), quote(text));
    leaves.back().bare_text = text;
  }
  void leaf(Name name, Map& map) override {
    add(name, map.hash(), cat(map.width(), "x", map.height(), " cells"));
    leaves.back().whole.emplace<Map>(map);
  }
  void leaf(Name name, Value& value) override {
    const std::string json = io::json_line(value);
    add(name, hash_bytes(json.data(), json.size()), value.describe());
    leaves.back().whole.emplace<Value>(value);
  }
  void block(Name name, const Block& items, const std::function<void(std::string_view)>&) override {
    add(name, hash_bytes(items.bytes.data(), items.bytes.size()),
        items_text(items.bytes.size() / items.item_bytes));
    leaves.back().whole.emplace<Block>(items);
  }
  void begin_object(Name name) override { open_.push_back({path_to(name)}); }
  std::size_t begin_list(Name name, std::size_t count, std::size_t item_bytes) override {
    begin_object(name);
    open_.back().is_pair = item_bytes == 0;
    leaves.push_back(item_bytes == 0 ? Leaf{open_.back().path}
                                     : Leaf{open_.back().path, count, items_text(count)});
    return count;
  }
  void end() override { open_.pop_back(); }

 private:
  struct Level {
    std::string path;
    int items = 0;
    bool is_pair = false;
  };

  std::string path_to(Name name) {
    Level& level = open_.back();
    return name == nullptr ? cat(level.path, "[", level.items++, "]")
                           : cat(level.path, level.path.empty() ? "" : ".", name);
  }

  void add(Name name, std::uint64_t hash, std::string text) {
    if (!open_.back().is_pair) return leaves.push_back({path_to(name), hash, std::move(text)});
    Leaf& pair = leaves.back();
    pair.hash = hash_combine(pair.hash, hash);
    pair.text += cat(pair.text.empty() ? "" : ", ", text);
  }

  std::vector<Level> open_{1};
};

std::vector<Leaf> leaves_of(const sim::World& world) {
  Lister lister;
  world.show_fields(lister);
  return std::move(lister.leaves);
}

// Each of these narrows a difference down to the first part that differs, if the two can be compared by
// parts.

void narrow(Difference& /*found*/, std::monostate /*a*/, std::monostate /*b*/) {}

void narrow(Difference& found, const Archive::Block& a, const Archive::Block& b) {
  if (a.bytes.size() != b.bytes.size()) return;
  const std::size_t size = a.item_bytes;
  std::size_t first = 0;
  std::size_t count = 0;
  for (std::size_t at = 0; at < a.bytes.size(); at += size) {
    if (a.bytes.substr(at, size) != b.bytes.substr(at, size) && count++ == 0) first = at;
  }
  found = {found.field, a.text_of(&a.bytes[first]), b.text_of(&b.bytes[first]),
           cat("item ", first / size, count_note(count))};
}

void narrow(Difference& found, const std::vector<MapLink>& a, const std::vector<MapLink>& b) {
  const auto index = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const auto text_in = [index](const std::vector<MapLink>& links) {
    if (index == links.size()) return std::string("none");
    return cat(links[index].described(), links[index].both_ways ? " and back" : "", ", for ",
               links[index].cost);
  };
  found = {found.field, text_in(a), text_in(b), cat("link ", index)};
}

void narrow(Difference& found, const Map& a, const Map& b) {
  if (!a.same_size(b)) return;
  Cell first{0, a.height()};
  std::size_t count = 0;
  for (const CellBox box : a.changes_since(b)) {
    for (int y = box.min.y; y < box.end.y; ++y) {
      for (int x = box.min.x; x < box.end.x; ++x) {
        if (a.at({x, y}) == b.at({x, y})) continue;
        if (std::pair(y, x) < std::pair(first.y, first.x)) first = {x, y};
        ++count;
      }
    }
  }
  if (count == 0) return narrow(found, a.links(), b.links());
  found = {found.field, cat(symbol_of(a.at(first))), cat(symbol_of(b.at(first))),
           cat("cell ", first.x, ",", first.y, count_note(count))};
}

/// A path of indices does not tell a person which node of a tree is meant.
std::string node_note(const Value& item) {
  for (const char* key : {"name", "type"}) {
    const Value* label = item.is_object() ? item.find(key) : nullptr;
    if (label != nullptr) return cat(" of ", label->describe());
  }
  return "";
}

/// Null is a key that one side lacks.
void narrow(Difference& found, const Value* a, const Value* b) {
  const auto text = [](const Value* value) {
    return value == nullptr    ? "nothing"
           : value->is_array() ? items_text(value->as_array().size())
                               : value->describe();
  };
  found.a = text(a);
  found.b = text(b);
  if (a == nullptr || b == nullptr) return;
  if (a->is_array() && b->is_array() && a->as_array().size() == b->as_array().size()) {
    const auto [left, right] = std::ranges::mismatch(a->as_array(), b->as_array());
    if (left == a->as_array().end()) return;
    found.where += cat("[", left - a->as_array().begin(), "]");
    const std::size_t end = found.where.size();
    narrow(found, &*left, &*right);
    if (found.where.find('[', end) == std::string::npos) found.where += node_note(*left);
    return;
  }
  if (!a->is_object() || !b->is_object()) return;
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    for (const auto& [key, member] : one->as_object()) {
      if (other->find(key) != nullptr && *other->find(key) == member) continue;
      found.where += cat(found.where.empty() ? "" : ".", key);
      return narrow(found, a->find(key), b->find(key));
    }
  }
}

void narrow(Difference& found, const Value& a, const Value& b) { narrow(found, &a, &b); }

/// Tells whose a field is: the outermost item of a list that has a name, or an agent's id.
class Owners {
 public:
  Owners(const sim::World& world, const std::map<std::string, Leaf>& leaves)
      : world_(world), leaves_(leaves) {}

  void find(Difference& difference) {
    const std::string& field = difference.field;
    for (std::size_t end = field.find("]."); end != std::string::npos; end = field.find("].", end + 1)) {
      const std::string item = field.substr(0, end + 2);
      difference.owner = name_of(item);
      if (difference.owner.empty()) continue;
      difference.owner_length = item.size();
      return;
    }
  }

 private:
  std::string name_of(std::string item) {
    constexpr std::string_view roles = "roles[";  // They are in the order of the characters.
    if (item.starts_with(roles)) item.replace(0, roles.size(), "cast.characters[");
    if (const auto name = leaves_.find(item + "name"); name != leaves_.end()) return name->second.bare_text;
    for (const char* key : {"id", "agent"}) {
      if (const auto id = leaves_.find(item + key); id != leaves_.end())
        return agent_names()[id->second.text];
    }
    return "";
  }

  std::map<std::string, std::string>& agent_names() {
    if (agent_names_) return *agent_names_;
    agent_names_.emplace();
    sim::Scratch scratch;
    world_.visit_agents(scratch, [this](const sim::Agent& agent) {
      if (!agent.name.empty()) agent_names_->emplace(cat(agent.id), agent.name);
    });
    return *agent_names_;
  }

  const sim::World& world_;
  const std::map<std::string, Leaf>& leaves_;
  std::optional<std::map<std::string, std::string>> agent_names_;  ///< By id.
};

}  // namespace

std::vector<Difference> differing_fields(const sim::World& a, const sim::World& b) {
  std::map<std::string, Leaf> others;
  for (const Leaf& leaf : leaves_of(b)) others[leaf.field] = leaf;
  std::vector<Difference> found;
  Owners owners(b, others);
  // What only one side has lies in a list whose length differs, and that says it.
  for (const Leaf& leaf : leaves_of(a)) {
    const auto other = others.find(leaf.field);
    if (other == others.end() || other->second.hash == leaf.hash) continue;
    Difference& difference = found.emplace_back(Difference{leaf.field, leaf.text, other->second.text});
    std::visit([&]<class Whole>(
                   const Whole& whole) { narrow(difference, whole, std::get<Whole>(other->second.whole)); },
               leaf.whole);
    owners.find(difference);
  }
  return found;
}

std::vector<Difference> differing_params(const sim::World& a, const sim::World& b) {
  std::vector<Difference> found;
  const Value others = params_object(b.info().params, b.params());
  for (std::size_t i = 0; i < a.params().size(); ++i) {
    const std::string& name = a.info().params[i].name;
    const Value* other = others.find(name);  // Their scripts may declare different ones.
    if (other != nullptr && *other != a.params()[i])
      found.push_back({name, plain_text(a.params()[i]), plain_text(*other)});
  }
  return found;
}

bool DifferenceSearch::advance(sim::Timeline& a, sim::Timeline& b, const sim::Interrupt& interrupt) {
  while (!found_ && next_ <= last_) {
    if (!a.seek(next_, interrupt) || !b.seek(next_, interrupt)) return false;
    if (std::min(a.tick(), b.tick()) < next_) {  // A recording has ended.
      if (a.tick() != b.tick()) found_ = next_;
      last_ = next_ - 1;
      return true;
    }
    next_ = std::max(a.tick(), b.tick());  // Later than asked if one cannot go back that far.
    if (a.tick() != b.tick()) continue;
    if (a.world().hash() != b.world().hash()) found_ = next_;
    ++next_;
    if (!found_ && interrupt && interrupt()) return false;
  }
  return true;
}

}  // namespace sandpit::lab
