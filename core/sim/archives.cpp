#include "sandpit/core/sim/archives.hpp"

#include <bit>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/detail/packing.hpp"

namespace sandpit::sim {
namespace {

using Load = std::function<void(std::string_view)>;

class Hasher final : public Archive {
 public:
  std::uint64_t finish() const { return hash_bytes(words_.data(), words_.size() * sizeof words_[0]); }

 protected:
  bool keeps_counters() const override { return false; }
  void integer(Name, std::int64_t& number, std::int64_t, std::int64_t) override { words_.push_back(number); }
  void leaf(Name, bool& flag) override { words_.push_back(flag ? 1 : 0); }
  void leaf(Name, std::uint64_t& bits) override { words_.push_back(bits); }
  void leaf(Name, double& number) override { words_.push_back(std::bit_cast<std::uint64_t>(number)); }
  void leaf(Name, std::string& text) override { add(text); }
  void leaf(Name, Map& map) override { words_.push_back(map.hash()); }
  void leaf(Name, Value& value) override { add(io::json_line(value)); }
  void block(Name, const Block& items, const Load&) override { add(items.bytes); }
  void begin_object(Name) override {}
  std::size_t begin_list(Name, std::size_t count, std::size_t) override { return words_.emplace_back(count); }
  void end() override {}

 private:
  void add(std::string_view bytes) { words_.push_back(hash_bytes(bytes.data(), bytes.size())); }

  std::vector<std::uint64_t> words_;
};

class Saver final : public Archive {
 public:
  Saver() { open_.emplace_back(nullptr, Value::Object()); }
  Value finish() { return std::move(open_[0].second); }

 protected:
  void integer(Name name, std::int64_t& number, std::int64_t, std::int64_t) override { put(name, number); }
  void choice(Name name, std::int64_t& number, const Names& names) override { put(name, names.at(number)); }
  void leaf(Name name, bool& flag) override { put(name, flag); }
  // As text, because many JSON tools round whole numbers above 2^53.
  void leaf(Name name, std::uint64_t& bits) override { put(name, hex_text(bits)); }
  void leaf(Name name, double& number) override { put(name, number); }
  void leaf(Name name, std::string& text) override { put(name, text); }
  void leaf(Name name, Map& map) override { put(name, packer_.pack_map(map)); }
  void leaf(Name name, Value& value) override { put(name, value); }
  void block(Name name, const Block& items, const Load&) override { put(name, packer_.pack(items.bytes)); }
  void begin_object(Name name) override { open_.emplace_back(name, Value::Object()); }
  std::size_t begin_list(Name name, std::size_t count, std::size_t) override {
    open_.emplace_back(name, Value::Array());
    return count;
  }
  void end() override {
    auto [name, value] = std::move(open_.back());
    open_.pop_back();
    put(name, std::move(value));
  }

 private:
  void put(Name name, Value value) {
    if (name == nullptr) return open_.back().second.push(std::move(value));
    open_.back().second.set(name, std::move(value));
  }

  std::vector<std::pair<Name, Value>> open_;
  detail::Packer packer_;
};

class Loader final : public Archive {
 public:
  explicit Loader(const Value& saved) : open_{{&saved}} {}
  bool is_loading() const override { return true; }
  bool has(Name name, bool /*is_in_use*/) override { return open_.back().value->find(name) != nullptr; }

  /// Of the field that was read last.
  std::string place() const {
    std::string text;
    for (const Level& level : open_) {
      if (level.name != nullptr) text += cat(text.empty() ? "" : ".", level.name);
      if (level.items_read > 0) text += cat("[", level.items_read - 1, "]");
    }
    return text;
  }

