#include "python/native/bridge.hpp"

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::python {

Map map_of(const Grid& grid) {
  Map::check_size(static_cast<std::int64_t>(grid.shape(1)), static_cast<std::int64_t>(grid.shape(0)));
  const std::span cells(grid.data(), grid.size());
  if (std::ranges::max(cells) > dearest_terrain) throw InputError("costs: expected from 1 to 9");
  return {static_cast<int>(grid.shape(1)), static_cast<int>(grid.shape(0)), cells};
}

Map map_of(const Grid& grid, const std::string& links) {
  Map map = map_of(grid);
  Warnings none;
  io::read_links(io::parse_json(links), map, none);
  return map;
}

std::pair<Array<Terrain>, std::string> parts_of(const Map& map) {
  return {
      array_of(map.cells(), {static_cast<std::size_t>(map.height()), static_cast<std::size_t>(map.width())}),
      io::json_line(io::links_value(map.links()))};
}

void warn_of(const Warnings& warnings) {
  constexpr int users_frame = 2;
  for (const std::string& warning : warnings) {
    if (PyErr_WarnEx(PyExc_UserWarning, with_broken_utf8_replaced(warning).c_str(), users_frame) != 0)
      throw nb::python_error();
  }
}

void log_printed(const Names& lines) {
  constexpr std::string_view mark = "Warning: ";
  if (lines.empty()) return;
  const nb::object logger = nb::module_::import_("logging").attr("getLogger")("sandpit");
  for (const std::string& line : lines)
    logger.attr(line.starts_with(mark) ? "warning" : "info")("%s", with_broken_utf8_replaced(line));
}

void Patience::check() {
  if (has_run_out()) std::rethrow_exception(raised_);
}

bool Patience::has_run_out() {
  constexpr double seconds_between_looks = 0.05;
  if (!raised_ && since_look_.seconds() >= seconds_between_looks) {
    const nb::gil_scoped_acquire locked;
    if (PyErr_CheckSignals() != 0) raised_ = std::make_exception_ptr(nb::python_error());
    since_look_.restart();
  }
  return raised_ != nullptr;
}

}  // namespace sandpit::python

NB_MODULE(_native, module) {
  using namespace sandpit;
  using namespace sandpit::python;
  // An interpreter that ends with objects still alive, as after an uncaught exception, has done nothing
  // wrong.
  nb::set_leak_warnings(false);
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  const nb::exception<ScriptError> script_error(module, "ScriptError", input_error);
  module.attr("TICKS_PER_SECOND") = ticks_per_second;
  module.def("scene_names", [] { return scenes::catalog().scene_names(); });
  module.def("set_threads", compute::set_threads, nb::arg("count"));
  bind_scenes(module);
  bind_worlds(module);
  bind_algorithms(module);
  bind_lab(module);
}
