#include "app/editor/shell/perspectives.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::editor {
namespace {

dock::Layout saved_layout(const Value* saved, const dock::Layout& standard) {
  try {
    return saved == nullptr ? standard : dock::Layout::from_value(*saved, standard);
  } catch (const InputError& error) {
    log::warning(cat("A saved layout is damaged (", error.what(), "); the standard one is used."));
    return standard;
  }
}

}  // namespace

Perspectives::Perspectives(const Value& saved, Standard standard) : standard_(standard) {
  for (const Perspective perspective : all_perspectives) {
    const dock::Layout usual = standard(perspective);
    standard_values_.push_back(usual.to_value());
    layouts_.push_back(saved_layout(saved.find(perspective_names[static_cast<int>(perspective)]), usual));
  }
}

bool Perspectives::applies(Perspective perspective, const sim::SceneInfo& info) {
  if (perspective == Perspective::brain) return !info.trees.empty();
  // Where scripts are an extra, they take room only once there is one.
  if (perspective == Perspective::script)
    return info.scripting && (info.scripting.words != nullptr || info.unscripted != nullptr);
  return true;
}

std::optional<Perspective> Perspectives::home_of(const std::string& panel) {
  if (panel == "tree") return Perspective::brain;
  if (panel == "script") return Perspective::script;
  if (panel == "experiments" || panel == "reports") return Perspective::lab;
  return std::nullopt;
}

Perspective Perspectives::shown_for(const sim::SceneInfo& info) const {
  const auto chosen = chosen_.find(info.name);
  if (chosen != chosen_.end() && applies(chosen->second, info)) return chosen->second;
  return info.subject == sim::Subject::tree ? Perspective::brain : Perspective::level;
}

Value Perspectives::to_value() const {
  Value::Object changed;
  for (std::size_t i = 0; i < layouts_.size(); ++i) {
    Value layout = layouts_[i].to_value();
    if (layout != standard_values_[i]) changed.emplace_back(perspective_names[i], std::move(layout));
  }
  return changed;
}

}  // namespace sandpit::app::editor