 protected:
  void integer(Name name, std::int64_t& number, std::int64_t min, std::int64_t max) override {
    number = take(name).as_integer(min, max);
  }
  void choice(Name name, std::int64_t& number, const Names& names) override {
    const Value& saved = take(name);  // Release 1 saved the number.
    number = saved.is_text() ? static_cast<std::int64_t>(index_of_name("choice", saved.as_text(), names))
                             : saved.as_integer(0, std::ssize(names) - 1);
  }
  void leaf(Name name, bool& flag) override { flag = take(name).as_bool(); }
  void leaf(Name name, std::uint64_t& bits) override {
    const auto parsed = parse_hex(take(name).as_text());
    if (!parsed) throw InputError("expected hexadecimal digits");
    bits = *parsed;
  }
  void leaf(Name name, double& number) override { number = take(name).as_number(); }
  void leaf(Name name, std::string& text) override { text = take(name).as_text(); }
  void leaf(Name name, Map& map) override { map = packer_.unpack_map(take(name)); }
  void leaf(Name name, Value& value) override { value = take(name); }
  void block(Name name, const Block&, const Load& load) override { load(packer_.unpack(take(name))); }
  void begin_object(Name name) override { open_.push_back({&take(name)}); }
  std::size_t begin_list(Name name, std::size_t, std::size_t) override {
    begin_object(name);
    return open_.back().value->as_array().size();
  }
  void end() override { open_.pop_back(); }

 private:
  struct Level {
    const Value* value;
    Name name = nullptr;
    std::size_t items_read = 0;
  };

  const Value& take(Name name) {
    Level& level = open_.back();
    level.name = name;
    return name != nullptr ? level.value->at(name) : level.value->as_array()[level.items_read++];
  }

  std::vector<Level> open_;
  detail::Packer packer_;
};

}  // namespace

std::uint64_t hash_fields(const Fields& fields) {
  Hasher hasher;
  fields(hasher);
  return hasher.finish();
}

Value save_fields(const Fields& fields) {
  Saver saver;
  fields(saver);
  return saver.finish();
}

void load_fields(const Value& saved, const Fields& fields) {
  Loader loader(saved);
  try {
    fields(loader);
  } catch (const InputError& error) {
    throw InputError(cat(loader.place(), ": ", error.what()));
  }
}

/// Books the memory that fields own beyond the struct that holds them.
class MemoryLedger::ByteCounter final : public Archive {
 public:
  ByteCounter(MemoryLedger& ledger, int sign) : ledger_(ledger), sign_(sign) {}

 protected:
  void integer(Name, std::int64_t&, std::int64_t, std::int64_t) override {}
  void leaf(Name, bool&) override {}
  void leaf(Name, std::uint64_t&) override {}
  void leaf(Name, double&) override {}
  void leaf(Name, std::string& text) override { book(text.size()); }
  void leaf(Name, Value& value) override { book(4 * io::json_line(value).size()); }
  void leaf(Name, Map& map) override {
    if (map.empty() || !is_first_or_last_user(map.chunks())) return;
    book(map.chunks()->size() * sizeof(Map::Chunks::value_type));
    for (const auto& chunk : *map.chunks()) {
      if (is_first_or_last_user(chunk.get())) book(sizeof(Map::Chunk));
    }
  }
  void block(Name, const Block& items, const Load&) override { book(items.bytes.size()); }
  void begin_object(Name) override {}
  std::size_t begin_list(Name, std::size_t count, std::size_t item_bytes) override {
    book(count * item_bytes);
    return count;
  }
  void end() override {}
  void shared(const void* address, const std::function<void()>& visit) override {
    if (is_first_or_last_user(address)) visit();
  }

 private:
  void book(std::size_t bytes) {
    constexpr std::int64_t allocation_overhead = 16;
    if (bytes > 0) ledger_.bytes_ += sign_ * (static_cast<std::int64_t>(bytes) + allocation_overhead);
  }

  bool is_first_or_last_user(const void* address) {
    const int users = ledger_.users_[address] += sign_;
    if (users == 0) ledger_.users_.erase(address);
    return users == (sign_ > 0 ? 1 : 0);
  }

  MemoryLedger& ledger_;
  int sign_;
};

void MemoryLedger::book(const Fields& fields, int sign) {
  ByteCounter counter(*this, sign);
  fields(counter);
}

}  // namespace sandpit::sim
