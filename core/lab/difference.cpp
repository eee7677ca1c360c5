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
  std::string bytes;  ///< Of an array.
};

/// Lists a state's fields by their paths. A pair of coordinates is one field.
class Lister final : public Archive {
 public:
  std::vector<Leaf> leaves;

 protected:
  bool keeps_counters() const override { return false; }
  void integer(Name name, std::int64_t& number, std::int64_t, std::int64_t) override {
    add(name, number, cat(number));
  }
  void leaf(Name name, bool& flag) override { add(name, flag ? 1 : 0, flag ? "true" : "false"); }
  void leaf(Name name, std::uint64_t& bits) override { add(name, bits, hex_text(bits)); }
  void leaf(Name name, double& number) override {
    add(name, std::bit_cast<std::uint64_t>(number), cat(number));
  }
  void leaf(Name name, std::string& text) override {
    add(name, hash_bytes(text.data(), text.size()), quote(text));
  }
  void leaf(Name name, Map& map) override {
    add(name, map.hash(), cat(map.width(), "x", map.height(), " cells"));
  }
  void leaf(Name name, Value& value) override { block(name, io::json_line(value), {}); }
  void block(Name name, std::string_view bytes, const std::function<void(std::string_view)>&) override {
    add(name, hash_bytes(bytes.data(), bytes.size()), cat(bytes.size(), " bytes"));
    leaves.back().bytes = bytes;
  }
  void begin_object(Name name) override { open_.push_back({path_to(name)}); }
  std::size_t begin_list(Name name, std::size_t count, std::size_t item_bytes) override {
    begin_object(name);
    open_.back().is_pair = item_bytes == 0;
    leaves.push_back(item_bytes == 0 ? Leaf{open_.back().path}
                                     : Leaf{open_.back().path, count, cat(count, " items")});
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

}  // namespace

std::vector<Difference> differing_fields(const sim::World& a, const sim::World& b) {
  std::map<std::string, Leaf> others;
  for (const Leaf& leaf : leaves_of(b)) others[leaf.field] = leaf;
  std::vector<Difference> found;
  // What only one side has lies in a list whose length differs, and that says it.
  for (const Leaf& leaf : leaves_of(a)) {
    const auto other = others.find(leaf.field);
    if (other == others.end() || other->second.hash == leaf.hash) continue;
    Difference& difference = found.emplace_back(Difference{leaf.field, leaf.text, other->second.text});
    if (leaf.bytes.empty() || leaf.bytes.size() != other->second.bytes.size()) continue;
    const auto first = std::ranges::mismatch(leaf.bytes, other->second.bytes).in1 - leaf.bytes.begin();
    difference.b += cat(", the same up to byte ", first);
  }
  return found;
}

std::vector<Difference> differing_params(const sim::World& a, const sim::World& b) {
  std::vector<Difference> found;
  for (std::size_t i = 0; i < a.params().size(); ++i) {
    if (a.params()[i] != b.params()[i])
      found.push_back({a.info().params[i].name, plain_text(a.params()[i]), plain_text(b.params()[i])});
  }
  return found;
}

bool DifferenceSearch::advance(sim::Timeline& a, sim::Timeline& b,
                               const sim::Timeline::Interrupt& interrupt) {
  while (!found_ && next_ <= last_) {
    if (!a.seek(next_, interrupt) || !b.seek(next_, interrupt)) return false;
    next_ = std::max(a.tick(), b.tick());  // Later than asked if one cannot go back that far.
    if (a.tick() != b.tick()) continue;
    if (a.world().hash() != b.world().hash()) found_ = next_;
    ++next_;
    if (!found_ && interrupt && interrupt()) return false;
  }
  return true;
}

}  // namespace sandpit::lab
