#include "app/cli/tree_log.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/tree_log.hpp"

namespace sandpit::app::cli {

int print_tree_log(const Arguments& arguments) {
  for (const char* option : {"--ticks", "--seed"}) {
    if (arguments.has(option)) throw InputError(cat(option, " is for a tree that is run, and this is a log"));
  }
  const auto print_transition = [is_wanted = !arguments.has("--summary")](const record::Transition& one) {
    if (!is_wanted) return;
    Value line = Value::Object{{"time", one.time},
                               {"uid", one.uid},
                               {"name", one.name},
                               {"status", bt::status_names[static_cast<int>(one.status)]}};
    if (!one.extra.empty()) line.set("extra", one.extra);
    print(io::json_line(line) + "\n");
  };
  Warnings warnings;
  const std::vector<record::NodeSummary> nodes =
      record::read_tree_log(arguments.text("TREE"), read_options_of(arguments), warnings, print_transition);
  log::warnings(warnings);
  if (!arguments.has("--summary")) return done;
  for (const auto& [uid, name, tally] : nodes) {
    print(io::json_line(Value::Object{{"uid", uid},
                                      {"name", name},
                                      {"runs", tally.runs},
                                      {"successes", tally.successes},
                                      {"failures", tally.failures},
                                      {"halts", tally.halts},
                                      {"seconds_running", tally.seconds_running}}) +
          "\n");
  }
  return done;
}

}  // namespace sandpit::app::cli
