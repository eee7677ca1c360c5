#include "sandpit/core/io/detail/btcpp_names.hpp"

#include <cctype>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/blackboard.hpp"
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

        {"Repeat", "Repeat", "Repeat", {{"times", "num_cycles", "num_cycles"}}},
        {"Retry",
         "RetryUntilSuccessful",
         "RetryUntilSuccessful",
         {{"times", "num_attempts", "num_attempts"}}},
        {"Delay", "Delay", "Delay", {{"seconds", "delay_msec", "delay_msec", true}}},
        {"Timeout", "Timeout", "Timeout", {{"seconds", "msec", "msec", true}}},
        {"Wait", "Sleep", "Sleep", {{"seconds", "msec", "msec", true}}, Origin::version_4},
        {"SetBlackboard", "SetBlackboard", "SetBlackboard", {{"key", "output_key", "output_key"}}}};
    for (const char* same :
         {"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse", "WhileDoElse",
          "Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure", "AlwaysSuccess",
          "AlwaysFailure", "Switch2", "Switch3", "Switch4", "Switch5", "Switch6"})
      list.push_back({same, same, same});
    for (const char* same :
         {"ParallelAll", "AsyncSequence", "AsyncFallback", "TryCatch", "RunOnce", "Script", "ScriptCondition",
          "Precondition", "UnsetBlackboard", "LoopBool", "LoopDouble", "LoopInt", "LoopString",
          "WasEntryUpdated", "SkipUnlessUpdated", "WaitValueUpdate"})
      list.push_back({same, same, same, {}, Origin::version_4});
    for (const char* same :
         {"RecoveryNode", "PipelineSequence", "NonblockingSequence", "RoundRobin", "PersistentSequence",
          "RateController", "SingleTrigger", "GoalUpdatedController"})
      list.push_back({same, same, same, {}, Origin::nav2});
    for (const char* same :
         {"BlackboardCheckBool", "BlackboardCheckDouble", "BlackboardCheckInt", "BlackboardCheckString"})
      list.push_back({same, same, same, {}, Origin::version_3});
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

const Spelling* spelling_of_ours(std::string_view type) {
  const auto found =
      std::ranges::find_if(spellings(), [type](const Spelling& one) { return type == one.ours; });
  return found == spellings().end() ? nullptr : &*found;
}

const Port* Spelling::port(std::string_view our_name) const {
  const auto found =
      std::ranges::find_if(ports, [our_name](const Port& one) { return our_name == one.ours; });
  return found == ports.end() ? nullptr : &*found;
}

bool skips_with_its_children(const bt::Node& node) {
  static const Names plain{"Sequence",           "Fallback",      "ReactiveSequence", "ReactiveFallback",
                           "SequenceWithMemory", "AsyncSequence", "AsyncFallback",    "Inverter",
                           "ForceSuccess",       "ForceFailure"};
  return !node.placeholder.empty() || spelling_of_ours(node.type) == nullptr ||
         std::ranges::count(plain, node.type) > 0;
}

bool is_xml_name(std::string_view name) {
  const auto may_start = [](unsigned char letter) {
    return std::isalpha(letter) != 0 || letter == '_' || letter == ':' || letter >= 128;
  };
  const auto may_follow = [&](unsigned char letter) {
    return may_start(letter) || std::isdigit(letter) != 0 || letter == '-' || letter == '.';
  };
  return !name.empty() && may_start(name[0]) && std::ranges::all_of(name, may_follow);
}

void add_attribute(pugi::xml_node element, const std::string& name, const std::string& text) {
  if (!is_xml_name(name) || element.attribute(name.c_str()))
    throw InputError(cat("<", element.name(), "> cannot have ", quote(name), " as a further attribute"));
  if (std::ranges::any_of(text, [](char letter) {
        return letter >= 0 && letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
      }))
    throw InputError(cat("XML cannot hold the control character in ", quote(text)));
  element.append_attribute(name.c_str()) = text.c_str();
}

std::string attribute_text(const Value& value) {
  if (value.is_text()) return value.as_text();
  if (value.is_number()) return cat(value.as_number());
  if (value.is_array() && value.as_array().size() == 2 &&
      std::ranges::all_of(value.as_array(), &Value::is_number))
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
  if (numbers.size() == 1) return numbers[0];
  const auto is_coordinate = [](const Value& one) {
    return std::abs(one.as_number()) <= bt::farthest_coordinate;
  };
  return std::ranges::all_of(numbers, is_coordinate) ? Value(numbers) : Value(text);
}

}  // namespace sandpit::io::btcpp
