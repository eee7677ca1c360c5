#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/draw/sound.hpp"
#include "sandpit/core/io/decor.hpp"

/// Drawing as data. A scene fills a Canvas; the editor, or anything else, shows the Picture.
namespace sandpit::sim {

/// Colours by name. Each theme picks shades that stay apart for colour-blind readers.
enum class Hue : std::uint8_t { ink, paper, grey, blue, sky, green, yellow, orange, red, purple };
inline constexpr int hue_count = 10;
inline const Names hue_names{"ink",   "paper",  "grey",   "blue", "sky",
                             "green", "yellow", "orange", "red",  "purple"};

struct Color {
  Hue hue = Hue::ink;
  float alpha = 1;

  Color() = default;
  /// The opacity is from 0 to 1.
  Color(Hue base, double opacity = 1) : hue(base), alpha(static_cast<float>(opacity)) {}
  bool operator==(const Color&) const = default;
};

enum class ShapeKind : std::uint8_t { disc, box, triangle, line, arrow };

/// One instance for the GPU.
struct Shape {
  float x, y;
  float u, v;  ///< Box and triangle: the half axis, in cells. Line and arrow: the other end.
  float size;  ///< Disc: the radius. Box and triangle: half the width across the axis. In cells.
  ShapeKind kind;
  Hue hue;
  std::uint8_t alpha;
  std::uint8_t stroke;  ///< In quarter points; 0 fills the shape.
};

struct Vertex {
  float x, y;
  Hue hue;
  std::uint8_t alpha;
};

struct Label {
  Vec2 at;  ///< Its centre.
  std::string text;
  Color color;
  bool boxed = false;      ///< On a plate, standing above `at`.
  bool is_figure = false;  ///< It means nothing anywhere else, so it never moves aside.
};

/// How a field's values become colours.
enum class Ramp : std::uint8_t {
  viridis,
  heat,
  diverging,  ///< Blue, through clear, to orange.
  tint,       ///< From clear to the field's hue.
  hues,       ///< The value is the number of a Hue.
};

inline constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

struct FieldStyle {
  Ramp ramp = Ramp::viridis;
  float low = 0;
  float high = 1;
  Color color = {Hue::ink, 0.85};  ///< The hue of a tint, and any ramp's opacity.
  float gamma = 1;                 ///< Below 1, small values stand out.
};

/// A value for each cell of a box, or for every `stride`-th when there are more cells than pixels.
struct Field {
  FieldStyle style;
  Cell origin;
  int stride = 1;
  int width = 0;
  int height = 0;
  std::vector<float> values;  ///< `no_value` is clear.
};

/// A smooth body: wherever the values, interpolated, are above 1.
struct Blobs {
  Color color;
  Vec2 origin;         ///< Of the first sample.
  double spacing = 1;  ///< Between samples, in cells.
  int width = 0;
  int height = 0;
  std::vector<float> values;
};

/// Drawn in the order of its members.
struct Layer {
  std::vector<Field> fields;
  std::vector<Blobs> blobs;
  std::vector<Vertex> triangles;
  std::vector<Shape> shapes;
  std::vector<Label> labels;
  bool lies_below = false;  ///< As its declaration says.
};

struct Selection {
  Vec2 at;
  int agent = -1;  ///< -1 selects the cell.

  bool operator==(const Selection&) const = default;
};

/// What the user is looking at. None of it is state.
struct View {
  Bounds visible{{-1e6, -1e6}, {1e6, 1e6}};
  double points_per_cell = 16;
  std::optional<Vec2> cursor;
  std::optional<Selection> selection;
  std::vector<bool> layers;  ///< Which are shown; empty shows all.
  bool waits = false;        ///< For layers that fill in over time: draw them whole, however long that takes.
  int player = 0;            ///< In a game: whose view it is.
  std::string thing;         ///< The one whose properties are shown.
  bool shows_art = true;
  /// For a recording: only what selecting the agent adds to the picture, with the sentence on it as a notice.
  bool explains_only = false;

  bool operator==(const View&) const = default;
  /// Its number, or -1 if no agent is selected.
  int selected_agent() const { return selection ? selection->agent : -1; }
};

/// A `hint` tells the user what to press or click, so an exported picture leaves it out.
enum class Tone : std::uint8_t { plain, good, warning, hint };

/// Where a click on a notice leads: a node of an agent's tree, as it was at some tick.
struct NodeLink {
  int agent = -1;
  int step = 0;
  std::optional<std::int64_t> tick;  ///< Nothing stays at the present one.
};

struct Picture {
  struct Body {
    int id = -1;
    Vec2 at;
    double radius = 0;
  };
  /// Dragging it sends `event`, with the position in its field "at".
  struct Handle {
    std::string event;
    Vec2 at;
  };
  struct Notice {
    std::string text;
    Tone tone = Tone::plain;
    std::optional<NodeLink> link;
  };
  /// A figure that stays on screen.
  struct Gauge {
    std::string name;
    std::string value;
    double fill = -1;  ///< From 0 to 1, it is also a bar.
    Color color;
  };

