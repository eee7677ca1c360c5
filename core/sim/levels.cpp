#include "sandpit/core/sim/levels.hpp"

#include <set>

#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {

Level Level::for_document(const Document& document, Map map, const io::Decor& decor, Warnings& warnings) {
  Level level{.map = std::move(map), .art = decor.art};
  const SceneInfo& info = document.scene->info;
  if (info.imports.event_for_mark == nullptr) return level;
  std::set<std::string> taken;
  for (const auto& event : document.events) {
    const bool has_name = is_work(*event) && !event->spec->is_code && event->spec->name != SetParam::name &&
                          std::ranges::count(event->spec->fields, "name", &ParamSpec::name) > 0;
    if (has_name && event->field("name").is_text()) taken.insert(event->field("name").as_text());
  }
  Names left_out;
  for (const io::LevelMark& mark : decor.marks) {
    if (taken.contains(mark.name)) {
      left_out.push_back(quote(mark.name));
    } else {
      level.marks.push_back(
          std::make_shared<const Event>(info.read_event(info.imports.event_for_mark(mark), 0, warnings)));
    }
  }
  if (!left_out.empty())
    warnings.push_back(
        cat("the scene has things of its own called ", join(left_out), ", so the level's are left out"));
  return level;
}

void decorate(Document& document, const Level& level) {
  document.marks.art = level.art;
  document.events.insert(document.events.begin(), level.marks.begin(), level.marks.end());
}

void decorate(Document& document, const io::Decor& decor, Warnings& warnings) {
  decorate(document, Level::for_document(document, document.setup.map, decor, warnings));
}

Value art_value(const io::Art& art) {
  return Value::Object{{"cells", value_of(art.cells)}, {"png", to_base64(art.png)}};
}

std::shared_ptr<const io::Art> art_from(const Value& value) {
  io::Art art{.cells = value.read("cells", cell_from), .png = from_base64(value.text_at("png"))};
  art.image = io::parse_png(art.png);
  return std::make_shared<const io::Art>(std::move(art));
}

}  // namespace sandpit::sim
