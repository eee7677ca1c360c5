#pragma once

#include "app/editor/model/engine.hpp"
#include "app/editor/model/thing_edits.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

/// What the tests of renaming share.
namespace sandpit::test::renaming {

using app::editor::ReferenceAnswer;
using app::editor::ReferenceQuestion;
using NewNames = std::map<std::string, std::string>;

/// A document in the editor, without the window.
struct Edited {
  static constexpr std::size_t keyframe_budget = 1 << 24;

  explicit Edited(const sim::Document& document) : engine(document, keyframe_budget) { settle(); }

  sim::Timeline& timeline() { return engine.timeline(); }
  std::vector<sim::Thing> things() { return timeline().world().things(timeline().scratch()); }
  sim::Thing thing(std::string_view name) { return *find_named("thing", name, things()); }

  void settle() {
    while (engine.seconds_until_due() == 0.0) engine.advance([] { return false; });
  }
  void go_to(sim::Tick tick) {
    engine.seek(tick);
    settle();
  }
  void send(std::string_view json) { engine.edit(io::parse_json(json), 0); }

  /// Both return the question, if they ask one and so do nothing yet.
  std::optional<ReferenceQuestion> rename(const std::string& from, const std::string& to) {
    return edit({.renames = {{from, to}}}, {});
  }
  std::optional<ReferenceQuestion> remove(const std::string& name) { return edit({.deleted = {name}}, {}); }
  void answer(const ReferenceQuestion& question, const ReferenceAnswer& given = {}) {
    edit(question.edit, given);
  }
  void rename_and_agree(const std::string& from, const std::string& to) {
    if (const auto question = rename(from, to)) answer(*question);
  }

  std::optional<ReferenceQuestion> edit(const app::editor::ThingEdit& wanted,
                                        const std::optional<ReferenceAnswer>& given) {
    app::editor::ThingEditOutcome outcome = app::editor::edit_things(engine, wanted, given);
    settle();
    return std::move(outcome.question);
  }

  app::editor::Engine engine;
};

inline std::string file_text(const sim::Document& document) {
  return io::json_text(sim::scene_value(document));
}

/// Whether at each tick both have the same things, in the same places and doing the same, but for
/// `new_names`. It throws if either skips an event.
inline testing::AssertionResult runs_alike(const sim::Document& original, const sim::Document& renamed,
                                           sim::Tick last, const NewNames& new_names, sim::Tick first = 0) {
  sim::Timeline before(original, {}, 0);
  sim::Timeline after(renamed, {}, 0);
  const auto account = [](sim::Timeline& timeline, const NewNames& names) {
    Names lines;
    const auto add = [&](const std::string& name, Vec2 at, const std::string& what) {
      lines.push_back(cat(names.contains(name) ? names.at(name) : name, " ", what, " ", at.x, ",", at.y));
    };
    for (const sim::Thing& thing : timeline.world().things(timeline.scratch()))
      add(thing.name, thing.at, thing.kind);
    for (const Seen& agent : agents_of(timeline)) add(agent.name, agent.velocity, agent.state);
    for (const double value : timeline.world().metrics(timeline.scratch())) lines.push_back(cat(value));
    return lines;
  };
  for (sim::Tick tick = first; tick <= last; ++tick) {
    before.seek(tick);
    after.seek(tick);
    const Names wanted = account(before, new_names);
    const Names found = account(after, {});
    const auto [expected, actual] = std::ranges::mismatch(wanted, found);
    if (expected == wanted.end() && actual == found.end()) continue;
    return testing::AssertionFailure()
           << "at tick " << tick << ", expected " << (expected != wanted.end() ? *expected : "no more")
           << ", found " << (actual != found.end() ? *actual : "no more");
  }
  return testing::AssertionSuccess();
}

}  // namespace sandpit::test::renaming
