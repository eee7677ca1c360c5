#include "app/editor/lab/shots.hpp"

#include "app/editor/ui/notice_bar.hpp"
#include "app/render/gif.hpp"

namespace sandpit::app::editor {
namespace {

/// Nobody can press a key in a picture.
PictureView::Shared without_hints(sim::Picture picture) {
  std::erase_if(picture.notices,
                [](const sim::Picture::Notice& notice) { return notice.tone == sim::Tone::hint; });
  return std::make_shared<const sim::Picture>(std::move(picture));
}

/// That its bar needs. There are no fonts on this thread, so it counts letters, and errs on the wide side.
int bar_rows_for(const Shot::Run& run, double width_points) {
  constexpr double letter_points = 7;
  constexpr std::size_t gap_letters = 3;
  std::size_t letters = run.caption.size();
  for (const sim::Picture::Notice& notice : run.picture->notices) letters += notice.text.size() + gap_letters;
  for (const sim::Picture::Gauge& gauge : run.picture->gauges)
    letters += gauge.name.size() + gauge.value.size() + 2 * gap_letters;
  return static_cast<int>(std::ceil(static_cast<double>(letters) * letter_points / width_points));
}

}  // namespace

Shot Photographer::shoot() {
  Shot shot{.framing = framing_, .area = {{}, centre_of(print_.pixels)}};
  if (original_ != nullptr) {
    original_->seek(timeline_.tick());
    shot.original.emplace();
    const auto caption = [](const sim::Timeline& run, const char* usual) {
      return run.file_name().empty() ? usual : run.file_name();
    };
    shot.original->caption = caption(*original_, "Original");
    shot.run.caption = caption(timeline_, "Fork");
  }
  if (!framing_.tree) {
    frame_scene(shot);
    return shot;
  }
  shot.run.world = timeline_.world().clone();
  if (original_ != nullptr) shot.original->world = original_->world().clone();
  return shot;
}

void Photographer::frame_scene(Shot& shot) {
  constexpr double most_of_the_height = 0.25;
  const Shot blank = shot;
  draw_scene(shot, bar_rows_);
  const Vec2 points = (shot.area.size() + Vec2{0, shot.bar_height}) / print_.scale;
  const int wanted =
      std::max(bar_rows_for(shot.run, points.x), shot.beside ? bar_rows_for(*shot.original, points.x) : 0);
  const int rows = std::min(wanted, static_cast<int>(points.y * most_of_the_height / NoticeBar::row_points));
  if (rows <= bar_rows_) return;
  bar_rows_ = rows;
  shot = blank;
  draw_scene(shot, bar_rows_);
}

void Photographer::draw_scene(Shot& shot, int bar_rows) {
  sim::View view{.selection = framing_.selection,
                 .layers = std::vector<bool>(framing_.opacity.size()),
                 .waits = true,
                 .player = framing_.player};
  const auto draw_both = [&] {
    shot.run.picture = without_hints(trails_.draw(timeline_, view));
    if (original_ != nullptr)
      shot.original->picture =
          without_hints(original_trails_.draw_beside(timeline_.world().info(), *original_, view));
  };
  draw_both();  // With no layer, which is enough to aim the camera.
  if (original_ != nullptr && !framing_.as_ghost)
    shot.beside = split_off(shot.area, shot.run.picture->bounds);
  shot.bar_height = std::round(bar_rows * NoticeBar::row_points * print_.scale);
  shot.area.min.y += shot.bar_height;
  if (shot.beside) shot.beside->min.y += shot.bar_height;
  shot.camera.size = shot.area.size() / print_.scale;
  if (framing_.view) {
    shot.camera.fit(*framing_.view, 0);
  } else {
    shot.camera.frame(*shot.run.picture, shot.original ? shot.original->picture.get() : nullptr);
  }
  view.visible = shot.camera.visible();
  view.points_per_cell = shot.camera.zoom;
  for (std::size_t i = 0; i < view.layers.size(); ++i) view.layers[i] = framing_.opacity[i] > 0;
  draw_both();
  if (shot.run.picture->fault) throw ScriptError(*shot.run.picture->fault);
}

std::string Photographer::film(sim::Tick ticks, int every, const Develop& develop,
                               const std::function<void(sim::Tick)>& progress) {
  constexpr int palette_samples = 5;
  constexpr sim::Tick most_frames = 10'000;
  ticks = std::min(ticks, timeline_.last_tick() - timeline_.tick());
  if (ticks / every > most_frames)
    throw InputError(
        cat("that is more than ", most_frames, " frames; film fewer ticks, or more ticks a frame"));
  const sim::Tick first = timeline_.tick();
  render::GifPalette palette;
  for (int i = 0; i < palette_samples; ++i) {
    timeline_.seek(first + ticks * i / (palette_samples - 1));
    palette.look_at(develop(shoot()));
  }
  render::GifWriter gif(print_.pixels, palette);
  constexpr double rounding = 1e-6;
  const auto hundredths = [&](sim::Tick done) {
    return std::floor((timeline_.seconds_at(first + done) - timeline_.seconds_at(first)) * 100 + rounding);
  };
  constexpr double shortest_delay = 2;  // Browsers slow a GIF down that asks for less.
  // A game that stood still while it was recorded would look like a GIF that has ended.
  const double longest_delay = std::max(500.0, 100.0 * every / sim::ticks_per_second);
  for (sim::Tick done = 0; done <= ticks; done += every) {
    timeline_.seek(first + done);
    gif.add(develop(shoot()), static_cast<int>(std::clamp(hundredths(done + every) - hundredths(done),
                                                          shortest_delay, longest_delay)));
    if (progress) progress(done);
  }
  return gif.finish();
}

}  // namespace sandpit::app::editor
