#include "app/editor/model/scenario_name.hpp"

#include <filesystem>

#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {

ScenarioName ScenarioName::at(const std::string& path) {
  std::string map = std::filesystem::path(path).replace_extension().generic_string();
  const std::string unnumbered = map.substr(0, map.find_last_not_of("0123456789") + 1);
  bool is_of_agents = false;
  for (const std::string_view kind : {"-random-", "-even-"}) {
    if (!unnumbered.ends_with(kind)) continue;
    map = unnumbered.substr(0, unnumbered.size() - kind.size()) + ".map";
    is_of_agents = true;
  }
  return {io::extension_of(map) == ".map" && io::file_exists(map) ? map : "", is_of_agents};
}

}  // namespace sandpit::app::editor
