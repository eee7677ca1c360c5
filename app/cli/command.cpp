#include "app/cli/command.hpp"

#include <cstdio>

#include "app/base/log.hpp"

namespace sandpit::app::cli {

const std::string& Arguments::text(std::string_view name) const {
  if (!has(name)) throw InputError(cat(name, " is required"));
  return given.find(name)->second.back();
}

std::int64_t Arguments::integer(std::string_view name, std::int64_t fallback, std::int64_t min,
                                std::int64_t max) const {
  if (!has(name)) return fallback;
  const ParamSpec spec{.name = std::string(name),
                       .min = static_cast<double>(min),
                       .max = static_cast<double>(max),
                       .type = ParamType::integer};
  return spec.parse(text(name)).as_integer();
}

double Arguments::number(std::string_view name, double fallback, double min, double max) const {
  return has(name)
             ? ParamSpec{.name = std::string(name), .min = min, .max = max}.parse(text(name)).as_number()
             : fallback;
}

Cell Arguments::cell(std::string_view name, const Map& map) const {
  const std::string& typed = text(name);
  return at_place(std::string(name), [&] {
    const Cell parsed = parse_cell(typed);
    map.check_contains(parsed);
    return parsed;
  });
}

std::size_t Arguments::choice(std::string_view name, const Names& choices) const {
  return has(name) ? at_place(std::string(name), [&] { return index_of_name("choice", text(name), choices); })
                   : 0;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw InputError("cannot write to standard output");
}

std::pair<std::string, std::string> split_assignment(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError(cat("expected NAME=VALUE, found ", quote(text)));
  return {std::string(trim(text.substr(0, equals))), text.substr(equals + 1)};
}

}  // namespace sandpit::app::cli
