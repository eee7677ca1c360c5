#pragma once

#include "app/render/gl.hpp"

/// Every fragment shader writes premultiplied colour.
namespace sandpit::app::render::shaders {

inline constexpr const char* prelude = SANDPIT_GLSL_VERSION R"(
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec2 centre;       // In cells.
uniform float zoom;        // Pixels for each cell.
uniform vec2 half_size;    // Of the target, in pixels.
uniform float pixel_scale; // Pixels for each point.
uniform float opacity;
uniform vec4 colors[10];
vec2 to_pixels(vec2 world) { return (world - centre) * zoom; }
vec4 to_clip(vec2 pixels) { return vec4(pixels / half_size, 0, 1); }
vec4 premultiplied(vec4 color) { return vec4(color.rgb, 1) * color.a * opacity; }
)";

/// A rectangle of texels; `place` counts them from its top left corner.
inline constexpr const char* sheet_vertex = R"(
uniform vec2 corner;
uniform vec2 texels;
uniform float stride;
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * texels;
  gl_Position = to_clip(to_pixels(corner + place * stride));
})";

inline constexpr const char* map_fragment = R"(
uniform sampler2D sheet;
uniform vec2 texels;
in vec2 place;
out vec4 fragment;
uniform float veil;
vec3 color_at(vec2 at) { return colors[min(int(texture(sheet, at / texels).r * 255.0 + 0.5), 9)].rgb; }
bool is_wall(vec2 at) { return texture(sheet, at / texels).r == 0.0; }
void main() {
  if (veil > 0.5) {  // Over a level's art, a wall shows by its edge.
    float reach = 1.5 * pixel_scale / zoom;
    vec2 x = vec2(reach, 0), y = vec2(0, reach);
    bool inside = is_wall(place + x) && is_wall(place - x) && is_wall(place + y) && is_wall(place - y);
    float alpha = color_at(place) == colors[1].rgb ? 0.0 : is_wall(place) && !inside ? 0.95 : 0.35;
    fragment = premultiplied(vec4(color_at(place), alpha));
    return;
  }
  vec3 color;
  if (zoom < 3.0) {  // Four samples keep thin walls from vanishing.
    vec2 a = vec2(0.125, 0.375) / zoom;
    vec2 b = vec2(-a.y, a.x);
    color = (color_at(place + a) + color_at(place - a) + color_at(place + b) + color_at(place - b)) / 4.0;
  } else {
    vec2 inset = fract(place) * zoom;
    float line = float(min(inset.x, inset.y) < pixel_scale) * smoothstep(5.0, 16.0, zoom / pixel_scale);
    color = mix(color_at(place), colors[0].rgb, line * 0.16);
  }
  fragment = premultiplied(vec4(color, 1));
})";

inline constexpr const char* art_fragment = R"(
uniform sampler2D sheet;
uniform vec2 texels;
in vec2 place;
out vec4 fragment;
void main() { fragment = premultiplied(texture(sheet, place / texels)); })";

inline constexpr const char* field_fragment = R"(
uniform sampler2D sheet;
uniform sampler2D ramp;
uniform vec2 texels;
uniform vec2 range;
in vec2 place;
out vec4 fragment;
void main() {
  float value = texture(sheet, place / texels).r;
  if (isnan(value)) discard;
  float t = clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
  fragment = premultiplied(texelFetch(ramp, ivec2(t * float(textureSize(ramp, 0).x - 1) + 0.5, 0), 0)); })";

/// Cuts the surface out with a soft edge, and lights it as a drop whose height levels off inside.
inline constexpr const char* blob_fragment = R"(
uniform sampler2D sheet;
uniform vec2 texels;
uniform float hue;
in vec2 place;
out vec4 fragment;
void main() {
  float value = texture(sheet, place / texels).r;
  vec2 slope = vec2(dFdx(value), dFdy(value));
  float inside = (value - 1.0) / max(length(slope), 1e-5);  // In pixels.
  if (inside < -0.5) discard;
  float rim = exp(-max(inside, 0.0) / (5.0 * pixel_scale));
  float lit = dot(slope, vec2(0.5, 0.85)) / max(length(slope), 1e-5) * rim;
  vec3 color = mix(colors[int(hue)].rgb * (0.86 + 0.3 * min(lit, 0.0)), vec3(1), 0.5 * max(lit, 0.0));
  fragment = premultiplied(vec4(color, clamp(inside + 0.5, 0.0, 1.0)));
})";

inline constexpr const char* triangle_vertex = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in uvec2 paint;
flat out vec4 color;
void main() {
  color = premultiplied(vec4(colors[paint.x].rgb, float(paint.y) / 255.0));
  gl_Position = to_clip(to_pixels(position));
})";

inline constexpr const char* triangle_fragment = R"(
flat in vec4 color;
out vec4 fragment;
void main() { fragment = color; })";

/// Each instance is a quad in the shape's own frame, in pixels; the fragment shader cuts the shape out.
inline constexpr const char* shape_vertex = R"(
layout(location = 0) in vec4 geometry;
layout(location = 1) in float size;
layout(location = 2) in uvec4 look;  // Kind, hue, alpha, stroke.
out vec2 local;
flat out vec4 color;
flat out vec4 form;  // Half length, half width, half stroke, kind.
void main() {
  bool segment = look.x >= 3u;
  vec2 middle = to_pixels(geometry.xy);
  vec2 axis = segment ? (to_pixels(geometry.zw) - middle) / 2.0 : geometry.zw * zoom;
  if (segment) middle += axis;
  float half_stroke = float(look.w) / 8.0 * pixel_scale;
  vec2 extent = vec2(length(axis), size * zoom);
  vec2 along = extent.x > 0.0 ? axis / extent.x : vec2(1, 0);
  if (look.x == 4u) extent.y = min(2.5 * pixel_scale + 2.0 * half_stroke, extent.x * 0.6);
  if (!segment) extent = max(extent, 0.6);  // Never thinner than a pixel.
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (extent + half_stroke + 0.75);
  color = premultiplied(vec4(colors[look.y].rgb, float(look.z) / 255.0));
  form = vec4(extent, half_stroke, look.x);
  gl_Position = to_clip(middle + along * local.x + vec2(-along.y, along.x) * local.y);
})";

inline constexpr const char* shape_fragment = R"(
in vec2 local;
flat in vec4 color;
flat in vec4 form;
out vec4 fragment;
float wedge(vec2 p, vec2 extent) {
  vec2 side = normalize(vec2(extent.y, 2.0 * extent.x));
  return max(dot(vec2(p.x - extent.x, abs(p.y)), side), -p.x - extent.x);
}
void main() {
  vec2 outside = abs(local) - form.xy;
  float d;
  if (form.w < 0.5) d = length(local) - form.x;
  else if (form.w < 1.5) d = max(outside.x, outside.y);
  else if (form.w < 2.5) d = wedge(local, form.xy);
  else d = length(vec2(max(outside.x, 0.0), local.y));
  if (form.z > 0.0) d = abs(d) - form.z;
  if (form.w > 3.5) d = min(max(d, local.x - form.x + form.y), wedge(local - vec2(form.x - form.y, 0), form.yy * vec2(1, 0.8)));
  fragment = color * clamp(0.5 - d, 0.0, 1.0);
})";

}  // namespace sandpit::app::render::shaders
