#include "app/editor/shell/map_chooser.hpp"

#include "app/editor/model/mailbox.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr Vec2 card_points{170, 160};
constexpr Cell most_blocks{40, 28};
constexpr int cards_a_row = 4;

}  // namespace

MapChooser::MapChooser(const Dialogs& dialogs, io::Question question,
                       std::function<void(const Names&)> chosen)
    : dialogs_(dialogs), question_(std::move(question)), chosen_(std::move(chosen)) {
  std::ranges::transform(question_.previews, std::back_inserter(thumbnails_), thumbnail_of);
}

MapChooser::Thumbnail MapChooser::thumbnail_of(const Map& map) {
  if (map.empty()) return {};
  const int side = std::max((map.width() - 1) / most_blocks.x, (map.height() - 1) / most_blocks.y) + 1;
  Thumbnail made{{(map.width() - 1) / side + 1, (map.height() - 1) / side + 1}};
  made.shares.resize(static_cast<std::size_t>(made.blocks.x) * made.blocks.y);
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      if (map.is_open(cell)) continue;
      made.shares[cell.y / side * made.blocks.x + cell.x / side] += 1.0F / static_cast<float>(side * side);
      made.whole_share += 1.0 / static_cast<double>(map.cell_count());
    }
  }
  return made;
}

bool MapChooser::draw_card(std::size_t index) const {
  const bool is_clicked =
      ImGui::InvisibleButton(cat("card", index).c_str(), ui::im(card_points * theme().scale));
  probe::item("row", question_.choices[index]);
  if (!ImGui::IsItemVisible()) return false;
  ui::tooltip(question_.choices[index]);
  const Bounds card = ui::item_bounds();
  const bool is_ticked = ticked_.contains(index);
  ui::fill(card, ImGui::IsItemHovered() ? theme().line : theme().raised, px(5));
  if (is_ticked) ui::outline(card.grown(-px(1)), theme().accent, px(5), 2);
  const Thumbnail& small = thumbnails_[index];
  const double line = ImGui::GetTextLineHeight();
  const Vec2 caption{card.centre().x, card.max.y - 2 * line - px(4)};
  ui::draw_text(caption, ui::shortened(question_.choices[index], card.size().x - px(12)),
                is_ticked ? theme().accent : theme().text, {0.5, 0});
  if (small.shares.empty()) return is_clicked;
  ui::draw_text(caption + Vec2{0, line}, cat(fixed_text(100 * small.whole_share, 0), "% wall"), theme().muted,
                {0.5, 0});
  const Bounds room = Bounds{card.min, {card.max.x, caption.y}}.grown(-px(5));
  const double block =
      std::max(std::floor(std::min(room.size().x / small.blocks.x, room.size().y / small.blocks.y)), 1.0);
  const Vec2 corner = centre_of(cell_at(room.centre() - centre_of(small.blocks) * (block / 2)));
  ui::fill({corner, corner + centre_of(small.blocks) * block}, theme().ground);
  for (int i = 0; i < std::ssize(small.shares); ++i) {
    const Vec2 at = corner + centre_of({i % small.blocks.x, i / small.blocks.x}) * block;
    if (small.shares[i] > 0)
      ui::fill({at, at + Vec2{block, block}}, faded(theme().muted, std::min(0.25F + small.shares[i], 1.0F)));
  }
  return is_clicked;
}

bool MapChooser::operator()() {
  const bool takes_several = question_.answers != nullptr;
  const int count = static_cast<int>(thumbnails_.size());
  const Vec2 pitch = card_points * theme().scale + ui::vec(ImGui::GetStyle().ItemSpacing);
  const int rows = (count - 1) / cards_a_row + 1;
  const Vec2 size{pitch.x * std::clamp(count, 2, cards_a_row) + px(12),
                  std::min(pitch.y * rows, ImGui::GetIO().DisplaySize.y * 0.6)};
  ImGui::PushTextWrapPos(static_cast<float>(size.x));
  ui::text(question_.text);
  if (takes_several)
    ui::text("Click one to open the map with it, or Ctrl+click each that you want.", theme().muted);
  ImGui::PopTextWrapPos();
  bool is_done = dialogs_.enter_pressed();
  ImGui::BeginChild("cards", ui::im(size));
  for (std::size_t i = 0; i < thumbnails_.size(); ++i) {
    if (i % cards_a_row != 0) ImGui::SameLine();
    if (!draw_card(i)) continue;
    is_done = !takes_several || (ticked_.empty() && !ImGui::GetIO().KeyCtrl);
    if (!ticked_.insert(i).second) ticked_.erase(i);
  }
  ImGui::EndChild();
  if (!ticked_.empty()) {
    is_done = ui::button("Open with these", true) || is_done;
    ImGui::SameLine();
  }
  Names names;
  for (const std::size_t index : ticked_) names.push_back(question_.choices[index]);
  is_done = is_done && !names.empty();
  if (is_done) attempt([&] { chosen_(names); });
  return ui::button("Cancel") || dialogs_.escape_pressed() || is_done;
}

}  // namespace sandpit::app::editor
