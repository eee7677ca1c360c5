#include "sandpit/core/sim/scenario.hpp"

#include "sandpit/core/base/params.hpp"

namespace sandpit::sim {
namespace {

io::ScenarioQuery query_from(const Value& item) {
  io::ScenarioQuery query{.start = item.read("from", cell_from),
                          .goal = item.read("to", cell_from),
                          .length_text = item.text_at("length")};
  const std::optional<double> length = parse_number(query.length_text);
  if (!length) throw InputError(cat("length: ", quote(query.length_text), " is not a number"));
  query.length = *length;
  return query;
}

}  // namespace

Value Scenario::to_value() const {
  Value::Array items;
  for (const io::ScenarioQuery& query : queries) {
    // The length stays text, because its digits give the tolerance.
    items.emplace_back(Value::Object{
        {"from", value_of(query.start)}, {"to", value_of(query.goal)}, {"length", query.length_text}});
  }
  return Value::Object{{"name", name}, {"queries", std::move(items)}};
}

Scenario Scenario::from_value(const Value& value, Warnings& warnings) {
  value.warn_of_unknown_keys({"name", "queries"}, warnings);
  Scenario scenario{value.text_at("name")};
  for (const Value& item : value.at("queries").as_array()) {
    at_place(cat("queries[", scenario.queries.size(), "]"),
             [&] { scenario.queries.push_back(query_from(item)); });
  }
  return scenario;
}

}  // namespace sandpit::sim
