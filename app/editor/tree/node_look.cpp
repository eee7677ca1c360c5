#include "app/editor/tree/node_look.hpp"

namespace sandpit::app::editor {

NodeLook look_of(bt::Model::Kind kind) {
  switch (kind) {
    case bt::Model::Kind::condition: return {"\uf128", packed(sim::Color(sim::Hue::yellow)), 11};
    case bt::Model::Kind::action: return {"\uf0e7", packed(sim::Color(sim::Hue::sky)), 5};
    case bt::Model::Kind::decorator: return {"\uf0b0", theme().muted, 0};
    case bt::Model::Kind::control: return {"\uf126", packed(sim::Color(sim::Hue::purple)), 0};
    default: return {"\uf0e8", theme().text, 5};
  }
}

}  // namespace sandpit::app::editor
