#include "app/render/renderer.hpp"

#include <cstddef>
#include <list>
#include <stdexcept>
#include <utility>

#include "app/render/shaders.hpp"
#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::app::render {
namespace {

using Colors = std::array<sim::Rgba, 10>;

class Program {
 public:
  Program(const char* vertex, const char* fragment) : id_(glCreateProgram()) {
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::array<char, 2048> message{};
    glGetProgramInfoLog(id_, message.size(), nullptr, message.data());
    throw std::runtime_error(std::string("this OpenGL driver rejects a shader: ") + message.data());
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(id_); }

  void use(const Look& look, float opacity, const Colors& colors) const {
    glUseProgram(id_);
    set("centre", look.camera.centre);
    set("zoom", look.camera.zoom * look.pixel_scale);
    set("half_size", look.camera.size * (look.pixel_scale / 2));
    set("pixel_scale", look.pixel_scale);
    set("opacity", opacity);
    glUniform4fv(location("colors"), 10, &colors[0].r);
    glUniform1i(location("ramp"), 1);
  }
  void set(const char* name, double value) const { glUniform1f(location(name), static_cast<float>(value)); }
  void set(const char* name, Vec2 value) const {
    glUniform2f(location(name), static_cast<float>(value.x), static_cast<float>(value.y));
  }

  void draw_sheet(Vec2 corner, Cell texels, double stride) const {
    set("corner", corner);
    set("texels", centre_of(texels));
    set("stride", stride);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }

 private:
  GLint location(const char* name) const { return glGetUniformLocation(id_, name); }

  void attach(GLenum stage, const char* source) const {
    const GLuint shader = glCreateShader(stage);
    const std::array sources{shaders::prelude, source};
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }

  GLuint id_;
};

/// OpenGL 3.3 promises only 1,024.
int longest_texture_side() {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side;
}

/// Cuts a grid into parts that each fit a texture. Their edges are those of a map's chunks.
std::vector<CellBox> pages_of(Cell size) {
  const int side = longest_texture_side() / Map::chunk_side * Map::chunk_side;
  std::vector<CellBox> pages;
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side)
      pages.push_back({{x, y}, {std::min(x + side, size.x), std::min(y + side, size.y)}});
  }
  return pages;
}

struct Texture {
  GLuint id = 0;

  explicit Texture(GLint filtering = GL_NEAREST) {
    glGenTextures(1, &id);
    bind();
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, filtering);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { glDeleteTextures(1, &id); }

  void bind() const { glBindTexture(GL_TEXTURE_2D, id); }
  void fill(GLint internal, Cell size, GLenum format, GLenum type, const void* data) const {
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, internal, size.x, size.y, 0, format, type, data);
  }
};

struct MapPage {
  CellBox box;
  Texture texture;

  explicit MapPage(CellBox cells) : box(cells) {
    texture.fill(GL_R8, {box.width(), box.height()}, GL_RED, GL_UNSIGNED_BYTE, nullptr);
  }
  bool holds(Cell cell) const {
    return cell.x >= box.min.x && cell.y >= box.min.y && cell.x < box.end.x && cell.y < box.end.y;
  }
};

/// Draws rows of values with the program that is in use, a page at a time. `corner` is that of the first.
void draw_values(const Program& program, const Texture& texture, const std::vector<float>& values, Cell size,
                 Vec2 corner, double spacing, GLint format) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, size.x);
  for (const CellBox page : pages_of(size)) {
    const Cell texels{page.width(), page.height()};
    texture.fill(format, texels, GL_RED, GL_FLOAT,
                 &values[static_cast<std::size_t>(page.min.y) * size.x + page.min.x]);
    program.draw_sheet(corner + centre_of(page.min) * spacing, texels, spacing);
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

struct VertexArray {
  GLuint id = 0;
  GLuint buffer = 0;

  VertexArray() {
    glGenVertexArrays(1, &id);
    glGenBuffers(1, &buffer);
  }
  VertexArray(const VertexArray&) = delete;
  VertexArray& operator=(const VertexArray&) = delete;
  ~VertexArray() {
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &id);
  }

  void bind() const {
    glBindVertexArray(id);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
  }

  void attribute(GLuint slot, GLint count, GLenum type, GLsizei stride, std::size_t offset,
                 GLuint divisor) const {
    bind();
    glEnableVertexAttribArray(slot);
    const auto* start =
        reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): as OpenGL wants it.
    if (type == GL_FLOAT) {
      glVertexAttribPointer(slot, count, type, GL_FALSE, stride, start);
    } else {
      glVertexAttribIPointer(slot, count, type, stride, start);
    }
    glVertexAttribDivisor(slot, divisor);
  }

  template <class Item>
  GLsizei upload(const std::vector<Item>& items) const {
    bind();
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(),
                 GL_STREAM_DRAW);
    return static_cast<GLsizei>(items.size());
  }
};

}  // namespace

