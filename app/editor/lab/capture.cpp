#include "app/editor/lab/capture.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "app/editor/tree/graph_layout.hpp"
#include "app/editor/widgets.hpp"
#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::editor {
namespace {

/// Removed, with what is in it, at the end of the capture.
struct WorkFolder {
  std::string path = std::filesystem::temp_directory_path() / "sandpit-XXXXXX";

  WorkFolder() {
    if (mkdtemp(path.data()) == nullptr) throw InputError(cat(path, ": cannot make a temporary folder"));
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

void run_render(Names arguments, const WorkFolder& folder) {
  const std::string messages = folder.path + "/messages";
  arguments.insert(arguments.begin(), {"sandpit", "render"});
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, messages.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int refused = posix_spawn(&child, "/proc/self/exe", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (refused != 0 || waitpid(child, &status, 0) < 0) throw InputError("sandpit render could not be started");
  if (status != 0) throw InputError(cat("The picture was not saved: ", trim(io::read_file(messages))));
}

/// `prepare` writes what is to be drawn into a folder, and returns the arguments that name it.
void render_in_background(Mailbox& mailbox, const Names& options, const std::string& out,
                          const std::function<Names(const std::string&)>& prepare) {
  mailbox.in_background("Capturing", [=] {
    const WorkFolder folder;
    Names arguments = prepare(folder.path);
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"-o", out});
    run_render(arguments, folder);
    log::info("Saved " + out);
    return Mailbox::Letter();
  });
}

Names look_options(Vec2 points, double scale) {
  const Cell pixels = cell_at(points * scale);
  return {cat("--size=", std::max(pixels.x, 1), "x", std::max(pixels.y, 1)),
          cat("--scale=", std::clamp(scale, 0.5, 4.0)), theme().light ? "--theme=light" : "--theme=dark"};
}

Names viewport_options(const Workspace& work, double scale) {
  Names options = look_options(work.viewport_size, scale);
  Names layers{""};
  for (std::size_t i = 0; i < work.shown.size(); ++i) {
    if (work.shown[i]) layers.push_back(cat(work.info.layers[i].name, ":", fixed_text(work.opacity[i], 2)));
  }
  options.insert(options.end(),
                 {cat("--layers=", join(layers, ","), ","), cat("--player=", work.frame->player)});
  const Bounds seen = work.camera.visible();
  if (!work.keeps_fitted)
    options.push_back(cat("--view=", seen.min.x, ",", seen.min.y, ",", seen.max.x, ",", seen.max.y));
  return options;
}

/// The whole of the tree that is shown, with legible text unless it is huge.
Names graph_options(const Workspace& work, double scale) {
  const TreeDesk& desk = work.trees;
  const Vec2 size = GraphLayout::of(desk.source(), desk.subtree).bounds.grown(40).size();
  Names options = look_options(
      Bounds{{240, 120}, {2000, 2000}}.clamp({size.x, size.y * (work.frame->original ? 2 : 1)}), scale);
  options.push_back(cat("--graph=", desk.name(), desk.subtree.empty() ? "" : "/", desk.subtree));
  return options;
}

void capture(Editor& editor, Workspace& work, const char* extension, sim::Tick from, Names options) {
  options.push_back(cat("--from=", from));
  if (work.selection)
    options.push_back(
        cat("--select=", work.selection->at.x, ",", work.selection->at.y, ",", work.selection->agent));
  const char* comparison = work.shows_ghost ? "--ghost=" : "--beside=";
  const auto start = [&mailbox = editor.mailbox, kept = editor.documents.find(work.scene), options,
                      comparison](const std::string& out) {
    kept->with_document([&mailbox, options, comparison, out](const sim::Document& document,
                                                             const std::optional<sim::Document>& original) {
      render_in_background(mailbox, options, out,
                           [comparison, document, original](const std::string& folder) {
                             sim::save_scene(document, folder + "/scene.json");
                             if (!original) return Names{folder + "/scene.json"};
                             sim::save_scene(*original, folder + "/original.json");
                             return Names{folder + "/scene.json", cat(comparison, folder, "/original.json")};
                           });
    });
  };
  editor.dialogs.choose_file({"Save picture", {extension}, work.info.name + extension}, start);
}

double screen_scale() { return theme().scale * Window::pixel_density(); }

}  // namespace

void capture_screenshot(Editor& editor, Workspace& work) {
  capture(editor, work, ".png", work.frame->world->tick(), viewport_options(work, screen_scale()));
}

void capture_graph(Editor& editor, Workspace& work) {
  capture(editor, work, ".png", work.frame->world->tick(), graph_options(work, screen_scale()));
}

void capture_gif(Editor& editor, Workspace& work) {
  const auto last = static_cast<double>(std::max<sim::Tick>(work.frame->end_tick, 600));
  const auto whole = [](const char* name, const char* help, double min, double max) {
    return ParamSpec{.name = name, .help = help, .min = min, .max = max, .type = ParamType::integer};
  };
  ParamSpecs specs{whole("first_tick", "Where the GIF starts.", 0, last),
                   whole("last_tick", "Where it ends.", 0, last),
                   whole("ticks_a_frame", "3 is 20 frames a second.", 2, 60)};
  if (!work.info.trees.empty())
    specs.push_back({.name = "of",
                     .help = "The tree is the one in the Tree panel.",
                     .choices = {"viewport", "tree"},
                     .type = ParamType::choice});
  const char* subject = work.info.trees.size() == 1 ? "tree" : "viewport";
  const sim::Tick end = std::max<sim::Tick>(work.frame->world->tick(), 300);
  editor.dialogs.show("Save an animated GIF", [&editor, kept = editor.documents.find(work.scene), specs,
                                               values = ParamValues{end - 300, end, 3, subject}]() mutable {
    ImGui::BeginChild("fields",
                      {px(400), ImGui::GetFrameHeightWithSpacing() * static_cast<float>(specs.size())});
    for (std::size_t i = 0; i < specs.size(); ++i) ui::edit_field(specs[i], values[i]);
    ImGui::EndChild();
    const sim::Tick first = std::min(values[0].as_integer(), values[1].as_integer());
    const sim::Tick ticks = std::abs(values[1].as_integer() - values[0].as_integer());
    const bool of_tree = values[3] == Value("tree");
    ui::hint(cat(fixed_text(static_cast<double>(ticks) * sim::tick_seconds, 1), " s, ",
                 of_tree ? "of the whole tree." : "as the viewport shows it."));
    const bool goes_on = ui::button("Next", true) || editor.dialogs.enter_pressed();
    if (goes_on) {
      Names options = of_tree ? graph_options(*kept, 1) : viewport_options(*kept, 1);
      options.insert(options.end(), {cat("--ticks=", ticks), cat("--every=", values[2].as_integer())});
      capture(editor, *kept, ".gif", first, std::move(options));
    }
    ImGui::SameLine();
    return ui::button("Cancel") || editor.dialogs.escape_pressed() || goes_on;
  });
}

void capture_chart(Editor& editor, const lab::Experiment& experiment, const lab::Results& results,
                   const lab::Chart::Options& options) {
  Names chosen = look_options({800, 480}, 1.5);
  chosen.push_back("--metric=" + (options.metric < experiment.info().metrics.size()
                                      ? experiment.info().metrics[options.metric].name
                                      : "tick"));
  if (options.histogram) chosen.emplace_back("--histogram");
  if (options.relative) chosen.emplace_back("--relative");
  editor.dialogs.choose_file(
      {"Export chart", {".png"}, "chart.png"},
      [&mailbox = editor.mailbox, chosen, experiment, results](const std::string& out) {
        render_in_background(mailbox, chosen, out, [experiment, results](const std::string& folder) {
          io::write_file(folder + "/experiment.json", io::json_text(experiment.to_value()));
          io::write_file(folder + "/rows.csv", results.text());
          return Names{folder + "/experiment.json", "--results", folder + "/rows.csv"};
        });
      });
}

}  // namespace sandpit::app::editor
