#include "sandpit/core/edit/rename.hpp"

#include "sandpit/core/edit/detail/live_references.hpp"
#include "sandpit/core/edit/detail/renamed_events.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

void apply_command_to(World& world, const Value& command, Scratch& scratch) {
  Warnings already_given;
  world.apply(world.info().read_event(command, world.tick(), already_given), scratch);
}

Value property_command(const std::string& thing, const char* property, const std::string& value) {
  return command(SetProperty::name, {{"name", thing}, {"property", property}, {"value", value}});
}

void check_renames(Timeline& timeline, const std::vector<Rename>& renames) {
  const Names things = names_of(timeline.world().things(timeline.scratch()));
  const NameSet present(things.begin(), things.end());
  NameSet given;
  for (const Rename& rename : renames) {
    if (!present.contains(rename.from)) throw InputError(unknown_name("thing", rename.from, things));
    const bool is_given_twice = !given.insert(rename.to).second;
    if (is_given_twice || present.contains(rename.to))
      throw InputError(cat("something is called ", quote(rename.to), " already"));
    if (bt::key_in(rename.to))
      throw InputError(
          cat("a thing cannot be called ", quote(rename.to), ", since a node would take that for a key"));
  }
  // The scene has its own limits on a name.
  const auto length_of_name = [](const Rename& rename) { return rename.to.size(); };
  for (const Rename& rename :
       {std::ranges::min(renames, {}, length_of_name), std::ranges::max(renames, {}, length_of_name)})
    apply_command_to(*timeline.world().clone(), property_command(rename.from, "name", rename.to),
                     timeline.scratch());
}

bool takes_first_names(Timeline& timeline) {
  for (const Thing& thing : timeline.world().things(timeline.scratch())) {
    if (thing.agent < 0) continue;
    try {
      apply_command_to(*timeline.world().clone(),
                       property_command(thing.name, first_name_property, thing.name), timeline.scratch());
    } catch (const InputError&) {
      return false;
    }
    break;
  }
  return true;
}

/// Goes through all that a document starts from, and then its events.
class DocumentWalk {
 public:
  explicit DocumentWalk(Document& document) : document_(document) {}

  /// Both are for the piece that the finder is looking at.
  Position position() const { return position_; }
  bool is_at_newest() const { return is_at_newest_; }

  void run(const ReferenceFinder& finder) {
    newest_ = newest_code_after(document_.events, -1);
    Setup& setup = document_.setup;
    in_pieces(setup.scripts, SetScript::name,
              [&](Value& text, const std::string& name) { return finder.in_script(text, name); });
    in_pieces(setup.trees, SetTree::name,
              [&](Value& tree, const std::string& name) { return finder.in_tree(tree, name); });
    is_at_newest_ = true;
    for (auto& [name, value] : setup.script_params.as_object()) finder.in_script_param(value, name);
    for (auto& event : document_.events) {
      position_.tick = event->tick;
      is_at_newest_ = !event->spec->is_code || std::ranges::find(newest_, event) != newest_.end();
      if (!event->spec->edits_map) {
        Event changed = *event;
        if (finder.in_event(changed)) event = std::make_shared<const Event>(std::move(changed));
      }
      ++position_.events_applied;
    }
  }

 private:
  template <class Visit>
  void in_pieces(std::shared_ptr<const Value>& pieces, std::string_view event_type, const Visit& visit) {
    if (!pieces) return;
    Value changed = *pieces;
    for (auto& piece : changed.as_object()) {
      is_at_newest_ = std::ranges::none_of(newest_, [&](const auto& edit) {
        return edit->spec->name == event_type && edit->field("name") == Value(piece.first);
      });
      visit(piece.second, piece.first);
    }
    if (changed != *pieces) pieces = std::make_shared<const Value>(std::move(changed));
  }

  Document& document_;
  Events newest_;
  Position position_;
  bool is_at_newest_ = true;
};

/// Those of the old and new names to which anything probably refers.
NameSet names_referred_to(Timeline& timeline, const std::vector<Rename>& renames, ScriptRedirector scripts) {
  NameSet names;
  for (const Rename& rename : renames) names.insert({rename.from, rename.to});
  NameSet found;
  const auto note = [&found](const Reference& reference) {
    if (reference.certainty != Reference::Certainty::unlikely) found.insert(reference.name);
    return std::nullopt;
  };
  Document document = timeline.document();
  DocumentWalk(document).run({timeline, std::move(names), scripts, note});
  return found;
}

