#include "app/base/log.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/difference.hpp"
#include "sandpit/core/record/recording.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

Value values_of(const std::vector<lab::Difference>& differences) {
  Value::Object all;
  for (const lab::Difference& one : differences) all.emplace_back(one.field, Value::Array{one.a, one.b});
  return all;
}

Names ignored_names(const Arguments& arguments) {
  Names names;
  for (const std::string& list : arguments.all("--ignore")) {
    for (const std::string_view name : split(list, ',')) names.emplace_back(trim(name));
  }
  return names;
}

struct Comparison {
  std::optional<sim::Tick> tick;
  std::vector<lab::Difference> fields;
  Value::Array unreadable_frames;  ///< Which could not be compared.

  /// It is the answer only until the two are found to differ in something that both could read.
  void add_unreadable(sim::Tick frame, std::vector<lab::Difference> found) {
    unreadable_frames.emplace_back(frame);
    if (tick) return;
    tick = frame;
    fields = std::move(found);
  }
  bool is_only_unreadable() const {
    return fields.size() == 1 && fields[0].field == record::unreadable_field;
  }
};

const sim::Tape& tape_of(const sim::Timeline& run) { return *run.document().setup.tape; }

/// Leaves both at the difference, or at the last tick.
Comparison compare_up_to(sim::Tick last, sim::Timeline& a, sim::Timeline& b) {
  const bool are_recordings = a.world().info().is_recording;
  Progress progress(last);
  Comparison comparison;
  for (sim::Tick from = 0;;) {
    lab::DifferenceSearch search(from, last);
    search.advance(a, b, [&] {
      progress.show(b.tick());
      return false;
    });
    const std::optional<sim::Tick> tick = search.found();
    if (!tick) return comparison;
    Comparison here{tick};
    if (are_recordings && a.tick() != b.tick()) {
      here.fields = {{"frames", cat(tape_of(a).extent().frames), cat(tape_of(b).extent().frames)}};
    } else {
      here.fields = lab::differing_fields(a.world(), b.world());
    }
    if (!are_recordings || !here.is_only_unreadable()) {
      here.unreadable_frames = std::move(comparison.unreadable_frames);
      return here;
    }
    comparison.add_unreadable(*tick, std::move(here.fields));
    from = *tick + 1;
  }
}

Comparison compare_recordings(sim::Tick last, sim::Timeline& a, sim::Timeline& b) {
  read_recording(a, last);
  read_recording(b, last);
  const sim::Tick end = std::max(tape_of(a).extent().last(), tape_of(b).extent().last());
  Comparison comparison = compare_up_to(std::min(last, end), a, b);
  if (comparison.tick && !comparison.is_only_unreadable()) return comparison;
  const std::string end_of_a = record::unreadable_end(tape_of(a));
  const std::string end_of_b = record::unreadable_end(tape_of(b));
  if (last > end && end_of_a != end_of_b)
    comparison.add_unreadable(end + 1, {{record::unreadable_field, quote(end_of_a), quote(end_of_b)}});
  if (!comparison.tick) return comparison;
  const std::size_t more = comparison.unreadable_frames.size() - 1;
  log::warning(cat("frame ", *comparison.tick, more == 0 ? " is" : cat(" and ", more, " more are"),
                   " unreadable; the rest agree"));
  return comparison;
}

int diff(const Arguments& arguments, const sim::Catalog& catalog) {
  const auto open = [&](const char* which) {
    const std::string& name = arguments.text(which);
    sim::Document document = load_document(arguments, catalog, which);
    if (document.setup.tape) {
      document.setup.tape->ignore(ignored_names(arguments));
      return sim::Timeline(std::move(document), log::warning, 0);
    }
    if (arguments.has("--ignore"))
      throw InputError(cat("--ignore is for recordings, and ", name, " is none"));
    if (!arguments.has("--ticks")) throw InputError("--ticks is required");
    return sim::Timeline(
        std::move(document),
        [name](const std::string& complaint) { log::warning(cat(name, ": ", complaint)); }, 0);
  };
  sim::Timeline a = open("A");
  sim::Timeline b = open("B");
  for (const sim::Timeline* run : {&a, &b}) {
    if (const auto warning = sim::partial_map_warning(run->document())) log::warning(*warning);
  }
  if (a.document().scene != b.document().scene)
    throw InputError(cat(arguments.text("A"), " is of the scene ", a.world().info().name, " and ",
                         arguments.text("B"), " of ", b.world().info().name,
                         ", so they have no fields in common"));
  const sim::Tick last =
      std::max(a.tick(), b.tick()) + arguments.integer("--ticks", sim::max_tick, 0, sim::max_tick);
  const bool are_recordings = a.world().info().is_recording;
  const auto [tick, fields, unreadable_frames] =
      are_recordings ? compare_recordings(last, a, b) : compare_up_to(last, a, b);
  Names names;
  Value::Object places;
  for (const lab::Difference& field : fields) {
    names.push_back(field.field);
    if (!field.where.empty()) places.emplace_back(field.field, field.where);
  }
  Value answer = Value::Object{{"differ", tick.has_value()},
                               {"tick", tick ? Value(*tick) : Value()},
                               {"fields", Value(names)},
                               {"values", values_of(fields)},
                               {"where", places},
                               {"params", values_of(lab::differing_params(a.world(), b.world()))},
                               {"compared_to", a.tick()}};
  if (are_recordings) answer.set("unreadable", unreadable_frames);
  if (are_recordings && !(tape_of(a).session().empty() && tape_of(b).session().empty()))
    answer.set("sessions", Value(Names{tape_of(a).session(), tape_of(b).session()}));
  print(io::json_line(answer) + "\n");
  return tick ? check_failed : done;
}

}  // namespace

Command diff_command() {
  return {"diff",
          "Find the first tick at which two runs differ, and print the differing fields as JSON. Exit 1 if "
          "they differ.",
          {{"A", "", "The first run: a scene file, a scene's name, or a recording.", true},
           {"B", "", "The second run, which must be of the same scene.", true},
           {"--ticks", "N",
            "Compare from tick 0 until N ticks after the later of the two saved ticks. Required, except for "
            "recordings."},
           {"--ignore", "NAME,NAME",
            "For recordings: do not compare these fields, keys, metrics or layers, such as time. May be "
            "repeated.",
            false, true}},
          diff};
}

}  // namespace sandpit::app::cli
