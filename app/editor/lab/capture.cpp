#include "app/editor/lab/capture.hpp"

#include "app/base/log.hpp"
#include "app/editor/lab/studio.hpp"
#include "app/editor/tree/graph_layout.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/surface.hpp"
#include "sandpit/core/platform/output_file.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

constexpr int usual_ticks_a_frame = 3;

/// A Studio that a background thread can use: all that it does happens on the window's thread.
class RemoteStudio {
 public:
  RemoteStudio(Mailbox& mailbox, Print print)
      : mailbox_(mailbox), studio_(mailbox.call([print] { return new Studio(print); })) {}
  RemoteStudio(const RemoteStudio&) = delete;
  RemoteStudio& operator=(const RemoteStudio&) = delete;
  ~RemoteStudio() {
    mailbox_.send([studio = studio_] { delete studio; });
  }

  template <class Subject>
  io::Image develop(const Subject& subject) {
    return mailbox_.call([&] { return studio_->develop(subject); });
  }

 private:
  Mailbox& mailbox_;
  Studio* studio_;  ///< Not a smart pointer, which might end it on the wrong thread.
};

struct Capture {
  Print print;
  Framing framing;
  sim::Tick first_tick = 0;
  sim::Tick ticks = 0;  ///< Of a GIF.
  int every = 0;        ///< Ticks a frame; 0 for a PNG.
};

void save_in_background(Mailbox& mailbox, Print print, const std::string& path,
                        const std::function<std::string(RemoteStudio&)>& make_bytes) {
  mailbox.in_background("Capturing", [=, &mailbox] {
    platform::check_writable(path);
    RemoteStudio studio(mailbox, print);
    io::write_file(path, at_place(path, [&] { return make_bytes(studio); }));
    log::info("Saved " + path);
    return Mailbox::Letter();
  });
}

Print print_of(Vec2 points, double scale) {
  const Cell pixels = cell_at(points * scale);
  return {{std::max(pixels.x, 1), std::max(pixels.y, 1)}, std::clamp(scale, 0.5, 4.0), theme().light};
}

Framing shared_framing(const Workspace& work) {
  return {.selection = work.selection, .player = work.frame->player, .as_ghost = work.shows_ghost};
}

Capture viewport_capture(const Workspace& work, double scale) {
  Capture capture{print_of(work.viewport_size, scale), shared_framing(work), work.frame->world->tick()};
  for (std::size_t i = 0; i < work.shown.size(); ++i)
    capture.framing.opacity.push_back(work.shown[i] ? work.opacity[i] : 0);
  if (!work.keeps_fitted) capture.framing.view = work.camera.visible();
  return capture;
}

/// The whole of the tree that is shown, with legible text unless it is huge.
Capture graph_capture(const Workspace& work, double scale) {
  constexpr Bounds sizes{{240, 120}, {2000, 2000}};  // In points.
  const TreeEditing& editing = work.trees;
  const auto unfolded =
      std::make_shared<const TreeRows>(TreeRows::of(editing.source(), editing.subtree, nullptr));
  const Vec2 size = GraphLayout::of(unfolded, editing.library()).bounds.grown(40).size();
  const Vec2 both_runs{size.x, size.y * (work.frame->original ? 2 : 1)};
  Capture capture{print_of(sizes.clamp(both_runs), scale), shared_framing(work), work.frame->world->tick()};
  capture.framing.tree = editing.tree;
  capture.framing.subtree = editing.subtree;
  return capture;
}

std::string picture_bytes(const Capture& capture, const sim::Document& document,
                          const std::optional<sim::Document>& original, RemoteStudio& studio) {
  sim::Timeline timeline(document, log::warning);
  std::optional<sim::Timeline> other;
  if (original) other.emplace(*original, log::warning);
  timeline.seek(capture.first_tick);
  Photographer photographer(timeline, other ? &*other : nullptr, capture.framing, capture.print);
  const auto develop = [&studio](const Shot& shot) { return studio.develop(shot); };
  if (capture.every > 0) return photographer.film(capture.ticks, capture.every, develop);
  return io::png_bytes(develop(photographer.shoot()));
}

/// The same subject, as a GIF or as one picture, whichever the path's extension asks for.
Capture in_format_of(const std::string& path, Capture capture) {
  if (io::extension_of(path) == ".png") {
    capture.every = 0;
  } else if (capture.every == 0) {
    capture.first_tick = std::max<sim::Tick>(capture.first_tick - usual_gif_ticks, 0);
    capture.ticks = usual_gif_ticks;
    capture.every = usual_ticks_a_frame;
  }
  return capture;
}