/// The commands that put back what the blackboards hold, with its references redirected.
std::vector<Value> blackboard_commands(const World& world, const ReferenceFinder& finder) {
  std::vector<Value> commands;
  const auto add = [&](const bt::Blackboard& board, const bt::Keys& keys, int agent) {
    for (std::size_t i = 0; i < board.size(); ++i) {
      Value held = bt::datum_value(board[i].value);
      finder.in_field(held, {.name = keys[i].name, .picks = {"place"}}, "Blackboard");
      commands.push_back(command(SetKey::name, {{"key", keys[i].name}, {"value", held}, {"agent", agent}}));
    }
  };
  if (world.forest() == nullptr) return commands;
  add(world.population()->shared, world.forest()->shared_keys, -1);
  for (const bt::Mind& mind : world.population()->minds())
    add(mind.board, world.forest()->trees[mind.tree].keys, mind.agent);
  return commands;
}

/// No replay leads to such a state, so it is edited instead. The run begins there.
std::unique_ptr<World> renamed_state(const Document& document, const detail::NewNames& names,
                                     const ReferenceFinder& finder) {
  std::unique_ptr<World> world = document.saved.world->clone();
  Scratch scratch;
  Value trees;
  for (std::size_t i = 0; world->forest() != nullptr && i < world->forest()->trees.size(); ++i)
    trees.set(world->forest()->names[i], world->forest()->trees[i].source->to_value());
  const Value* scripts = world->scripts() != nullptr ? world->scripts()->sources.get() : nullptr;
  std::vector<Value> commands = detail::redirect_code(&trees, scripts, world->script_params(), finder);
  const auto add = [&commands](std::vector<Value> more) {
    std::ranges::move(more, std::back_inserter(commands));
  };
  // Networks come last, since they name agents by their new names.
  std::vector<Value> properties = detail::redirect_properties(*world, scratch, document.events, finder, {});
  const auto networks =
      std::ranges::find(properties, SetNetwork::name, [](const Value& one) { return one.text_at("type"); });
  add({properties.begin(), networks});
  // Each passes through a name of its own, since one may take another's.
  std::vector<Value> last_steps;
  for (const detail::NameSpan& span : names.spans()) {
    if (!span.holds(document.saved.position) || names.of(span) == span.name) continue;
    const std::string passing = cat("\t", last_steps.size());
    commands.push_back(property_command(span.name, "name", passing));
    last_steps.push_back(property_command(passing, "name", names.of(span)));
  }
  add(std::move(last_steps));
  add({networks, properties.end()});
  add(blackboard_commands(*world, finder));
  for (const Value& one : commands) apply_command_to(*world, one, scratch);
  return world;
}

}  // namespace

Renaming plan_renaming(Timeline& timeline, const std::vector<Rename>& renames, const Choices& choices,
                       ScriptRedirector scripts) {
  if (renames.empty()) return {timeline.document()};
  check_renames(timeline, renames);
  const Tick start = 0;
  timeline.revisit({&start, 1}, [](const World& /*only_to_check_the_saved_state*/) {});
  const detail::NewNames names(timeline, renames, names_referred_to(timeline, renames, scripts));

  Renaming plan{.document = timeline.document(), .notes = names.notes()};
  DocumentWalk walk(plan.document);
  const auto redirect = [&](Reference reference) -> std::optional<Value> {
    const detail::NewNames::Following& following = names.followings().find(reference.name)->second;
    if (walk.position() >= following.until) return std::nullopt;
    if (following.is_offered)
      reference.certainty = std::max(reference.certainty, Reference::Certainty::likely);
    const bool is_changed = is_chosen(reference, choices);
    if (!is_changed && reference.certainty != Reference::Certainty::unlikely) plan.leaves_references = true;
    if (reference.certainty != Reference::Certainty::sure && walk.is_at_newest())
      plan.references.push_back(std::move(reference));
    return is_changed ? std::optional<Value>(following.to) : std::nullopt;
  };
  NameSet followed;
  for (const auto& following : names.followings()) followed.insert(following.first);
  const ReferenceFinder finder(timeline, std::move(followed), scripts, redirect);
  walk.run(finder);

  const std::size_t listed = plan.references.size();
  if (timeline.first_tick() > 0) {
    plan.document.saved.world = renamed_state(timeline.document(), names, finder);
  } else {
    plan.document.saved = {};
  }
  plan.references.resize(listed);  // The state holds only what has been listed.
  detail::rename_in_events(plan.document, names, takes_first_names(timeline));
  plan.document.tick = timeline.tick();
  return plan;
}

}  // namespace sandpit::sim
