#include "app/editor/shell/dialogs.hpp"

#include "app/editor/model/control_names.hpp"
#include "app/editor/model/mailbox.hpp"
#include "app/editor/shell/map_chooser.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// The items of a list hang from their bullets.
void draw_message(std::string_view message) {
  constexpr std::string_view bullet = "•  ";
  ImGui::PushTextWrapPos(px(400));
  for (std::string_view line : split(message, '\n')) {
    if (line.empty()) {
      ImGui::Spacing();
      continue;
    }
    if (line.starts_with(bullet)) {
      ui::text(std::string(bullet));
      ImGui::SameLine(0, 0);
      line.remove_prefix(bullet.size());
    }
    ui::text(std::string(line));
  }
  ImGui::PopTextWrapPos();
}

}  // namespace

void Dialogs::show(std::string title, std::function<bool()> body) {
  queue_.push_back({std::move(title), std::move(body)});
}

bool Dialogs::draw_question(const std::string& message, const std::vector<Choice>& choices) const {
  draw_message(message);
  ImGui::Dummy({px(380), px(6)});
  const Choice* chosen = enter_ ? &choices.front() : escape_ ? &choices.back() : nullptr;
  for (const Choice& choice : choices) {
    if (&choice != choices.data()) ImGui::SameLine();
    if (ui::button(choice.label, &choice == choices.data())) chosen = &choice;
  }
  if (chosen != nullptr && chosen->run) attempt(chosen->run);
  return chosen != nullptr;
}

void Dialogs::ask(std::string title, std::string message, std::vector<Choice> choices) {
  show(std::move(title), [this, message = naming_controls(message), choices = std::move(choices)] {
    return draw_question(message, choices);
  });
}

void Dialogs::ask_about_scene(std::string title, std::string message, const std::string& scene_file,
                              std::vector<Choice> choices) {
  show(std::move(title), [this, paint = painter_of_scene_file(scene_file), message = std::move(message),
                          choices = std::move(choices)] {
    constexpr float most_of_the_window = 0.4F;
    ImGui::Dummy({px(384), std::min(px(220), ImGui::GetIO().DisplaySize.y * most_of_the_window)});
    paint(ui::item_bounds());
    last_painter_ = paint;
    ImGui::Spacing();
    return draw_question(message, choices);
  });
}

void Dialogs::choose(std::string title, std::string message, Names choices,
                     std::function<void(const std::string&)> chosen) {
  show(std::move(title),
       [this, message = std::move(message), choices = std::move(choices), chosen = std::move(chosen)] {
         draw_message(message);
         ImGui::BeginChild("choices",
                           {px(380), ImGui::GetTextLineHeightWithSpacing() *
                                             static_cast<float>(std::min<std::size_t>(choices.size(), 12)) +
                                         px(16)},
                           true);
         const std::string* picked = nullptr;
         for (const std::string& choice : choices) {
           if (ui::selectable(choice, false)) picked = &choice;
         }
         ImGui::EndChild();
         if (picked != nullptr) attempt([&] { chosen(*picked); });
         return ui::button("Cancel") || escape_ || picked != nullptr;
       });
}

void Dialogs::answer(std::string title, const io::Question& question,
                     std::function<void(const Names&)> chosen) {
  if (question.previews.empty()) return Questions::answer(std::move(title), question, std::move(chosen));
  show(std::move(title), MapChooser(*this, question, std::move(chosen)));
}

void Dialogs::draw(bool enter, bool escape, int rows) {
  rows_ = rows;
  last_painter_ = {};
  if (queue_.empty()) return;
  const bool fresh = !ImGui::IsPopupOpen("##dialog");
  if (fresh) ImGui::OpenPopup("##dialog");
  frames_drawn_ = std::min(frames_drawn_ + 1, frames_to_appear);
  enter_ = enter && !fresh;
  escape_ = escape && !fresh;
  ImGui::SetNextWindowPos(ui::im(ui::vec(ImGui::GetIO().DisplaySize) / 2), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize);  // What is larger scrolls.
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(16), px(14)});
  const bool visible =
      ImGui::BeginPopupModal("##dialog", nullptr,
                             ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushFont(theme().bold);
  ui::text(queue_.front().title);
  ImGui::PopFont();
  ImGui::Spacing();
  if (queue_.front().body()) {
    queue_.pop_front();
    frames_drawn_ = 0;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace sandpit::app::editor