void ask_and_capture(Editor& editor, Workspace& work, const Capture& offered) {
  const Names extensions = offered.every > 0 ? Names{".gif", ".png"} : Names{".png", ".gif"};
  const auto start = [&mailbox = editor.mailbox, kept = editor.documents.find(work.scene),
                      offered](const std::string& path) {
    const Capture capture = in_format_of(path, offered);
    kept->with_document([&mailbox, capture, path](const sim::Document& document,
                                                  const std::optional<sim::Document>& original) {
      save_in_background(mailbox, capture.print, path, [=](RemoteStudio& studio) {
        return picture_bytes(capture, document, original, studio);
      });
    });
  };
  editor.dialogs.choose_file_to_save({"Save picture", extensions, work.info.name + extensions[0]}, start);
}

class GifDialog {
 public:
  GifDialog(Editor& editor, Workspace& work) : editor_(editor), work_(editor.documents.find(work.scene)) {
    const sim::Tick last_tick = std::max(work.frame->world->tick(), usual_gif_ticks);
    first_tick_ = last_tick - usual_gif_ticks;
    last_tick_ = last_tick;
    subject_ = work.info.subject == sim::Subject::tree ? "tree" : "viewport";
  }

  bool operator()() {
    draw_fields();
    const sim::Tick ticks = std::abs(last_tick_.as_integer() - first_tick_.as_integer());
    const bool of_tree = subject_ == Value("tree");
    ui::hint(cat(work_->info.is_recording
                     ? cat(ticks / every_.as_integer() + 1, " pictures, ")
                     : fixed_text(static_cast<double>(ticks) * sim::tick_seconds, 1) + " s, ",
                 of_tree ? "of the whole tree." : "as the viewport shows it."));
    const bool goes_on = ui::button("Next", true) || editor_.dialogs.enter_pressed();
    if (goes_on) {
      Capture capture = of_tree ? graph_capture(*work_, 1) : viewport_capture(*work_, 1);
      capture.first_tick = std::min(first_tick_.as_integer(), last_tick_.as_integer());
      capture.ticks = ticks;
      capture.every = static_cast<int>(every_.as_integer());
      ask_and_capture(editor_, *work_, capture);
    }
    ImGui::SameLine();
    return ui::button("Cancel") || editor_.dialogs.escape_pressed() || goes_on;
  }

 private:
  void draw_fields() {
    const auto whole = [](const char* name, const char* help, double min, double max) {
      return ParamSpec{.name = name, .help = help, .min = min, .max = max, .type = ParamType::integer};
    };
    const auto end = static_cast<double>(std::max(work_->frame->end_tick, 2 * usual_gif_ticks));
    const bool has_choice = !work_->declared().trees.empty();
    ImGui::BeginChild("fields", {px(400), ImGui::GetFrameHeightWithSpacing() * (has_choice ? 4.0F : 3.0F)});
    ui::edit_field(whole("first_tick", "The tick at which the GIF starts.", 0, end), first_tick_);
    ui::edit_field(whole("last_tick", "The tick at which the GIF ends.", 0, end), last_tick_);
    ui::edit_field(whole("ticks_a_frame", "The ticks between two frames. 3 gives 20 frames a second.", 2, 60),
                   every_);
    if (has_choice)
      ui::edit_field({.name = "of",
                      .help = "The tree is the one that the outline and the graph show.",
                      .choices = {"viewport", "tree"},
                      .type = ParamType::choice},
                     subject_);
    ImGui::EndChild();
  }

  Editor& editor_;
  std::shared_ptr<Workspace> work_;
  Value first_tick_;
  Value last_tick_;
  Value every_ = usual_ticks_a_frame;
  Value subject_;
};

}  // namespace

std::vector<Action> picture_actions(Editor& editor, Workspace& work) {
  const double scale = theme().scale * theme().density;
  std::vector<Action> actions{
      {.label = "Save screenshot…",
       .chord = {platform::is_in_browser ? 0 : 'P', true, true},
       .run = [&, scale] { ask_and_capture(editor, work, viewport_capture(work, scale)); }}};
  if (!work.declared().trees.empty())
    actions.push_back({.label = "Save a picture of the tree…",
                       .run = [&, scale] { ask_and_capture(editor, work, graph_capture(work, scale)); }});
  actions.push_back({.label = "Save animated GIF…",
                     .run = [&] { editor.dialogs.show("Save an animated GIF", GifDialog(editor, work)); }});
  for (Action& action : actions) action.enabled = work.frame != nullptr;
  return actions;
}

void capture_chart(Editor& editor, const lab::Chart& chart, const std::string& extension) {
  constexpr Cell size{800, 480};
  const auto start = [&mailbox = editor.mailbox, chart, size,
                      print = print_of(centre_of(size), 1.5)](const std::string& path) {
    save_in_background(mailbox, print, path, [=](RemoteStudio& studio) {
      return io::extension_of(path) == ".svg" ? lab::chart_svg(chart, size, sim::Palette::of(print.light))
                                              : io::png_bytes(studio.develop(chart));
    });
  };
  const Names extensions{extension, extension == ".svg" ? ".png" : ".svg"};
  editor.dialogs.choose_file_to_save({"Export chart", extensions, "chart" + extension}, start);
}

}  // namespace sandpit::app::editor
