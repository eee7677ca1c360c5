#include "app/base/log.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/difference.hpp"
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
  sim::Tick last =
      std::max(a.tick(), b.tick()) + arguments.integer("--ticks", sim::max_tick, 0, sim::max_tick);
  if (a.world().info().is_recording) {
    read_recording(a, last);
    read_recording(b, last);
    last = std::min(
        last, std::max(a.document().setup.tape->extent().last(), b.document().setup.tape->extent().last()));
  }
  lab::DifferenceSearch search(0, last);
  {
    Progress progress(search.last());
    search.advance(a, b, [&] {
      progress.show(b.tick());
      return false;
    });
  }
  const auto frames = [](const sim::Timeline& run) {
    return cat(run.document().setup.tape->extent().frames);
  };
  const std::vector<lab::Difference> fields =
      a.tick() == b.tick() || !a.world().info().is_recording
          ? lab::differing_fields(a.world(), b.world())
          : std::vector<lab::Difference>{{"frames", frames(a), frames(b)}};
  Names names;
  Value::Object places;
  for (const lab::Difference& field : fields) {
    names.push_back(field.field);
    if (!field.where.empty()) places.emplace_back(field.field, field.where);
  }
  print(io::json_line(Value::Object{{"differ", search.found().has_value()},
                                    {"tick", search.found() ? Value(*search.found()) : Value()},
                                    {"fields", Value(names)},
                                    {"values", values_of(fields)},
                                    {"where", places},
                                    {"params", values_of(lab::differing_params(a.world(), b.world()))},
                                    {"compared_to", a.tick()}}) +
        "\n");
  return search.found() ? check_failed : done;
}

}  // namespace

Command diff_command() {
  return {
      "diff",
      "Print the first tick at which two scenes' states differ, and the fields, as JSON. Exit 1 if they do.",
      {{"A", "", "A scene file, a scene's name, or a recording.", true},
       {"B", "", "Another of the same scene.", true},
       {"--ticks", "N",
        "Compare from tick 0 to N ticks past the later of the two saves. Only recordings can do without it."},
       {"--ignore", "NAME,NAME",
        "For recordings: leave out these fields, keys, metrics and layers, such as time. May be repeated.",
        false, true}},
      diff};
}

}  // namespace sandpit::app::cli
