#include "app/cli/command.hpp"
#include "app/cli/markdown.hpp"
#include "app/cli/script_reference.hpp"

namespace sandpit::app::cli {
namespace {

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
             "\nIts actions, from 0: ", join(info.action_names()), ". Its reward: ",
             info.learning.reward.empty() ? "what a script's task says." : info.learning.reward, "\n");
}

std::string scenes_page(const sim::Catalog& catalog) {
  std::string page;
  for (const sim::SceneType* scene : catalog.scenes) {
    const sim::SceneInfo& info = scene->info;
    std::vector<Names> params;
    std::vector<Names> events;
    params.reserve(info.params.size());
    events.reserve(info.events.size());
    for (const ParamSpec& spec : info.params) {
      params.push_back({code(spec.name), code(plain_text(spec.default_value)), values_of(spec),
                        spec.help + (spec.restarts ? " Acts on restart." : "")});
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

std::string commands_page(const sim::Catalog& /*catalog*/) {
  std::vector<Command> all = commands();
  all.insert(all.begin(), editor_command());
  std::string page;
  for (Command& command : all) {
    command.options = command.all_options();
    for (Option& option : command.options) {
      if (!option.value.empty()) option.name += " " + option.value;
      if (option.required) option.help += " Required.";
    }
    page += cat("\n## ", code(std::string(trim("sandpit " + command.name))), "\n\n", command.help, "\n",
                help_table("Argument", command.options));
  }
  return page;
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
      "\n## What expressions can read there\n\nThe distance to what an agent does not know of, and the time "
      "since what it does not remember, are 1000000.\n\n"
      "| Name | Meaning |\n|---|---|\n";
  for (const bt::Sense& sense : library.senses)
    table += cat("| ", code(sense.name), " | ", sense.help, " |\n");
  for (const bt::Function& function : library.functions)
    table += cat("| ", code(function.name + "(x)"), " | ", function.help, " |\n");
  return table;
}

std::string nodes_page(const sim::Catalog& catalog) {
  bt::Library listed = bt::Library::standard();
  std::string page = "\n## In every tree\n" + node_table(listed.types);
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
  print(cat("# ", title_of(topic.name), "\n\nGenerated by `sandpit reference ", topic.name, "`.\n",
            topic.page(catalog)));
  return done;
}

}  // namespace

Command reference_command() {
  return {"reference",
          "Print a reference page as Markdown.",
          {{"TOPIC", "",
            join(names_of(topics())) +
                "; or man, for the manual page; or lua-annotations, for Lua's language server.",
            true}},
          reference};
}

}  // namespace sandpit::app::cli
