#include "sandpit/core/base/script_error.hpp"

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {

void Fault::Call::fields(Archive& a) {
  a("script", script);
  a("line", line);
  a("function", function);
}

std::string Fault::text() const {
  const std::string whose = agent < 0 ? "" : cat(", agent ", quote(agent_name));
  return cat("script ", quote(script), ", line ", line, ", tick ", tick, whose, ": ", cause);
}

}  // namespace sandpit
