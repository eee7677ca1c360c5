#include "app/editor/shell/launch.hpp"

#include "app/base/log.hpp"
#include "app/editor/model/control_names.hpp"
#include "app/editor/model/link.hpp"
#include "app/editor/shell/shell.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {
namespace {

/// A bad one is told of in the window, since whoever clicked it has no terminal.
void follow_link(Editor& editor, const std::string& url) {
  editor.is_visiting = true;
  try {
    Warnings warnings;
    const Link link = Link::read(url, editor.catalog, warnings);
    editor.opener.follow(link);
    editor.show("viewport");
    editor.is_embedded = link.is_embedded;
    log::warnings(warnings);
  } catch (const InputError& error) {
    editor.documents.switch_to(editor.catalog.scene(editor.catalog.start_scene));
    editor.is_embedded = url.find("view=embed") != std::string::npos;
    editor.dialogs.ask("This link cannot be opened", cat(error.what(), "."), {{"Close"}});
  }
}

/// The settings tell what any tab showed last, and a reload should bring back what this one did.
void prefer_own_tabs_document(Settings& settings) {
  const std::optional<std::string> note = Window::tab_note();
  if (!note) return;
  const std::size_t scene_end = note->find('\n');
  settings.last_scene = note->substr(0, scene_end);
  settings.last_open = note->substr(scene_end + 1);
}

}  // namespace

void launch(const sim::Catalog& catalog, const LaunchOptions& options, const Furnishings& furnishings) {
  Warnings warnings;
  SettingsFile settings_file(platform::config_folder());
  Settings settings = settings_file.load(warnings);
  const bool is_first_start = settings.last_scene.empty();
  prefer_own_tabs_document(settings);
  const bool is_link = Link::is_one(options.target);
  std::optional<Opened> target;
  bool asks = false;  // It is then opened again, once there is a window to ask in.
  io::ReadOptions reading = settings.reading(options.reading);
  reading.on_question = [&asks](const io::Question&) { asks = true; };
  try {
    if (!options.target.empty() && !is_link) target = open_anything(options.target, catalog, reading);
  } catch (const InputError&) {
    if (!asks) throw;
  }
  const auto* document = target ? std::get_if<sim::Document>(&*target) : nullptr;
  if (options.match && (document == nullptr || !document->scene->info.is_game))
    throw InputError("--host and --join need a game, such as: sandpit space-monster --host 7777");

  log::reword_with(naming_controls);
  auto shell =
      std::make_unique<Shell>(catalog, std::move(settings_file), std::move(settings), options, furnishings);
  Editor& editor = shell->editor();
  if (is_link) {
    follow_link(editor, options.target);
  } else if (target) {
    editor.opener.adopt(*target, options.target);
  } else if (asks) {
    editor.documents.switch_to(catalog.scene(catalog.start_scene));
    editor.opener.open(options.target, options.reading);
  } else {
    editor.opener.reopen_last();
    if (is_first_start) furnishings.show_gallery(editor);
  }
  log::warnings(warnings);
  if (auto match = options.match) {
    if (match->name.empty()) match->name = editor.preferences().player_name;
    editor.documents.current().start_match(*match);
    editor.show("multiplayer");
  }
  // This waits for the file that is being reopened, which would otherwise ask to replace the recovered work.
  editor.mailbox.send([&editor, is_unasked = !is_link && Window::may_recover_unasked()] {
    editor.mailbox.send([&editor, is_unasked] { editor.autosaves.offer_recovery(is_unasked); });
  });
  run_frames(std::move(shell));
}

}  // namespace sandpit::app::editor
