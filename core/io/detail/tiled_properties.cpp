#include "sandpit/core/io/detail/tiled_properties.hpp"

#include <filesystem>

#include "sandpit/core/io/detail/tiled_parts.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::tiled {
namespace {

constexpr int deepest_class = 8;

std::optional<std::string> project_of(const std::string& map_file) {
  constexpr int folders_searched = 4;
  const auto is_project = [](const std::string& path) {
    return extension_of(path) == ".tiled-project" && is_regular_file(path);
  };
  Names found;
  std::ranges::copy_if(given_together_with(map_file), std::back_inserter(found), is_project);
  std::error_code error;
  std::filesystem::path folder = std::filesystem::absolute(map_file, error).lexically_normal();
  for (int tried = 0; tried < folders_searched && found.empty(); ++tried) {
    folder = folder.parent_path();
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
      if (is_project(entry->path().generic_string())) found.push_back(entry->path().generic_string());
    }
  }
  return found.empty() ? std::nullopt : std::optional(std::ranges::min(found));
}

/// A map calls it "propertytype", and a project "propertyType".
std::string type_name_of(const Value& property) {
  return text_in(property, property.find("propertyType") != nullptr ? "propertyType" : "propertytype");
}

/// What a word such as "Solid" or "Walkable" says, as the value of a property that is about blocking.
bool answer_to(const std::string& name, const Value& value) {
  static const Names openings{"open", "free", "air", "trigger", "sensor"};
  const std::optional<bool> asks_if_it_blocks = detail::meaning_of_property(name);
  if (!asks_if_it_blocks || !value.is_text()) return says_yes(value);
  const std::string word = lower_case(trim(value.as_text()));
  if (std::ranges::count(openings, word) > 0 || detail::names_open_ground(word)) return !*asks_if_it_blocks;
  return detail::sign_in(word) != detail::WallSign::none ? *asks_if_it_blocks : says_yes(value);
}

/// TMX lists a class's members as properties, and JSON has them by name.
Value::Array members_of(const Value& property) {
  Value::Array members = list_in(property, "properties");
  const Value* by_name = property.find("value");
  for (const auto& [name, value] :
       by_name != nullptr && by_name->is_object() ? by_name->as_object() : Value::Object())
    members.emplace_back(Value::Object{{"name", name}, {"value", value}});
  return members;
}

}  // namespace

bool says_yes(const Value& value) {
  static const Names denials{"", "false", "0", "no", "none", "off", "never"};
  if (value.is_bool()) return value.as_bool();
  if (value.is_number()) return value.as_number() != 0;
  return value.is_text() && std::ranges::count(denials, lower_case(trim(value.as_text()))) == 0;
}

CustomTypes CustomTypes::for_map(const std::string& map_file, Warnings& warnings) {
  CustomTypes read;
  const std::optional<std::string> path = map_file.empty() ? std::nullopt : project_of(map_file);
  if (!path) return read;
  try {
    const Value project = parse_json(read_text_file(*path));
    for (const Value& type : list_in(project, "propertyTypes")) read.types_[text_in(type, "name")] = type;
  } catch (const InputError& error) {
    warnings.push_back(cat("the project ", quote(*path), " cannot be read (", error.what(),
                           "), so the defaults of its classes are missed"));
  }
  return read;
}

const Value* CustomTypes::find(const std::string& name) const {
  const auto found = types_.find(name);
  return found == types_.end() ? nullptr : &found->second;
}

Properties CustomTypes::properties_of(const Value& owner, const std::string& class_name) const {
  Properties properties;
  // Before Tiled 1.2, its JSON had them by name.
  if (const Value* given = owner.find("properties"); given != nullptr && given->is_object()) {
    for (const auto& [name, value] : given->as_object()) properties.try_emplace(name, answer_to(name, value));
  }
  // What comes first stands, and a member must not hide a property of the same name.
  for (const bool of_classes : {false, true}) {
    for (const Value& property : list_in(owner, "properties")) {
      if ((text_in(property, "type") == "class") == of_classes) add(property, 0, properties);
    }
  }
  add_defaults(class_name, 1, properties);
  return properties;
}

void CustomTypes::add_defaults(const std::string& class_name, int depth, Properties& properties) const {
  constexpr std::int64_t most_defaults = 2'000'000;
  const Value* type = find(class_name);
  if (type == nullptr) return;
  for (const Value& member : list_in(*type, "members")) {
    if (++defaults_read_ > most_defaults)
      throw InputError("the project's classes are past the limit of 2 million members for one map");
    add(member, depth, properties);
  }
}

void CustomTypes::add(const Value& property, int depth, Properties& properties) const {
  const std::string name = text_in(property, "name");
  const Value* value = property.find("value");
  if (properties.contains(name)) return;
  if (text_in(property, "type") == "class" || (value != nullptr && value->is_object())) {
    if (depth < deepest_class) add_class(property, depth + 1, properties);
  } else if (!type_name_of(property).empty()) {
    const Names values = values_of_enum(property);
    properties[name] =
        std::ranges::any_of(values, [&name](const std::string& one) { return answer_to(name, one); });
    for (const std::string& one : values) {
      if (says_yes(one) && !parse_number(one)) properties.try_emplace(one, true);
    }
  } else {
    // One that was given only a name is a tag. A class's empty text is just empty.
    const bool is_tag = depth == 0 && (value == nullptr || *value == Value(""));
    properties[name] = is_tag || (value != nullptr && answer_to(name, *value));
  }
}

void CustomTypes::add_class(const Value& property, int depth, Properties& properties) const {
  const std::string name = text_in(property, "name");
  const Value* type = find(type_name_of(property));
  Properties members;
  for (Value member : members_of(property)) {
    // JSON does not repeat a member's type.
    for (const Value& declared : type != nullptr ? list_in(*type, "members") : Value::Array()) {
      if (text_in(declared, "name") == text_in(member, "name"))
        member.set("propertytype", type_name_of(declared));
    }
    add(member, depth, members);
  }
  add_defaults(type_name_of(property), depth, members);
  const std::optional<bool> asks_if_it_blocks = detail::meaning_of_property(name);
  const std::optional<bool> blocks = verdict_of(members);
  properties[name] = asks_if_it_blocks && blocks
                         ? *blocks == *asks_if_it_blocks
                         : std::ranges::any_of(members, [](const auto& member) { return member.second; });
  for (const auto& [member, says] : members) {
    properties.try_emplace(member, says);
    properties.try_emplace(cat(name, ".", member), says);
  }
}

Names CustomTypes::values_of_enum(const Value& property) const {
  const Value* given = property.find("value");
  if (given == nullptr) return {};
  const std::string text = given->is_text() ? given->as_text() : given->describe();
  const Value* type = find(type_name_of(property));
  const std::optional<std::int64_t> number = parse_integer(text);
  Names values;
  if (type == nullptr || !number) {
    for (const std::string_view one : split(text, ',')) values.emplace_back(trim(one));
    return values;
  }
  constexpr int most_flags = 63;
  const bool has_flags = type->find("valuesAsFlags") != nullptr && says_yes(type->at("valuesAsFlags"));
  const Value::Array& all = list_in(*type, "values");
  for (int i = 0; i < std::ssize(all); ++i) {
    const bool is_chosen =
        has_flags ? i < most_flags && (static_cast<std::uint64_t>(*number) >> i & 1U) != 0 : i == *number;
    if (is_chosen) values.push_back(all[i].as_text());
  }
  return values;
}

}  // namespace sandpit::io::tiled
