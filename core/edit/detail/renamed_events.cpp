#include "sandpit/core/edit/detail/renamed_events.hpp"

#include <unordered_set>

namespace sandpit::sim::detail {
namespace {

using Spans = std::vector<const NameSpan*>;

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

bool gives_first_name(const Event& event) {
  return event.spec->name == SetProperty::name && event.field("property") == Value(first_name_property);
}

class EventRenamer {
 public:
  EventRenamer(Document& document, const NewNames& names, bool agents_have_first_names)
      : document_(document),
        old_(std::move(document.events)),
        names_(names),
        agents_have_first_names_(agents_have_first_names) {
    for (const NameSpan& span : names.spans()) {
      if (span.event) begun_by_[*span.event].push_back(&span);
      if (!is_renamed(span)) continue;
      freed_stems_.emplace(without_number(span.name));
      if (!span.event) made_by_scripts_.push_back(&span);
    }
    for (std::size_t i = 0; i < old_.size(); ++i) {
      const NameSpan* agent = gives_first_name(*old_[i]) ? subject_of(i) : nullptr;
      if (agent != nullptr) have_first_names_.insert(agent->thing);
    }
  }

  void run() {
    document_.events.clear();
    const Position saved = document_.saved.position;
    auto made = made_by_scripts_.begin();
    for (std::size_t i = 0; i <= old_.size(); ++i) {
      const Position here{i < old_.size() ? old_[i]->tick : never.tick, i};
      const auto add_births_through = [&](Position last) {
        for (; made != made_by_scripts_.end() && (*made)->begin <= last; ++made) rename_at_birth(**made);
      };
      if (i == saved.events_applied) {
        add_births_through(saved);
        saved_events_applied_ = document_.events.size();
      }
      add_births_through(here);
      if (i < old_.size()) add_renamed(i);
    }
    if (document_.saved.world) document_.saved.position.events_applied = saved_events_applied_;
  }

 private:
  bool is_renamed(const NameSpan& span) const { return names_.of(span) != span.name; }
  Position before(std::size_t index) const { return {old_[index]->tick, index}; }
  const NameSpan* subject_of(std::size_t index) const {
    const Value& name = old_[index]->field("name");
    return name.is_text() ? names_.bearer(name.as_text(), before(index)) : nullptr;
  }

  /// `value` is one name or a list of them.
  void rename_as_at(Value& value, Position position) const {
    if (value.is_array()) {
      for (Value& item : value.as_array()) rename_as_at(item, position);
    } else if (const NameSpan* span = value.is_text() ? names_.bearer(value.as_text(), position) : nullptr) {
      value = names_.of(*span);
    }
  }

  void add_property(Tick tick, const std::string& thing, const char* property, const std::string& value) {
    Warnings none;
    const Value set = command(SetProperty::name, {{"name", thing}, {"property", property}, {"value", value}});
    document_.events.push_back(
        std::make_shared<const Event>(document_.scene->info.read_event(set, tick, none)));
  }

  void keep_first_name(const NameSpan& span) {
    const bool needs_it = agents_have_first_names_ && span.agent >= 0 && span.is_first && is_renamed(span);
    if (needs_it && !have_first_names_.contains(span.thing))
      add_property(span.begin.tick, names_.of(span), first_name_property, span.name);
  }

  /// No event places it, so one renames it as soon as it is there; unless its script now gives it the new
  /// name.
  void rename_at_birth(const NameSpan& span) {
    const Document so_far{.scene = document_.scene, .setup = document_.setup, .events = document_.events};
    if (!births_) births_.emplace(so_far, [](const std::string& /*said_by_any_replay*/) {}, 0);
    const std::size_t known = births_->events().size();
    births_->rewrite(known, {so_far.events.begin() + static_cast<std::ptrdiff_t>(known), so_far.events.end()},
                     span.begin.tick);
    const bool has_new_name = !births_->world().properties(names_.of(span), births_->scratch()).specs.empty();
    if (!has_new_name) add_property(span.begin.tick, span.name, "name", names_.of(span));
    keep_first_name(span);
  }

  void rename_members(Value& member_names, const Spans& members) const {
    std::map<std::string, std::string> numbered_names;  // By the name that each has now.
    for (const auto& [numbered, name] :
         member_names.is_object() ? member_names.as_object() : Value::Object()) {
      if (name.is_text()) numbered_names.emplace(name.as_text(), numbered);
    }
    Value::Object changed;
    for (const NameSpan* member : members) {
      const auto known = numbered_names.find(member->name);
      const std::string& numbered = known != numbered_names.end() ? known->second : member->name;
      if (numbered != names_.of(*member)) changed.emplace_back(numbered, names_.of(*member));
    }
    member_names = changed.empty() ? Value() : Value(std::move(changed));
  }

  /// Of an event that places one thing, or is done to things. `begun` are the names that it gives.
  void rename_subjects(Event& event, std::size_t index, const Spans& begun) const {
    const bool places_one =
        begun.size() == 1 && begun.front()->is_first && event.spec->name != CopyThings::name;
    for (std::size_t i = 0; i < event.values.size(); ++i) {
      const std::string& field = event.spec->fields[i].name;
      Value& value = event.values[i];
      if (field == "name" && places_one) {
        // One without a name takes the first free one, which may now be another.
        const bool may_differ = freed_stems_.contains(std::string(without_number(begun.front()->name)));
        if (may_differ) value = names_.of(*begun.front());
      } else if (field == "name" || (field == "agent" && value.is_text())) {
        rename_as_at(value, before(index));
      } else if (field == "as" || (field == "value" && is_rename(*old_[index]))) {
        rename_as_at(value, {event.tick, index + 1});
      }
    }
  }

  /// It would give a thing the name that it has anyway.
  static bool has_become_idle(const Event& event) {
    if (!is_rename(event) && !gives_first_name(event)) return false;
    return event.field("name") == event.field("value") ||
           event.field("name") == Value::Array{event.field("value")};
  }

  void add_renamed(std::size_t index) {
    if (!is_about_things(*old_[index])) {
      document_.events.push_back(old_[index]);
      return;
    }
    Event event = *old_[index];
    const Spans& begun = begun_by_[index];
    const bool is_group = field_of(event, member_names_field) != nullptr;
    if (!is_group) {
      rename_subjects(event, index, begun);
    } else if (std::ranges::any_of(begun, [this](const NameSpan* member) { return is_renamed(*member); })) {
      rename_members(event.field(member_names_field), begun);
    }
    if (event.values == old_[index]->values) {
      document_.events.push_back(old_[index]);
    } else if (!has_become_idle(event)) {
      document_.events.push_back(std::make_shared<const Event>(std::move(event)));
    }
    if (is_group) return;
    for (const NameSpan* span : begun) keep_first_name(*span);
  }

  Document& document_;
  const Events old_;
  const NewNames& names_;
  bool agents_have_first_names_;
  std::unordered_map<std::size_t, Spans> begun_by_;  ///< By the index of an event.
  Spans made_by_scripts_;                            ///< Only those that are renamed.
  std::unordered_set<std::string> freed_stems_;
  std::unordered_set<std::size_t> have_first_names_;
  std::optional<Timeline> births_;  ///< The new run, as far as the last of `made_by_scripts_`.
  std::size_t saved_events_applied_ = 0;
};

}  // namespace

void rename_in_events(Document& document, const NewNames& names, bool agents_have_first_names) {
  EventRenamer(document, names, agents_have_first_names).run();
}

}  // namespace sandpit::sim::detail
