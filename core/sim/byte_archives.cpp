#include "sandpit/core/sim/byte_archives.hpp"

#include <bit>
#include <cmath>

#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::sim {
namespace {

static_assert(std::endian::native == std::endian::little, "Numbers are copied as they lie in memory.");

using ByteCount = std::uint32_t;
using BlockLoader = std::function<void(std::string_view)>;

enum class ValueTag : std::uint8_t { null, no, yes, integer, number, text, array, object };

template <class Narrow>
bool holds_range(std::int64_t min, std::int64_t max) {
  return min >= std::numeric_limits<Narrow>::min() && max <= std::numeric_limits<Narrow>::max();
}

}  // namespace

class ByteCodec::Writer final : public Archive {
 public:
  Writer(ByteCodec& codec, std::size_t reserved) : codec_(codec) { claim(reserved); }

  bool is_transient() const override { return true; }
  std::span<char> written() const { return {codec_.buffer_.data(), next_}; }
  bool has(Name /*name*/, bool is_in_use) override {
    put(is_in_use);
    return is_in_use;
  }

 protected:
  void integer(Name, std::int64_t& number, std::int64_t min, std::int64_t max) override {
    if (holds_range<std::uint8_t>(min, max)) {
      put(static_cast<std::uint8_t>(number));
    } else if (holds_range<std::int32_t>(min, max)) {
      put(static_cast<std::int32_t>(number));
    } else {
      put(number);
    }
  }
  void choice(Name, std::int64_t& number, const Names&) override { put(static_cast<std::uint8_t>(number)); }
  void leaf(Name, bool& flag) override { put(flag); }
  void leaf(Name, std::uint64_t& bits) override { put(bits); }
  void leaf(Name, double& number) override { put(number); }
  void leaf(Name, std::string& text) override { put_bytes(text); }
  void leaf(Name, Value& value) override { put_value(value); }
  void leaf(Name, Map& map) override {
    put(map.width());
    put(map.height());
    if (map.empty()) return;
    if (map != codec_.map_) {
      const std::vector<Terrain> cells = map.cells();
      codec_.packed_map_ = io::zstd_compress({reinterpret_cast<const char*>(cells.data()), cells.size()});
      codec_.map_ = map;
    }
    put_bytes(codec_.packed_map_);
    std::vector<MapLink> links = map.links();
    (*this)(nullptr, links);
  }
  void coordinates(Name, Vec2& point) override { put(point); }
  void block(Name, const Block& items, const BlockLoader&) override { put_bytes(items.bytes); }
  void begin_object(Name) override {}
  std::size_t begin_list(Name, std::size_t count, std::size_t) override {
    put_count(count);
    return count;
  }
  void end() override {}

 private:
  char* claim(std::size_t size) {
    if (static_cast<std::size_t>(end_ - next_) < size) [[unlikely]]
      grow(size);
    char* const start = next_;
    next_ += size;
    return start;
  }

  void grow(std::size_t more) {
    std::vector<char>& buffer = codec_.buffer_;
    const auto used = static_cast<std::size_t>(next_ - buffer.data());
    buffer.resize(2 * (used + more));
    next_ = buffer.data() + used;
    end_ = buffer.data() + buffer.size();
  }

  template <class Plain>
  void put(Plain plain) {
    std::memcpy(claim(sizeof plain), &plain, sizeof plain);
  }
  void put_count(std::size_t count) { put(static_cast<ByteCount>(count)); }
  void put_bytes(std::string_view bytes) {
    put_count(bytes.size());
    if (!bytes.empty()) std::memcpy(claim(bytes.size()), bytes.data(), bytes.size());
  }

  void put_value(const Value& value) {
    if (value.is_null()) {
      put(ValueTag::null);
    } else if (value.is_bool()) {
      put(value.as_bool() ? ValueTag::yes : ValueTag::no);
    } else if (value.is_integer()) {
      put(ValueTag::integer);
      put(value.as_integer());
    } else if (value.is_number()) {
      put(ValueTag::number);
      put(value.as_number());
    } else if (value.is_text()) {
      put(ValueTag::text);
      put_bytes(value.as_text());
    } else if (value.is_array()) {
      put(ValueTag::array);
      put_count(value.as_array().size());
      for (const Value& item : value.as_array()) put_value(item);
    } else {
      put(ValueTag::object);
      put_count(value.as_object().size());
      for (const auto& [key, member] : value.as_object()) {
        put_bytes(key);
        put_value(member);
      }
    }
  }

  ByteCodec& codec_;
  char* next_ = codec_.buffer_.data();
  char* end_ = next_ + codec_.buffer_.size();
};

class ByteCodec::Reader final : public Archive {
 public:
  Reader(ByteCodec& codec, std::string_view bytes) : codec_(codec), rest_(bytes) {}

  bool is_done() const { return rest_.empty(); }
  bool is_loading() const override { return true; }
  bool is_transient() const override { return true; }
  bool has(Name /*name*/, bool /*is_in_use*/) override { return take_flag(); }

