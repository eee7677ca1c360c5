#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/agents/detail/measures.hpp"
#include "sandpit/core/bt/detail/kinds.hpp"

// FindPlace and its tests: a position query that the user puts together.
namespace sandpit::agents::detail {
namespace {

using Expense = Criterion::Expense;

/// For a port that may be left out.
bool is_given(const bt::Loose& port) { return port.slot || bt::type_of(port.value) != bt::DatumType::any; }

/// Where the agent stands, if the port is left out. Nothing if it does not know where that is.
std::optional<Vec2> place_or_own(const Visit& v, const bt::Loose& port) {
  const Actor actor = actor_of(v);
  if (!is_given(port)) return actor.position();
  if (bt::type_of(v.get(port)) == bt::DatumType::any) return std::nullopt;
  const std::optional<Target> found = actor.locate(v.get(port));
  return found ? std::optional(found->at) : std::nullopt;
}

/// The nearest first.
std::vector<Vec2> enemies_known_to(const Actor& actor) {
  constexpr double lately_seconds = 5;
  constexpr std::size_t most_heeded = 8;
  std::vector<Vec2> places;
  for (const Sighting& seen : actor.self.memory.sightings()) {
    if (seen.is_noticed_agent() && seen.seconds_ago <= lately_seconds) places.push_back(seen.position);
  }
  std::ranges::stable_sort(places, {},
                           [here = actor.position()](Vec2 place) { return distance(place, here); });
  places.resize(std::min(places.size(), most_heeded));
  return places;
}

struct PlaceTest : bt::detail::Passive, bt::detail::Concurrent {
  static constexpr const char* name = "PlaceTest";
  static constexpr const char* help =
      "Measures each candidate place of the FindPlace above it, and uses the value to filter the places, "
      "score them, or both. If measure is expression, it may have a child, such as a Lua leaf. The child is "
      "ticked for each place, and the place is dropped unless the child succeeds.";
  static constexpr const char* belongs_in = "FindPlace";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = 1;
  static constexpr double no_limit = 1e9;
  enum class What : std::uint8_t { distance, walk, sight, seen, cover, angle, crowding, layer, expression };
  enum class Preference : std::uint8_t { neither, high, low };

  What what = What::distance;
  bt::Loose of;
  bt::Loose versus;
  In<double> within{3};
  In<std::string> layer{"influence"};
  bt::Formula input{1};
  In<double> at_least{-no_limit};
  In<double> at_most{no_limit};
  Preference preference = Preference::neither;
  In<double> weight{1};
  bt::Curve curve{.from = 0, .to = 0};

  void declare(Ports& port) {
    port(what,
         {.name = "measure",
          .help = "What to measure, usually against the subject in the parameter of. distance: the straight "
                  "distance. walk: the distance around walls. sight: how many subjects have a clear line to "
                  "the place. seen: how many could see any part of the agent there. cover: 1 if the place is "
                  "hidden, but one step from a line of fire. angle: the flanking angle, in degrees. "
                  "crowding: how many allies are near. layer, expression: the value of layer or input.",
          .choices = {"distance", "walk", "sight", "seen", "cover", "angle", "crowding", "layer",
                      "expression"}});
    port(of,
         {.name = "of",
          .help =
              "The subject to measure against: a point, an agent, or a thing's name. By default, distance "
              "and walk use the agent itself, and the other measures use the enemies seen in the last 5 s.",
          .when = "measure=distance|walk|sight|seen|cover|angle",
          .picks = any_place});
    port(versus, {.name = "versus",
                  .help = "The angle is measured at the subject, between the candidate place and this place. "
                          "By default, this is the agent's position.",
                  .when = "measure=angle",
                  .picks = any_place});
    port(within, {.name = "within",
                  .help = "Allies within this distance of the place count as crowding it.",
                  .min = 0,
                  .max = 64,
                  .unit = "cells",
                  .when = "measure=crowding"});
    port(layer, {.name = "layer", .help = layers_help, .when = "measure=layer"});
    port(input, {.name = "input",
                 .help = "The expression to evaluate. It can read the candidate place from the key that the "
                         "FindPlace writes.",
                 .when = "measure=expression"});
    port(at_least, {.name = "at_least",
                    .help = "Places with a lower value are dropped.",
                    .min = -no_limit,
                    .max = no_limit,
                    .logarithmic = true});
    port(at_most, {.name = "at_most",
                   .help = "Places with a higher value are dropped.",
                   .min = -no_limit,
                   .max = no_limit,
                   .logarithmic = true});
    port(preference, {.name = "prefer",
                      .help = "Whether high or low values score better. With neither, the test only filters.",
                      .choices = {"neither", "high", "low"}});
    port(weight, {.name = "weight",
                  .help = "The most that this test adds to a place's score.",
                  .min = 0,
                  .max = 1000,
                  .logarithmic = true,
                  .when = "prefer=high|low"});
    curve.declare(
        port,
        " If from equals to, the lowest and highest values among the remaining places are used instead.",
        "prefer=high|low");
  }
  void link(const bt::Children& children) const {
    curve.check();
    if (children.size() > 0 && what != What::expression)
      throw InputError("only a PlaceTest whose measure is expression takes a child");
    if (!at_least.slot && !at_most.slot && at_least.value > at_most.value)
      throw InputError("at_least is above at_most, so no place can pass");
    const bool filters = at_least.slot || at_most.slot || at_least.value > -no_limit ||
                         at_most.value < no_limit || children.size() > 0 || what == What::walk;
    if (!filters && preference == Preference::neither)
      throw InputError("it neither filters nor scores; give it at_least, at_most or prefer");
  }