struct Renderer::Gl {
  Program map_program{shaders::sheet_vertex, shaders::map_fragment};
  Program field_program{shaders::sheet_vertex, shaders::field_fragment};
  Program blob_program{shaders::sheet_vertex, shaders::blob_fragment};
  Program art_program{shaders::sheet_vertex, shaders::art_fragment};
  Program triangle_program{shaders::triangle_vertex, shaders::triangle_fragment};
  Program shape_program{shaders::shape_vertex, shaders::shape_fragment};
  Texture target, field_texture, ramp_texture;
  std::list<MapPage> map_pages;
  Texture blob_texture{GL_LINEAR};
  Texture art_texture;
  std::shared_ptr<const io::Art> uploaded_art;
  VertexArray no_vertices, triangles, shapes;
  GLuint framebuffer = 0;
  Cell target_size;
  Map uploaded_map;
  std::vector<CellBox> unsent;

  void begin(Cell size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (size != target_size) {
      target.fill(GL_RGBA8, size, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id, 0);
      target_size = size;
    }
    glViewport(0, 0, size.x, size.y);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }

  /// Sends only the chunks that have changed, and only so many at a time, so that a huge map arrives over
  /// several frames and stalls none.
  void upload(const Map& map) {
    constexpr int most_chunks = 1024;
    if (!map.same_size(uploaded_map)) {
      map_pages.clear();
      for (const CellBox page : pages_of({map.width(), map.height()})) map_pages.emplace_back(page);
      unsent.clear();
    }
    const std::vector<CellBox> changes = map.changes_since(uploaded_map);
    unsent.insert(unsent.end(), changes.rbegin(), changes.rend());
    uploaded_map = map;
    Map::Chunk cells;
    for (int sent = 0; sent < most_chunks && !unsent.empty(); ++sent, unsent.pop_back()) {
      const CellBox box = unsent.back();
      Terrain* out = cells.cells.data();
      for (int y = box.min.y; y < box.end.y; ++y, out += box.width())
        map.read({y, box.min.x, box.end.x - 1}, out);
      const MapPage& page =
          *std::ranges::find_if(map_pages, [&box](const MapPage& one) { return one.holds(box.min); });
      const Cell place = box.min - page.box.min;
      page.texture.bind();
      glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, box.width(), box.height(), GL_RED, GL_UNSIGNED_BYTE,
                      cells.cells.data());
    }
  }

  void draw(const std::shared_ptr<const io::Art>& art, const Look& look) {
    // Dimmed, so that what the scene draws stands out from it.
    constexpr float opacity = 0.42F;
    if (std::max(art->image.size.x, art->image.size.y) > longest_texture_side()) return;
    if (std::exchange(uploaded_art, art) != art) {
      art_texture.fill(GL_RGBA8, art->image.size, GL_RGBA, GL_UNSIGNED_BYTE, art->image.pixels.data());
      glGenerateMipmap(GL_TEXTURE_2D);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    art_texture.bind();
    art_program.use(look, opacity, {});
    art_program.draw_sheet({-0.5, -0.5}, art->cells, 1);
  }

  /// As a `veil`, it only tints walls and costly ground.
  void draw(const Map& map, const Look& look, bool veil) {
    if (!veil) upload(map);
    Colors colors;
    for (Terrain terrain = 0; terrain <= dearest_terrain; ++terrain)
      colors[terrain] = sim::Palette::of(look.light).terrain(terrain);
    no_vertices.bind();
    map_program.use(look, 1, colors);
    map_program.set("veil", veil ? 1 : 0);
    for (const MapPage& page : map_pages) {
      page.texture.bind();
      map_program.draw_sheet(map.bounds().min + centre_of(page.box.min),
                             {page.box.width(), page.box.height()}, 1);
    }
  }

  void draw(const sim::Field& field, const Look& look, float opacity) const {
    const sim::Palette& palette = sim::Palette::of(look.light);
    constexpr int ramp_steps = 1023;  // Odd, so that the middle of a diverging ramp is clear.
    std::vector<sim::Rgba> ramp(ramp_steps);
    for (int i = 0; i < ramp_steps; ++i)
      ramp[i] = palette.ramp(field.style, static_cast<float>(i) / (ramp_steps - 1));
    glActiveTexture(GL_TEXTURE1);
    ramp_texture.fill(GL_RGBA16F, {ramp_steps, 1}, GL_RGBA, GL_FLOAT, ramp.data());
    glActiveTexture(GL_TEXTURE0);
    no_vertices.bind();
    field_program.use(look, opacity, palette.hues);
    const bool named = field.style.ramp == sim::Ramp::hues;
    field_program.set("range",
                      named ? Vec2{0, sim::hue_count - 1}
                            : Vec2{field.style.low, std::max(field.style.high, field.style.low + 1e-6F)});
    draw_values(field_program, field_texture, field.values, {field.width, field.height},
                centre_of(field.origin) - Vec2{0.5, 0.5}, field.stride, GL_R32F);
  }

  void draw(const sim::Blobs& blobs, const Look& look, float opacity, const Colors& hues) const {
    no_vertices.bind();
    blob_program.use(look, opacity * blobs.color.alpha, hues);
    blob_program.set("hue", static_cast<int>(blobs.color.hue));
    draw_values(blob_program, blob_texture, blobs.values, {blobs.width, blobs.height},
                blobs.origin - Vec2{blobs.spacing, blobs.spacing} / 2, blobs.spacing,
                GL_R16F);  // WebGL blends no wider floats.
  }

  /// All but its fields.
  void draw(const sim::Layer& layer, const Look& look, float opacity, const Colors& hues) const {
    for (const sim::Blobs& blobs : layer.blobs) draw(blobs, look, opacity, hues);
    if (!layer.triangles.empty()) {
      triangle_program.use(look, opacity, hues);
      glDrawArrays(GL_TRIANGLES, 0, triangles.upload(layer.triangles));
    }
    if (!layer.shapes.empty()) {
      shape_program.use(look, opacity, hues);
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, shapes.upload(layer.shapes));
    }
  }
};

