#include "app/cli/command.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::cli {
namespace {

int list(const Arguments& arguments, const sim::Catalog& catalog) {
  if (arguments.has("SCENE")) {
    print(io::json_text(catalog.scene(arguments.text("SCENE")).info.describe()));
    return done;
  }
  Value::Array scenes;
  for (const sim::SceneType* scene : catalog.scenes) {
    const sim::SceneInfo& info = scene->info;
    scenes.emplace_back(Value::Object{{"name", info.name}, {"title", info.title}, {"summary", info.summary}});
  }
  print(io::json_text(Value::Object{{"scenes", scenes},
                                    {"maps", Value(names_of(catalog.maps))},
                                    {"trees", Value(names_of(catalog.trees()))},
                                    {"examples", Value(names_of(catalog.examples))}}));
  return done;
}

}  // namespace

Command list_command() {
  return {"list",
          "List the scenes and built-in files, or describe one scene, as JSON.",
          {{"SCENE", "", "The scene to describe."}},
          list};
}

}  // namespace sandpit::app::cli
