#include "sandpit/core/script/members.hpp"

namespace sandpit::script {

Members joined(std::initializer_list<Members> parts) {
  Members all;
  for (const Members& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

std::string read_words(Call& call) {
  constexpr std::size_t longest = 200;
  if (call.next_kind() == Call::Kind::number) return plain_text(call.value());
  const std::string_view text = call.text();
  if (text.size() > longest) throw InputError(cat("that text has more than ", longest, " bytes"));
  return with_broken_utf8_replaced(text);
}

void give_datum(Call& call, const bt::Datum& datum) {
  if (const auto* point = std::get_if<Vec2>(&datum)) return call.give(*point);
  if (const auto* number = std::get_if<double>(&datum)) return call.give(*number);
  const auto* list = std::get_if<bt::List>(&datum);
  if (list == nullptr) return call.give_value(bt::datum_value(datum));
  call.charge(std::ssize(list->items));
  call.give_list();
  for (const Value& item : list->items) {
    give_datum(call, bt::datum_from(item));
    call.add_to_list();
  }
}

}  // namespace sandpit::script
