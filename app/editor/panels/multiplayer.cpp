#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

void text_field(const char* label, const char* help, std::string& text, const char* placeholder = "") {
  ui::field_label(label, help);
  ui::text_input(cat("##", label).c_str(), text, placeholder);
  probe::item("value", label);
}

class MultiplayerPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    if (platform::is_in_browser) return ui::hint(net::no_udp_in_browser);
    const Frame& frame = *work.frame;
    if (frame.match)
      ui::wrapped(frame.match->text,
                  frame.match->phase > net::MatchStatus::Phase::finished ? theme().warning : theme().text);
    if (frame.in_match()) return draw_match(work);
    std::string name = editor.preferences().player_name;
    text_field("Your name", "Shown to the other players, and on the scoreboard.", name);
    editor.settings.preference("player_name") = name;
    ui::heading("Host");
    text_field("Interface",
               "127.0.0.1 lets in only this machine. For a LAN or a VPN, give this machine's address there, "
               "or 0.0.0.0 for all.",
               interface_);
    text_field("Port", "UDP. From the internet, it must be forwarded to this machine.", port_);
    text_field("Join code", "Any text. Only those who know it get in.", own_code_);
    if (ui::button("Host", true))
      attempt([&] {
        work.start_match(
            {true, net::Address::parse(cat(interface_, ":", port_)), own_code_, name, net::until_begun});
      });
    ui::heading("Join");
    text_field("Address", "The host's address and port.", address_, "HOST:PORT");
    text_field("Code", "The host's join code.", code_);
    if (ui::button("Join"))
      attempt([&] { work.start_match({false, net::Address::parse(address_), code_, name}); });
    ui::hint("Traffic is not encrypted.");
  }

 private:
  static void draw_lobby(Workspace& work) {
    const net::MatchStatus& match = *work.frame->match;
    ui::heading(lobby_title(match.lobby));
    if (ui::begin_table("lobby", {"Player", "Ping"})) {
      for (const net::Lobby::Member& member : match.lobby.members) {
        ui::table_row({member.name, ping_text(*work.frame, member.player)},
                      member.player == match.player ? theme().accent : theme().text,
                      cat("member ", member.player + 1));
      }
      ImGui::EndTable();
    }
    if (match.hosts) {
      ImGui::BeginDisabled(match.lobby.countdown > 0);
      if (ui::button("Start the match", true)) work.session.post(&Engine::begin_match);
      ImGui::EndDisabled();
      ui::same_line_if_room(ui::text_size("Close the lobby").x + 2 * ImGui::GetStyle().FramePadding.x);
    }
    if (ui::button(match.hosts ? "Close the lobby" : "Leave")) work.session.post(&Engine::leave_match);
    ui::hint("Nothing moves until the match starts. Latecomers can still join.");
  }

  static void draw_match(Workspace& work) {
    const bool hosts = work.frame->match->hosts;
    if (hosts)
      ui::wrapped(work.join_code.empty() ? "There is no join code." : "The join code is " + work.join_code);
    if (hosts && !work.join_code.empty() && ui::button("Copy code"))
      ImGui::SetClipboardText(work.join_code.c_str());
    if (work.frame->match->phase == net::MatchStatus::Phase::waiting) return draw_lobby(work);
    for (const sim::Standing& standing : work.frame->standings)
      ui::text(cat(standing.name, "   ", ping_text(*work.frame, standing.player)));
    ui::hint("Until the match ends, nobody pauses, rewinds or edits.");
    if (ui::button(hosts ? "End the match" : "Leave")) work.session.post(&Engine::leave_match);
  }

  std::string interface_ = "127.0.0.1";
  std::string port_ = "7777";
  std::string own_code_ = net::random_code();
  std::string address_;
  std::string code_;
};

}  // namespace

Panel multiplayer_panel() { return {"multiplayer", "\uf0c0", with_state<MultiplayerPanel>(), is_game}; }

}  // namespace sandpit::app::editor