Renderer::Renderer() : gl_(std::make_unique<Gl>()) {
  glGenFramebuffers(1, &gl_->framebuffer);
  gl_->triangles.attribute(0, 2, GL_FLOAT, sizeof(sim::Vertex), offsetof(sim::Vertex, x), 0);
  gl_->triangles.attribute(1, 2, GL_UNSIGNED_BYTE, sizeof(sim::Vertex), offsetof(sim::Vertex, hue), 0);
  gl_->shapes.attribute(0, 4, GL_FLOAT, sizeof(sim::Shape), offsetof(sim::Shape, x), 1);
  gl_->shapes.attribute(1, 1, GL_FLOAT, sizeof(sim::Shape), offsetof(sim::Shape, size), 1);
  gl_->shapes.attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(sim::Shape), offsetof(sim::Shape, kind), 1);
}

Renderer::~Renderer() { glDeleteFramebuffers(1, &gl_->framebuffer); }

bool Renderer::is_complete() const { return gl_->unsent.empty(); }

unsigned Renderer::texture() const { return gl_->target.id; }

std::vector<std::uint8_t> read_pixels(Cell size, void (*draw)()) {
  const int longest = longest_texture_side();
  if (std::max(size.x, size.y) > longest)
    throw InputError(cat("a picture of ", size.x, " x ", size.y,
                         " pixels is past this graphics driver's limit of ", longest, " a side"));
  const Texture target;
  target.fill(GL_RGBA8, size, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id, 0);
  draw();
  std::vector<std::array<std::uint8_t, 4>> rgba(static_cast<std::size_t>(size.x) * size.y);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());  // WebGL gives no other form.
  glDeleteFramebuffers(1, &framebuffer);
  std::vector<std::uint8_t> pixels(3 * rgba.size());
  auto out = pixels.begin();
  for (std::size_t y = size.y; y-- > 0;) {
    for (const auto& pixel : std::span(rgba).subspan(y * size.x, size.x))
      out = std::copy_n(pixel.begin(), 3, out);
  }
  return pixels;
}

void Renderer::draw(const sim::Picture& picture, const Look& look, const sim::Picture* ghost) {
  const Cell size = cell_at(look.camera.size * look.pixel_scale);
  // Past the limit, it has fewer pixels than the screen, and is stretched.
  const int longest = longest_texture_side();
  gl_->begin({std::clamp(size.x, 1, longest), std::clamp(size.y, 1, longest)});
  const sim::Rgba backdrop = sim::Palette::of(look.light).backdrop;
  glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (picture.map.empty()) {
    gl_->uploaded_map = {};
    gl_->unsent.clear();
  } else {
    gl_->draw(picture.map, look, false);
  }
  if (picture.art) {
    gl_->draw(picture.art, look);
    gl_->draw(picture.map, look, true);
  }
  for (const bool below : {true, false}) {
    for (std::size_t i = 0; i < picture.layers.size(); ++i) {
      if (picture.layers[i].lies_below != below) continue;
      for (const sim::Field& field : picture.layers[i].fields) gl_->draw(field, look, look.opacity[i]);
      gl_->draw(picture.layers[i], look, look.opacity[i], sim::Palette::of(look.light).hues);
    }
  }
  Colors pale;
  pale.fill(sim::Palette::of(look.light).color(sim::Hue::ink));
  for (std::size_t i = 0; ghost != nullptr && i < ghost->layers.size(); ++i)
    gl_->draw(ghost->layers[i], look, look.opacity[i] * 0.35F, pale);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace sandpit::app::render
