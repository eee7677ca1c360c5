#include "app/cli/command.hpp"
#include "app/cli/markdown.hpp"
#include "app/cli/script_reference.hpp"

namespace sandpit::app::cli {
namespace {

constexpr const char* scenes_introduction = R"(
A scene is one kind of experiment, such as pathfinding or a flock. This page lists what you can set, show and measure in each scene.
For example, this command starts `astar` from a preset, changes a parameter, moves the goal with an event, and prints the metrics:

```sh
sandpit run astar --preset swamp --set weight=2 --event '{"tick":30,"type":"goal","at":[20,12]}' --ticks 60
```

- A **parameter** is a setting. Change it in the Parameters panel, or with `--set`.
- A **preset** is a ready-made setup. Choose it in the top bar, or with `--preset`.
- A **layer** is a part of the picture. Show it in the Layers panel, or with `sandpit render --layers`.
- A **metric** is a number that the scene measures. The editor plots it, and `sandpit run` prints it.
- An **event** is something that you do to the scene at one tick, such as painting a wall. Scene files store events as JSON.
- A **learner** is an agent that is trained by [reinforcement learning](../learning.md).

Distances are in cells of the map, and 60 ticks are one second.
)";

constexpr const char* nodes_introduction = R"(
This page lists every node that a [behavior tree](../behavior-trees.md) can use. Each time that a node is ticked, it succeeds, fails, or
keeps running. For example, this tree chases an enemy while the agent can see one, and patrols otherwise:

```json
{"format": "sandpit.tree", "version": 1,
 "root": {"type": "ReactiveFallback", "children": [
   {"type": "Sequence", "children": [
     {"type": "CanSee", "params": {"into": "target"}},
     {"type": "Chase", "params": {"target": "{target}"}}]},
   {"type": "Patrol", "params": {"pace": 0.5}}]}}
```

A key is a named value on the agent's blackboard. Here `CanSee` writes the enemy to the key `target`, and `Chase` reads it as
`{target}`. "The agent" always means the agent that runs the tree. A thing is a named agent, point, route, zone, door or item.
)";

constexpr const char* commands_introduction = R"(
Without a command, `sandpit` opens the editor. With a command, it works without a window and prints its results as JSON or CSV, so that
you can use it in scripts. This page lists every command and option, which `sandpit COMMAND --help` also does. For example:

```sh
sandpit list astar                                # describe a scene
sandpit run astar --preset swamp --ticks 600      # run it for ten seconds, and print its metrics
sandpit sweep astar --vary weight=1,2,5 --ticks 1 # compare three values of a parameter
```

The exit code is 0 on success, 1 if a check fails, and 2 for bad usage or input.
)";

template <class Items>
std::string help_table(const std::string& kind, const Items& items) {
  std::vector<Names> rows;
  rows.reserve(items.size());
  for (const auto& item : items) rows.push_back({code(item.name), item.help});
  return rows.empty() ? "" : table({kind, "Meaning"}, rows);
}

std::string values_of(const ParamSpec& spec) {
  if (spec.type == ParamType::choice) return code(join(spec.choices, "`, `"));
  if (spec.type != ParamType::integer && spec.type != ParamType::number)
    return param_type_names[static_cast<int>(spec.type)];
  return cat(spec.min, " to ", spec.max, spec.unit.empty() ? "" : " ", spec.unit);
}

std::string field_list(const ParamSpecs& fields) {
  Names described;
  for (const ParamSpec& field : fields) {
    const std::string fallback = field.default_value.is_null() ? "" : plain_text(field.default_value);
    described.push_back(cat(code(field.name), " (", values_of(field),
                            field.required || fallback.empty() ? "" : "; default " + code(fallback),
                            "): ", field.help));
  }
  return join(described, "<br>");
}

std::string learning_section(const sim::SceneInfo& info) {
  if (!info.learning) return "";
  std::vector<Names> parts;
  parts.reserve(info.learning.observations.size());
  for (const sim::ObservationSpec& part : info.learning.observations)
    parts.push_back({code(part.name), cat(part.size), part.help});
  return cat(table({"A learner observes", "Numbers", "Meaning"}, parts),
             "\nA learner's actions, numbered from 0, are: ", join(info.action_names()), ".\n\nReward: ",
             info.learning.reward.empty() ? "A script defines it with `sandpit.task`." : info.learning.reward,
             "\n");
}

std::string scenes_page(const sim::Catalog& catalog) {
  std::string page = scenes_introduction;
  for (const sim::SceneType* scene : catalog.scenes) {
    const sim::SceneInfo& info = scene->info;
    std::vector<Names> params;
    std::vector<Names> events;
    params.reserve(info.params.size());
    events.reserve(info.events.size());
    for (const ParamSpec& spec : info.params) {
      params.push_back({code(spec.name), code(plain_text(spec.default_value)), values_of(spec),
                        spec.help + (spec.restarts ? " A change restarts the scene." : "")});
    }
    for (const sim::EventSpec& event : info.events)
      events.push_back({code(event.name), event.help, field_list(event.fields)});
    page +=
        cat("\n## ", code(info.name), "\n\n", info.summary, "\n",
            table({"Parameter", "Default", "Values", "Meaning"}, params), help_table("Preset", info.presets),
            help_table("Layer", info.layers), help_table("Metric", info.metrics),
            table({"Event", "Meaning", "Fields"}, events), learning_section(info));
  }
  return page;
}