  Map map;
  Bounds bounds;
  std::vector<Layer> layers;
  std::vector<Notice> notices;
  std::vector<std::pair<std::string, std::string>> readouts;  ///< Values under the cursor.
  std::vector<Handle> handles;
  std::vector<Cue> cues;
  std::vector<Body> bodies;  ///< Of the agents in view, for labels to keep off.
  std::optional<Body> hovered;
  std::optional<Body> selected;
  std::optional<Body> focus;  ///< The camera follows it, and shows its radius.
  std::vector<Gauge> gauges;
  std::string banner;                  ///< Large, in the middle.
  bool unfinished = false;             ///< Drawing it again soon will show more.
  std::optional<Fault> fault;          ///< Of a script that was drawing.
  std::shared_ptr<const io::Art> art;  ///< Under the layers. Null if there is none.
};

/// Draws into one layer. Lengths are in cells, and stroke widths in points, which do not zoom.
class Pen {
 public:
  /// A scene gets its pens from `Canvas::layer`.
  Pen(Layer& layer, const View& view) : layer_(&layer), view_(&view) {}

  /// Here and below, a `stroke` of 0 fills the shape, and any other draws its outline.
  void disc(Vec2 centre, double radius, Color color, double stroke = 0);
  /// `half_axis` points from the centre to the middle of one end.
  void box(Vec2 centre, Vec2 half_axis, double half_width, Color color, double stroke = 0);
  /// A square that covers one cell.
  void cell(Cell cell, Color color, double stroke = 0) { box(centre_of(cell), {0.5, 0}, 0.5, color, stroke); }
  /// Its tip is at `centre + half_axis`.
  void triangle(Vec2 centre, Vec2 half_axis, double half_width, Color color, double stroke = 0);
  /// A straight line.
  void line(Vec2 from, Vec2 to, Color color, double width = 1.5);
  /// A line with a head at `to`.
  void arrow(Vec2 from, Vec2 to, Color color, double width = 1.5);
  /// A line through all the points, in order.
  void polyline(std::span<const Vec2> points, Color color, double width = 1.5);
  /// Fills the triangles between `centre` and each side of `rim`.
  void fan(Vec2 centre, std::span<const Vec2> rim, Color color);
  /// Text that is centred on `at`, or that stands above it on a plate. Where it would lie over an agent or
  /// another label, it moves aside or is left out.
  void label(Vec2 at, std::string text, Color color = {}, bool boxed = false);
  /// The same for text that belongs to just that spot, such as a cell's cost or the number on a body.
  void figure(Vec2 at, std::string text, Color color = {});
  /// Samples `value_at` over the part of `map` that is in view.
  void field(const Map& map, const FieldStyle& style, const std::function<float(Cell)>& value_at);
  /// A smooth body, from values that the scene has sampled.
  void blobs(Blobs sampled) { layer_->blobs.push_back(std::move(sampled)); }

 private:
  void add(ShapeKind kind, Vec2 at, Vec2 second, double size, Color color, double stroke);

  Layer* layer_;
  const View* view_;
};

/// The cells of `map` that `view` shows.
CellBox visible_cells(const View& view, const Map& map);

class Canvas {
 public:
  /// Draws into `picture`, which gets one layer for each of the scene's names.
  Canvas(const View& view, const std::vector<std::string>& layer_names, Picture& picture);

  /// What the user is looking at.
  const View& view() const { return view_; }
  /// Empty when the layer is hidden, so that its work is skipped: `if (auto pen = canvas.layer("path"))`.
  std::optional<Pen> layer(std::string_view name);
  /// The cell under the cursor, if it is on the map.
  std::optional<Cell> cursor_cell() const;
  /// `cells`, or more if that would look smaller than `points`.
  double at_least(double cells, double points) const {
    return std::max(cells, points / view_.points_per_cell);
  }

  /// For scenes without a map: what "fit" shows.
  void set_bounds(Bounds bounds) { picture_.bounds = bounds; }
  /// A line above the viewport.
  void notice(std::string text, Tone tone = Tone::plain) {
    picture_.notices.push_back({std::move(text), tone});
  }
  /// The same, with a link.
  void notice(Picture::Notice linked) { picture_.notices.push_back(std::move(linked)); }
  /// A value under the cursor, for the status line.
  void readout(std::string name, std::string value) {
    picture_.readouts.emplace_back(std::move(name), std::move(value));
  }
  /// A point that can be dragged, which sends that event.
  void handle(std::string event, Vec2 at) { picture_.handles.push_back({std::move(event), at}); }
  /// Says that a layer is still filling in, and how far it has got.
  void working(std::string_view what, double share);
  /// A sound for the editor to play.
  void cue(Cue sounding) { picture_.cues.push_back(sounding); }
  /// Has the camera follow that point, and show so many cells round it.
  void focus(Vec2 at, double radius) { picture_.focus = {-1, at, radius}; }
  /// A figure that stays on screen, such as a score.
  void gauge(Picture::Gauge shown) { picture_.gauges.push_back(std::move(shown)); }
  /// Large text in the middle of the viewport.
  void banner(std::string text) { picture_.banner = std::move(text); }
  /// Lets a click select an agent, and keeps labels off it.
  void agent(int id, Vec2 at, double radius);

 private:
  const View& view_;
  const std::vector<std::string>& layer_names_;
  Picture& picture_;
};

}  // namespace sandpit::sim
