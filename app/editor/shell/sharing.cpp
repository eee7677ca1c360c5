#include "app/base/log.hpp"
#include "app/editor/model/link.hpp"
#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {
namespace {

Names shown_layers(const Workspace& work) {
  Names names;
  for (std::size_t i = 0; i < work.shown.size() && i < work.declared().layers.size(); ++i) {
    if (work.shown[i]) names.push_back(work.declared().layers[i].name);
  }
  return names;
}

}  // namespace

void share_as_link(Editor& editor, bool for_embedding) {
  const std::weak_ptr<Workspace> watched = editor.documents.find(editor.documents.current().scene);
  const auto copy = [&editor, watched, for_embedding](const sim::Document& document,
                                                      const auto& /*original*/) {
    const auto work = watched.lock();
    if (!work) return;
    const std::string address = Window::site_address().value_or("");
    Link link{document, "", shown_layers(*work), for_embedding};
    std::optional<std::string> text = link.text(address);
    if (!text && work->frame->first_tick == 0) {
      link.document.saved = {};  // Whoever opens it then plays its events up to the tick.
      text = link.text(address);
    }
    if (text) {
      ImGui::SetClipboardText(text->c_str());
      return log::info(cat("Copied a link to tick ", document.tick, ", of ", text->size(), " characters."));
    }
    editor.dialogs.ask("Too large for a link",
                       cat("This scene does not fit in a link, which has at most ", Link::longest,
                           " characters. Send it as a file instead."),
                       {{"Save the file", [&editor, work] { editor.saver.save_as(*work); }}, {"Cancel"}});
  };
  editor.documents.current().scripts.apply();
  editor.documents.current().with_document(copy);
}

}  // namespace sandpit::app::editor
