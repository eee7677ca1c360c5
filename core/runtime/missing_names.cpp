#include "sandpit/core/runtime/missing_names.hpp"

namespace sandpit::runtime {
namespace {

/// A script that numbers its things spells out only the stem.
bool do_scripts_mention(const sim::Scripts* scripts, std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789 _-") + 1);
  return scripts != nullptr && std::ranges::any_of(scripts->sources->as_object(), [stem](const auto& script) {
           return script.second.as_text().find(stem) != std::string::npos;
         });
}

bool is_there(const State& state, const ParamSpec& port, const std::string& name) {
  const auto answers = [&name](const agents::Item& item) { return item.answers_to(name); };
  const bool takes_items = std::ranges::find(port.picks, "item") != port.picks.end();
  return name == "home" || state.has_thing(name) ||
         (takes_items && std::ranges::any_of(state.cast.scenery.items, answers));
}

}  // namespace

void note_missing_names(Play& play, const bt::Tree& tree) {
  for (std::size_t step = 0; step < tree.steps.size(); ++step) {
    for (const ParamSpec& port : tree.steps[step].type->params) {
      const Value* given = port.picks.empty() ? nullptr : tree.origins[step]->param(port.name);
      if (given == nullptr || !given->is_text() || given->as_text().empty() || bt::key_in(*given)) continue;
      const std::string& name = given->as_text();
      if (is_there(play.c.state, port, name) || play.has_place(name) ||
          do_scripts_mention(play.c.scripting.scripts, name))
        continue;
      play.c.note_missing({port.picks == Names{"item"} ? "item" : "", name});
    }
  }
}

}  // namespace sandpit::runtime
