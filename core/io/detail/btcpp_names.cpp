#include "sandpit/core/io/detail/btcpp_names.hpp"

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io::btcpp {

const std::vector<Spelling>& spellings() {
  static const std::vector<Spelling> all = [] {
    std::vector<Spelling> list{
        {"SequenceWithMemory", "SequenceWithMemory", "SequenceStar"},
        {"Parallel",
         "Parallel",
         "Parallel",
         {{"success_count", "success_count", "success_threshold"},
          {"failure_count", "failure_count", "failure_threshold"}}},
        {"ParallelAll", "ParallelAll", "ParallelAll", {{"max_failures", "max_failures", "max_failures"}}},
        {"Repeat", "Repeat", "Repeat", {{"times", "num_cycles", "num_cycles"}}},
        {"Retry",
         "RetryUntilSuccessful",
         "RetryUntilSuccessful",
         {{"times", "num_attempts", "num_attempts"}}},
        {"Delay", "Delay", "Delay", {{"seconds", "delay_msec", "delay_msec", true}}},
        {"Timeout", "Timeout", "Timeout", {{"seconds", "msec", "msec", true}}},
        {"Wait", "Sleep", "Sleep", {{"seconds", "msec", "msec", true}}},
        {"SetBlackboard",
         "SetBlackboard",
         "SetBlackboard",
         {{"key", "output_key", "output_key"}, {"value", "value", "value"}}}};
    for (const char* same : {"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse",
                             "WhileDoElse", "Inverter", "ForceSuccess", "ForceFailure",
                             "KeepRunningUntilFailure", "AlwaysSuccess", "AlwaysFailure"})
      list.push_back({same, same, same});
    return list;
  }();
  return all;
}

const Spelling* spelling_of_theirs(std::string_view id) {
  if (id == "RetryUntilSuccesful") id = "RetryUntilSuccessful";
  const auto found = std::ranges::find_if(
      spellings(), [id](const Spelling& one) { return id == one.version_4 || id == one.version_3; });
  return found == spellings().end() ? nullptr : &*found;
}

std::string attribute_text(const Value& value) {
  if (value.is_text()) return value.as_text();
  if (value.is_number()) return cat(value.as_number());
  if (value.is_array() && value.as_array().size() == 2)
    return cat(attribute_text(value.as_array()[0]), ";", attribute_text(value.as_array()[1]));
  return json_line(value);
}

Value attribute_value(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  Value::Array numbers;
  for (const std::string_view part : split(text, ';')) {
    const auto number = parse_number(part);
    if (!number || cat(*number) != part || numbers.size() == 2) return text;
    numbers.push_back(std::abs(*number) < 1e15 && *number == std::floor(*number) && part != "-0"
                          ? Value(std::llround(*number))
                          : Value(*number));
  }
  return numbers.size() == 1 ? numbers[0] : Value(numbers);
}

std::string first_guess(std::string_view id, std::size_t children) {
  if (children == 0) return "S";
  const auto has = [id](const char* part) { return contains_ignoring_case(id, part); };
  return children > 1 && (has("fallback") || has("selector") || has("recovery") || has("roundrobin"))
             ? "fallback"
             : "sequence";
}

}  // namespace sandpit::io::btcpp