  /// Its measure is empty if the agent does not know where its subject is.
  Criterion criterion(const Visit& v, Bounds area, bt::Slot place_key) const {
    const bool is_cheap = what == What::distance || what == What::walk || what == What::crowding;
    const bool is_dear = what == What::seen || what == What::cover || what == What::expression;
    return {.measure = what == What::expression ? evaluation(v, place_key) : measure(v, area),
            .expense = is_cheap  ? Expense::cheap
                       : is_dear ? Expense::dear
                                 : Expense::moderate,
            .at_least = v.get(at_least) > -no_limit ? v.get(at_least) : -HUGE_VAL,
            .at_most = v.get(at_most) < no_limit ? v.get(at_most) : HUGE_VAL,
            .weight = preference == Preference::neither ? 0 : v.get(weight),
            .prefers_low = preference == Preference::low,
            .curve = curve};
  }

 private:
  Measure measure(const Visit& v, Bounds area) const {
    const Actor actor = actor_of(v);
    if (what == What::crowding) return crowding_of(actor, v.get(within), area);
    if (what == What::layer) return layer_called(actor, v.get(layer));
    const std::optional<Vec2> subject = place_or_own(v, of);
    if (!subject) return {};
    if (what == What::distance) return distance_from(*subject);
    if (what == What::walk) {
      const bool has_limit = at_most.slot || at_most.value < no_limit;
      return has_limit ? walk_from(actor, *subject, v.get(at_most))
                       : any_walk_from(actor, *subject, likely_walk(*subject, area));
    }
    const std::vector<Vec2> others = is_given(of) ? std::vector{*subject} : enemies_known_to(actor);
    if (what == What::sight) return lines_to(actor, others, area);
    if (what == What::seen) return seen_by(actor, others, area);
    if (what == What::cover) return cover_from(actor, others, area);
    const std::optional<Vec2> other = place_or_own(v, versus);
    return other && !others.empty() ? angle_at(others.front(), *other) : Measure();
  }

  /// Most places are within three times the straight way, and 10 cells.
  static double likely_walk(Vec2 from, Bounds area) {
    constexpr double detour = 3;
    constexpr double slack = 10;
    return detour * (distance(from, area.centre()) + length(area.size()) / 2) + slack;
  }

  Measure evaluation(const Visit& v, bt::Slot place_key) const {
    return [this, own = v, place_key](Vec2 place) mutable {
      double value = std::numeric_limits<double>::quiet_NaN();
      own.entry(place_key).value = place;
      if (own.child_count() > 0 && own.run(0) != Status::success) {
        own.stop(0);
        return value;
      }
      own.attempt([&] {
        value = own.get(input);
        return Status::success;
      });
      return value;
    };
  }
};

struct FindPlace : bt::detail::Concurrent {
  static constexpr const char* name = "FindPlace";
  static constexpr const char* help =
      "Runs a position query: generates candidate places, lets its PlaceTest children filter and score them, "
      "and writes the best reachable place to a key. Places that allies have claimed or stand in are "
      "skipped. Fails if no place is left.";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = 64;
  enum class Generator : std::uint8_t { grid, ring, points, cover };

  Generator generator = Generator::grid;
  bt::Loose around;
  In<double> range{8};
  In<int> spacing{1};
  In<int> count{24};
  bt::Loose points;
  In<double> share{1};
  In<bool> claims{true};
  Key into{.default_name = "place"};
  std::vector<const PlaceTest*> tests;  ///< Null for one with a problem.