std::string option_table(std::vector<Option> options) {
  for (Option& option : options) {
    if (!option.value.empty()) option.name += " " + option.value;
    if (option.required) option.help += " Required.";
  }
  return help_table("Argument", options);
}

/// Most commands take the readers' options, so the page lists those once, at its end.
std::string links_to_reader_options(const Command& command) {
  Names links;
  if (command.reads_maps) links.emplace_back("[maps](#options-for-reading-maps)");
  if (command.reads_trees) links.emplace_back("[trees](#options-for-reading-trees)");
  return links.empty() ? "" : cat("\nIt also takes the options for reading ", join(links, " and "), ".\n");
}

std::string commands_page(const sim::Catalog& /*catalog*/) {
  std::vector<Command> all = commands();
  all.insert(all.begin(), editor_command());
  std::string page = commands_introduction;
  for (const Command& command : all) {
    page += cat("\n## ", code(std::string(trim("sandpit " + command.name))), "\n\n", command.help, "\n",
                option_table(command.options), links_to_reader_options(command));
  }
  return cat(page, "\n## Options for reading maps\n", option_table(Command{.reads_maps = true}.all_options()),
             "\n## Options for reading trees\n", option_table(Command{.reads_trees = true}.all_options()));
}

std::string node_table(const std::vector<bt::NodeType>& types) {
  std::vector<Names> rows;
  rows.reserve(types.size());
  for (const bt::NodeType& type : types)
    rows.push_back({code(type.name), type.children_text(), type.help, field_list(type.params)});
  return table({"Node", "Children", "What it does", "Parameters"}, rows);
}

/// A scene may have a node of its own under a general one's name.
bool has_same_node(const bt::Library& library, const bt::NodeType& type) {
  const bt::NodeType* found = library.find(type.name);
  return found != nullptr && found->help == type.help;
}

std::vector<bt::NodeType> nodes_beyond(const bt::Library& listed, const bt::Library& library) {
  std::vector<bt::NodeType> types = library.types;
  std::erase_if(types, [&listed](const bt::NodeType& type) { return has_same_node(listed, type); });
  return types;
}

std::string senses_table(const bt::Library& library) {
  if (library.senses.empty()) return "";
  std::string table =
      "\n## What expressions can read there\n\nIn a scene with agents, an expression in a tree can use these "
      "names and functions, as in `self.health < 30`.\nA distance to something that the agent does not know "
      "about is 1000000, and so is the time since something that it does not remember.\n\n| Name | Meaning "
      "|\n|---|---|\n";
  for (const bt::Sense& sense : library.senses)
    table += cat("| ", code(sense.name), " | ", sense.help, " |\n");
  for (const bt::Function& function : library.functions)
    table += cat("| ", code(function.name + "(x)"), " | ", function.help, " |\n");
  return table;
}

std::string nodes_page(const sim::Catalog& catalog) {
  bt::Library listed = bt::Library::standard();
  std::string page = cat(nodes_introduction, "\n## In every tree\n", node_table(listed.types));
  std::vector<const sim::SceneInfo*> scenes;
  for (const sim::SceneType* scene : catalog.scenes) {
    if (scene->info.nodes && !nodes_beyond(listed, *scene->info.nodes).empty())
      scenes.push_back(&scene->info);
  }
  if (scenes.empty()) return page;

  std::vector<bt::NodeType> general = nodes_beyond(listed, *scenes.front()->nodes);
  for (const sim::SceneInfo* scene : scenes)
    std::erase_if(general, [scene](const bt::NodeType& type) { return !has_same_node(*scene->nodes, type); });
  if (!general.empty()) page += "\n## In every scene with agents\n" + node_table(general);
  page += senses_table(*scenes.front()->nodes);
  for (const bt::NodeType& type : general) listed.add(type);
  for (const sim::SceneInfo* scene : scenes)
    page += cat("\n## In ", code(scene->name), "\n", node_table(nodes_beyond(listed, *scene->nodes)));
  return page;
}

struct Topic {
  std::string name;
  std::string (*page)(const sim::Catalog&);
};

std::vector<Topic> topics() {
  return {{"scenes", scenes_page}, {"nodes", nodes_page}, {"commands", commands_page}, {"lua", lua_page}};
}

int reference(const Arguments& arguments, const sim::Catalog& catalog) {
  if (arguments.text("TOPIC") == "man") {
    print(man_page(catalog));
    return done;
  }
  if (arguments.text("TOPIC") == "lua-annotations") {
    print(lua_annotations(catalog));
    return done;
  }
  const Topic topic = topics()[arguments.choice("TOPIC", names_of(topics()))];
  print(cat("# ", title_of(topic.name), "\n", topic.page(catalog),
            "\nThis page is generated by `sandpit reference ", topic.name, "`.\n"));
  return done;
}

}  // namespace

Command reference_command() {
  return {"reference",
          "Print a reference page as Markdown.",
          {{"TOPIC", "",
            "The page to print: " + join(names_of(topics())) +
                ". The topic man prints the man page, and lua-annotations prints type annotations for Lua's "
                "language server.",
            true}},
          reference};
}

}  // namespace sandpit::app::cli
