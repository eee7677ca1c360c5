#include "sandpit/core/script/data.hpp"

#include "sandpit/core/script/detail/encoding.hpp"

namespace sandpit::script {
namespace {

using detail::Count;
using detail::Tag;
using Entries = std::vector<std::pair<std::string, std::string>>;

/// After its first tag.
Entries read_table(detail::Reader& reader, Tag tag, int depth);

std::string table_text(const Entries& entries) {
  constexpr std::size_t longest = 120;
  std::string text;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (text.size() > longest) return cat("{", text, ", … ", entries.size(), " in all}");
    const bool is_in_sequence = entries[i].first == cat(i + 1);
    text += cat(i > 0 ? ", " : "", is_in_sequence ? "" : entries[i].first + " = ", entries[i].second);
  }
  return cat("{", text, "}");
}

std::string read_as_text(detail::Reader& reader, int depth, bool is_key) {
  const Tag tag = reader.take<Tag>();
  switch (tag) {
    case Tag::no: return "false";
    case Tag::yes: return "true";
    case Tag::integer: return cat(reader.take<std::int64_t>());
    case Tag::real: {
      const auto number = reader.take<double>();
      if (std::isnan(number) && is_key) break;
      return std::isfinite(number) ? brief_text(number) : std::to_string(number);
    }
    case Tag::text: {
      const std::string_view text = reader.take_bytes(reader.take<Count>());
      return is_key ? with_broken_utf8_replaced(text) : quote(text);
    }
    case Tag::agent: return cat("agent ", reader.take<Count>());
    case Tag::constant: return with_broken_utf8_replaced(reader.take_bytes(reader.take<Count>()));
    case Tag::again: reader.take<Count>(); return "(the same table as before)";
    case Tag::object:
    case Tag::vector:
    case Tag::shared_table:
    case Tag::table:
      if (!is_key) return table_text(read_table(reader, tag, depth + 1));
  }
  throw InputError("the memory holds something that no script could have put there");
}

Entries read_entries(detail::Reader& reader, int depth) {
  if (depth > Data::deepest) throw InputError("the memory is nested too deeply");
  const auto listed = reader.take<Count>();
  const auto keyed = reader.take<Count>();
  Entries entries;
  for (Count i = 0; i < listed; ++i) entries.emplace_back(cat(i + 1), read_as_text(reader, depth, false));
  for (Count i = 0; i < keyed; ++i) {
    std::string key = read_as_text(reader, depth, true);
    entries.emplace_back(std::move(key), read_as_text(reader, depth, false));
  }
  return entries;
}

Entries read_table(detail::Reader& reader, Tag tag, int depth) {
  const Tag inner = tag == Tag::object || tag == Tag::vector ? reader.take<Tag>() : tag;
  if (inner != Tag::table && inner != Tag::shared_table) throw InputError("the memory is not a table");
  Entries entries = read_entries(reader, depth);
  if (tag == Tag::object) read_as_text(reader, depth, false);
  return entries;
}

}  // namespace

const Data::Bytes& Data::nothing() {
  static const std::vector<std::uint8_t> none;
  static const Bytes unowned(std::shared_ptr<void>(), &none);  // So that copying it counts no references.
  return unowned;
}

void Data::assign(std::string_view encoded) {
  if (encoded == bytes()) return;
  bytes_ = encoded.empty()
               ? nothing()
               : std::make_shared<const std::vector<std::uint8_t>>(encoded.begin(), encoded.end());
}

Entries Data::entries() const {
  if (empty()) return {};
  detail::Reader reader(bytes());
  Entries all = read_table(reader, reader.take<Tag>(), 1);
  if (!reader.is_done()) throw InputError("the memory goes on after its table");
  return all;
}

void Data::fields(Archive& a) {
  a("bytes", bytes_);
  if (a.is_loading()) entries();
}

}  // namespace sandpit::script