  void declare(Ports& port) {
    port(generator,
         {.name = "places",
          .help = "How to generate candidates. grid: the cells in range. ring: a circle at that range. "
                  "points: the places in points. cover: the cells in range that are beside a wall.",
          .choices = {"grid", "ring", "points", "cover"}});
    port(around,
         {.name = "around",
          .help =
              "The centre of the search: a point, an agent, or a thing's name. By default, the agent itself.",
          .when = "places=grid|ring|cover",
          .picks = any_place});
    port(range, {.name = "range",
                 .help = "How far from the centre to look, in a straight line.",
                 .min = 0,
                 .max = 64,
                 .unit = "cells",
                 .logarithmic = true,
                 .when = "places=grid|ring|cover"});
    port(spacing, {.name = "spacing",
                   .help = "The distance between candidates on the grid.",
                   .min = 1,
                   .max = 16,
                   .unit = "cells",
                   .when = "places=grid"});
    port(count, {.name = "count",
                 .help = "The number of candidates on the ring.",
                 .min = 1,
                 .max = 360,
                 .when = "places=ring"});
    port(points, {.name = "points",
                  .help = "The candidates: a list of places, a route's name, or a kind of item. By default, "
                          "all named points.",
                  .when = "places=points",
                  .picks = {"route", "item"}});
    port(share,
         {.name = "share",
          .help =
              "Below 1, a place is picked at random among those that reach this fraction of the best score.",
          .min = 0,
          .max = 1});
    port(claims,
         {.name = "claim",
          .help =
              "Reserve the place, so that allies' queries skip it while the agent is there or on its way."});
    port(into, {.name = "into", .help = "The blackboard key that receives the place."});
  }
  void link(const bt::Children& children) {
    if (is_given(points) && generator != Generator::points)
      throw InputError(R"(points: it is used only if places is "points")");
    for (int child = 0; child < children.size(); ++child) {
      if (!children.is<PlaceTest>(child))
        throw InputError(
            cat("FindPlace holds only PlaceTests, and not ", quote(children.node(child).label())));
      tests.push_back(children.as<PlaceTest>(child));
    }
  }

  Status tick(Visit& v) const {
    const std::optional<Vec2> middle = place_or_own(v, around);
    if (!middle || (points.slot && bt::type_of(v.get(points)) == bt::DatumType::any)) return Status::failure;
    PlaceQuery query(make_places(v, *middle));
    leave_friends_places(actor_of(v), query);
    std::vector<Criterion> criteria;
    for (const PlaceTest* test : tests) {
      if (test == nullptr) return Status::failure;
      criteria.push_back(
          test->criterion(v.visit_of(static_cast<int>(criteria.size())), query.area(), into.slot));
      if (!criteria.back().measure) return Status::failure;
    }
    bt::Entry before = v.entry(into.slot);
    query.apply(criteria);
    v.entry(into.slot) = std::move(before);
    const std::optional<Vec2> chosen = choose_place(v, query, v.get(share));
    if (!chosen || report(v, into, *chosen) == Status::failure) return Status::failure;
    if (v.get(claims)) actor_of(v).self.claim = {true, *chosen};
    return Status::success;
  }

  static bt::Cause why(const bt::MindView& view, int step, int child) {
    const std::optional<PlaceReport> kept = PlaceReport::of(view.mind.data_of(step));
    if (!kept || view.tree.instance_at<PlaceTest>(child) == nullptr) return {};
    const auto dropped =
        std::ranges::count(kept->places, child - view.child_of(step, 0), &PlaceReport::Place::fate);
    return {cat("In the latest query it dropped ", dropped, " of ", kept->places.size(), " places.")};
  }

  bt::Table table(const bt::MindView& view, int step, int /*stage*/) const {
    Names names;
    std::vector<int> steps;
    for (int child = 0; child < std::ssize(tests); ++child) {
      steps.push_back(view.child_of(step, child));
      const bt::Node& test = *view.tree.origins[steps.back()];
      const Value* measure = test.param("measure");
      names.push_back(!test.name.empty()   ? test.name
                      : measure != nullptr ? plain_text(*measure)
                                           : "distance");
    }
    return table_of_query(view, step, names, steps);
  }

 private:
  std::vector<Vec2> make_places(const Visit& v, Vec2 middle) const {
    const Actor actor = actor_of(v);
    switch (generator) {
      case Generator::ring: return ring_places(actor, middle, v.get(range), v.get(count));
      case Generator::points: return listed_places(actor, v.get(points));
      case Generator::cover: return places_by_walls(actor, middle, v.get(range));
      case Generator::grid: break;
    }
    return grid_places(actor, middle, v.get(range), v.get(spacing));
  }
};

}  // namespace

void add_query_leaves(bt::Library& library) { library.add<FindPlace, PlaceTest>(); }

}  // namespace sandpit::agents::detail
