#include "sandpit/core/record/detail/recorded_world.hpp"

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/detail/drawing.hpp"
#include "sandpit/core/record/detail/frame_fields.hpp"

namespace sandpit::record {
namespace {

sim::SceneInfo recorded(sim::SceneInfo info) {
  info.nodes = std::make_shared<const bt::Library>(bt::Library::standard());
  info.has_agents = true;
  info.is_recording = true;
  info.things_to_try = {"Right-click a node for a breakpoint, and run back to it with Ctrl+Left.",
                        "While the file grows, scrub back, and press End to return to the present.",
                        "Compare it with another in the What if panel."};
  return info;
}

std::unique_ptr<sim::World> first_world(const sim::Setup& setup) { return setup.tape->world_at(0); }

const Value* key_of(const Actor* actor, const std::string& key) {
  if (actor == nullptr) return nullptr;
  const auto found = std::ranges::find(actor->keys, key, &Value::Object::value_type::first);
  return found != actor->keys.end() ? &found->second : nullptr;
}

/// What no key of our own trees could hold is shown as its JSON.
bt::Datum datum_of(const Value* value) {
  if (value == nullptr) return {};
  const bool is_pair = value->is_array() && value->as_array().size() == 2 &&
                       std::ranges::all_of(value->as_array(), &Value::is_number);
  constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
  const bool is_huge =
      value->is_integer() && (value->as_integer() > largest_exact || value->as_integer() < -largest_exact);
  if (is_huge || (!is_pair && (value->is_array() || value->is_object()))) return io::json_line(*value);
  return is_pair ? Vec2{value->as_array()[0].as_number(), value->as_array()[1].as_number()}
                 : bt::datum_from(*value);
}

/// Rounded, so that both fit a row. The trace has every digit.
std::string point_text(Vec2 point) {
  const auto brief = [](double number) { return std::round(number * 1e4) / 1e4 + 0.0; };
  return is_known(point) ? cat(brief(point.x), ", ", brief(point.y)) : "not a number";
}

/// A terminal would obey a game's control characters.
std::string without_controls(std::string line) {
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return line;
}

constexpr std::size_t most_rows = 300;

void add_rows(const Value::Object& fields, sim::Section& section) {
  for (const auto& [key, value] : std::span(fields).first(std::min(fields.size(), most_rows)))
    section.row(key, value.is_text() ? value.as_text() : io::json_line(value));
}

}  // namespace

const sim::SceneType& recording_scene() {
  static const sim::SceneInfo info = [] {
    sim::SceneInfo made = recorded({
        .name = "recording",
        .title = "Recording: your own game",
        .summary =
            "What another program wrote, a frame a tick. It can be watched and searched, but not changed.",
        .layers = {{"trails", "Where the agents have been in the last 180 frames, coloured by team.", false},
                   {agents_layer, "Coloured by team."},
                   {names_layer, "With their states. In a crowd, only that of the selected agent."}},
    });
    made.trails_layer = 0;
    return made;
  }();
  static const sim::SceneType scene{info, first_world};
  return scene;
}

const sim::SceneType& tree_log_scene() {
  static const sim::SceneInfo info = recorded({
      .name = "tree-log",
      .title = "Tree log: from BehaviorTree.CPP",
      .summary = "A tick is one change of a node's status. The Inspector has each node's counts and time.",
      .subject = sim::Subject::tree,
  });
  static const sim::SceneType scene{info, first_world};
  return scene;
}

RecordedWorld::RecordedWorld(Moment moment, const Projection& projection)
    : World(moment.declarations->info, {.map = moment.frame->map}),
      moment_(std::move(moment)),
      projection_(projection) {
  Names printed(moment_.frame->log.size());
  std::ranges::transform(moment_.frame->log, printed.begin(), without_controls);
  stand_at(moment_.tick, moment_.declarations->forest, std::move(printed));
  if (forest() == nullptr) return;
  std::vector<bt::Mind> minds;
  for (const Actor& actor : moment_.frame->actors) {
    const auto name = std::ranges::find(forest()->names, actor.tree);
    if (name != forest()->names.end())
      minds.push_back(mind_of(actor, static_cast<int>(name - forest()->names.begin())));
  }
  minds_ = std::make_shared<const bt::Population>(std::move(minds));
}

bt::Mind RecordedWorld::mind_of(const Actor& actor, int tree) const {
  const Actor* before = earlier(actor);
  const bt::Stamp now = bt::stamp_of(tick());
  const bool had_this_tree = before != nullptr && before->tree == actor.tree;
  bt::Mind mind = moment_.declarations->trees[tree]->mind_of(
      actor.status, had_this_tree ? before->status : std::string(), now);
  mind.agent = actor.id;
  mind.tree = tree;
  for (const bt::KeySpec& key : forest()->trees[tree].keys) {
    bt::Entry& entry = mind.board.emplace_back(bt::Entry{datum_of(key_of(&actor, key.name))});
    if (entry.value != datum_of(key_of(before, key.name))) entry.changed = now;
  }
  return mind;
}

std::vector<double> RecordedWorld::metrics(sim::Scratch& /*scratch*/) const {
  const std::vector<sim::MetricSpec>& declared = info().metrics;
  std::vector<double> values(declared.size(), unknown);
  for (const auto& [name, value] : moment_.frame->metrics) {
    const auto found = std::ranges::find(declared, name, &sim::MetricSpec::name);
    if (found != declared.end()) values[found - declared.begin()] = value;
  }
  return values;
}

Vec2 RecordedWorld::velocity_of(const Actor& actor) const {
  if (actor.velocity) return *actor.velocity;
  const Actor* before = earlier(actor);
  if (before == nullptr || !actor.has_place || seconds() <= moment_.before->time) return {};
  return (actor.at - before->at) / (seconds() - moment_.before->time);
}

void RecordedWorld::visit_agents(sim::Scratch& /*scratch*/, const sim::AgentVisitor& visit) const {
  for (const Actor& actor : moment_.frame->actors)
    visit({actor.id, actor.name, actor.team, actor.at, velocity_of(actor), actor.state, actor.own_id});
}

void RecordedWorld::draw_scene(sim::Canvas& canvas, sim::Scratch& /*scratch*/) const {
  if (info().subject == sim::Subject::viewport)
    return draw_frame(*moment_.frame, projection_, info().layers, canvas);
  canvas.set_bounds(projection_.bounds());
  if (printed().empty()) return canvas.notice("Step or play. Each tick is one transition.", sim::Tone::hint);
  canvas.notice(printed()[0]);
}

void RecordedWorld::inspect_actor(const Actor& actor, sim::Inspection& inspection) const {
  const Explanation* explanation = moment_.frame->explanation_of(actor.id);
  std::span<const sim::Section> given;
  if (explanation != nullptr)
    given = std::span(explanation->sections).first(std::min(explanation->sections.size(), most_rows));
  sim::Section& own = inspection.section(actor.name.empty() ? "Agent" : actor.name);
  if (!given.empty() &&
      given.front().title == own.title) {  // The game's own account takes the place of ours.
    own = given.front();
    given = given.subspan(1);
  } else {
    own.text = explanation != nullptr ? explanation->why : "";
    own.row("Id", actor.id_text()).row("State", actor.state);
    if (actor.has_place)
      own.row("Team", actor.team)
          .row("Place", point_text(actor.at))
          .row("Velocity", point_text(velocity_of(actor)));
  }
  add_rows(actor.keys, own);
  add_rows(actor.other, own);
  inspection.sections.insert(inspection.sections.end(), given.begin(), given.end());
}

void RecordedWorld::inspect_scene(const sim::View& view, sim::Inspection& inspection,
                                  sim::Scratch& /*scratch*/) const {
  const Frame& frame = *moment_.frame;
  if (const Actor* actor = frame.actor(view.selected_agent())) inspect_actor(*actor, inspection);
  sim::Section& whole = inspection.section(cat("Frame ", tick()));
  whole.row("Time", fixed_text(frame.time, 3), " s").row("Agents", frame.actors.size());
  if (frame.unreadable) whole.row("Unreadable", frame.unreadable->cause);
  if (moment_.faults > 0) whole.row("Faults", moment_.faults, " in the file; see the Log");
  for (const std::string& line : std::span(frame.log).first(std::min(frame.log.size(), most_rows)))
    whole.row("Log", line);

  inspection.tallies.resize(frame.tallies.size());
  for (std::size_t place = 0; place < frame.tallies.size(); ++place)
    inspection.tallies[moment_.declarations->trees[0]->step_at(place)] = frame.tallies[place];
}

void RecordedWorld::scene_fields(Archive& archive) { list_fields(*moment_.frame, moment_.ignored, archive); }

}  // namespace sandpit::record