 protected:
  void integer(Name, std::int64_t& number, std::int64_t min, std::int64_t max) override {
    if (holds_range<std::uint8_t>(min, max)) {
      number = take<std::uint8_t>();
    } else if (holds_range<std::int32_t>(min, max)) {
      number = take<std::int32_t>();
    } else {
      number = take<std::int64_t>();
    }
    if (number < min || number > max) throw_input_error("a number is out of range");
  }
  void choice(Name, std::int64_t& number, const Names& names) override {
    number = take<std::uint8_t>();
    if (number >= std::ssize(names)) throw_input_error("a choice is out of range");
  }
  void leaf(Name, bool& flag) override { flag = take_flag(); }
  void leaf(Name, std::uint64_t& bits) override { bits = take<std::uint64_t>(); }
  void leaf(Name, double& number) override { number = take_finite(); }
  void leaf(Name, std::string& text) override { text = take_bytes(); }
  void leaf(Name, Value& value) override { value = take_value(0); }
  void leaf(Name, Map& map) override {
    const auto width = take<int>();
    const auto height = take<int>();
    map = width == 0 && height == 0 ? Map() : unpacked_map(width, height, take_bytes());
    if (map.empty()) return;
    std::vector<MapLink> links;
    (*this)(nullptr, links);
    map.set_links(std::move(links));
    codec_.map_ = map;
  }
  void coordinates(Name, Vec2& point) override {
    point.x = take_finite();
    point.y = take_finite();
  }
  void block(Name, const Block&, const BlockLoader& load) override { load(take_bytes()); }
  void begin_object(Name) override {}
  std::size_t begin_list(Name, std::size_t, std::size_t) override { return take_count(); }
  void end() override {}

 private:
  std::string_view claim(std::size_t size) {
    if (size > rest_.size()) throw_input_error("it ends too soon");
    const std::string_view claimed = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return claimed;
  }

  template <class Plain>
  Plain take() {
    Plain plain;
    const std::string_view bytes = claim(sizeof plain);
    std::memcpy(&plain, bytes.data(), bytes.size());
    return plain;
  }
  bool take_flag() { return take<std::uint8_t>() != 0; }
  double take_finite() {
    const auto number = take<double>();
    if (!std::isfinite(number)) throw_input_error("it holds something that is not a number");
    return number;
  }
  /// Every item takes at least a byte.
  std::size_t take_count() {
    const auto count = take<ByteCount>();
    if (count > rest_.size()) throw_input_error("it ends too soon");
    return count;
  }
  std::string_view take_bytes() { return claim(take_count()); }

  const Map& unpacked_map(int width, int height, std::string_view packed) {
    const bool is_known =
        width == codec_.map_.width() && height == codec_.map_.height() && packed == codec_.packed_map_;
    if (is_known) return codec_.map_;
    Map::check_size(width, height);
    const std::size_t count = static_cast<std::size_t>(width) * height;
    const std::string bytes = io::zstd_decompress(packed, count);
    const std::span cells(reinterpret_cast<const Terrain*>(bytes.data()), bytes.size());
    if (cells.size() != count || std::ranges::max(cells) > dearest_terrain)
      throw_input_error("the map's cells are damaged");
    codec_.map_ = Map(width, height, cells);
    codec_.packed_map_ = packed;
    return codec_.map_;
  }

  Value take_value(std::size_t depth) {
    constexpr std::size_t most_reserved = 16;  // So that a damaged count claims no memory.
    if (depth > io::max_nesting) throw_input_error("it is nested too deeply");
    switch (take<ValueTag>()) {
      case ValueTag::null: return {};
      case ValueTag::no: return false;
      case ValueTag::yes: return true;
      case ValueTag::integer: return take<std::int64_t>();
      case ValueTag::number: return take_finite();
      case ValueTag::text: return take_bytes();
      case ValueTag::array: {
        const std::size_t count = take_count();
        Value::Array items;
        items.reserve(std::min(count, most_reserved));
        while (items.size() < count) items.push_back(take_value(depth + 1));
        return items;
      }
      case ValueTag::object: {
        const std::size_t count = take_count();
        Value::Object members;
        members.reserve(std::min(count, most_reserved));
        while (members.size() < count) {
          const std::string_view key = take_bytes();
          members.emplace_back(key, take_value(depth + 1));
        }
        return members;
      }
    }
    throw_input_error("it holds an unknown kind of value");
  }

  ByteCodec& codec_;
  std::string_view rest_;
};

std::span<char> ByteCodec::write(std::size_t reserved, const Fields& fields) {
  Writer writer(*this, reserved);
  fields(writer);
  return writer.written();
}

void ByteCodec::read(std::string_view bytes, const Fields& fields) {
  Reader reader(*this, bytes);
  fields(reader);
  if (!reader.is_done()) throw InputError("it goes on after its end");
}

}  // namespace sandpit::sim
